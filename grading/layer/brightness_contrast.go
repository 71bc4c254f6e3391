package layer

import "looksmith/grading"

// brightnessContrast never clips: brightness and added contrast both hold black and white in place.
var brightnessContrast = &Type{
	Name: "brightness-contrast", Label: "Brightness and contrast", Family: familyTone, perChannel: true,
	Params: []Param{
		number("brightness", "Brightness", 0, -1, 1),
		number("contrast", "Contrast", 0, -1, 1),
		number("pivot", "Pivot", 0.5, 0.05, 0.95),
	},
	compile: func(l Layer) grading.Func {
		slopeAtBlack, contrast, pivot := grading.Pow(4, l.number("brightness")), l.number("contrast"), l.number("pivot")
		slopeAtPivot := grading.Pow(3, contrast)
		tone := func(v float64) float64 {
			v = v * slopeAtBlack / grading.Mix(1, slopeAtBlack, v)
			switch {
			case contrast <= 0:
				return grading.Mix(v, pivot, -contrast)
			case v < pivot:
				return pivot * grading.Pow(v/pivot, slopeAtPivot)
			default:
				return grading.Mix(1, pivot, grading.Pow((1-v)/(1-pivot), slopeAtPivot))
			}
		}
		return func(c grading.RGB) grading.RGB { return c.Map(tone) }
	},
}
