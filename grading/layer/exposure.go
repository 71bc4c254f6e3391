package layer

import "looksmith/grading"

var exposure = &Type{
	Name: "exposure", Label: "Exposure", Family: familyTone, perChannel: true,
	Params: []Param{
		number("stops", "Stops", 0, -5, 5),
		number("offset", "Offset", 0, -0.1, 0.1),
	},
	compile: func(l Layer) grading.Func {
		return inLinearLight(grading.Grey(grading.Pow(2, l.number("stops"))), l.number("offset"))
	},
}

func inLinearLight(gain grading.RGB, offset float64) grading.Func {
	return func(c grading.RGB) grading.RGB {
		// All three are decoded before any is encoded, which lets the processor overlap the work.
		r, g, b := grading.ToLinear(c.R), grading.ToLinear(c.G), grading.ToLinear(c.B)
		return grading.RGB{
			R: grading.FromLinear(float64(r*gain.R) + offset),
			G: grading.FromLinear(float64(g*gain.G) + offset),
			B: grading.FromLinear(float64(b*gain.B) + offset),
		}
	}
}
