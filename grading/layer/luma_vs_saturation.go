package layer

import "looksmith/grading"

// lumaVsSaturation multiplies saturation by twice the curve's height.
var lumaVsSaturation = &Type{
	Name: "luma-vs-saturation", Label: "Luma vs saturation", Family: familyTargeted,
	Params: []Param{flatCurve("Saturation", AxisLuma, 0, 0.5, 1)},
	compile: func(l Layer) grading.Func {
		curve := l.Value("curve").Curve.Compile()
		return func(c grading.RGB) grading.RGB { return c.Saturate(2*curve(luma(c)), grading.Rec709) }
	},
}
