package layer

import "looksmith/grading"

var invert = &Type{
	Name: "invert", Label: "Invert", Family: familyEffect, perChannel: true, effect: true,
	compile: func(Layer) grading.Func {
		return func(c grading.RGB) grading.RGB { return grading.RGB{R: 1 - c.R, G: 1 - c.G, B: 1 - c.B} }
	},
}
