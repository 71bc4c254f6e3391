package layer

import (
	"math"

	"looksmith/grading"
)

// posterize rounds each channel to the nearest of a few evenly spaced levels.
var posterize = &Type{
	Name: "posterize", Label: "Posterize", Family: familyEffect, perChannel: true, effect: true,
	Params: []Param{{Name: "levels", Label: "Steps", Kind: KindNumber, Default: Value{Number: 4}, Min: 2, Max: 64, Whole: true}},
	compile: func(l Layer) grading.Func {
		top := int(math.Round(l.number("levels"))) - 1
		nearest := func(v float64) float64 { return float64(grading.Quantise(v, top)) / float64(top) }
		return func(c grading.RGB) grading.RGB { return c.Map(nearest) }
	},
}
