package layer

import "looksmith/grading"

// threshold makes white whatever has a luma at or above the level, and black of the rest.
var threshold = &Type{
	Name: "threshold", Label: "Threshold", Family: familyEffect, effect: true,
	Params: []Param{
		number("level", "Threshold", 0.5, 0, 1),
		number("softness", "Softness", 0, 0, 1),
	},
	compile: func(l Layer) grading.Func {
		const slack = 1e-12 // the luma of a grey can round to just under that grey
		level, half := l.number("level")-slack, float64(l.number("softness")/2)
		return func(c grading.RGB) grading.RGB { return grading.Grey(smoothstep(level-half, level+half, luma(c))) }
	},
}
