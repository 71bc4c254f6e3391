package layer

import "looksmith/grading"

// hueVsSaturation multiplies saturation by twice the curve's height.
var hueVsSaturation = &Type{
	Name: "hue-vs-saturation", Label: "Hue vs saturation", Family: familyTargeted,
	Params: []Param{hueCurve("Saturation")},
	compile: func(l Layer) grading.Func {
		curve := l.Value("curve").Curve.Wrapped().Compile()
		return func(c grading.RGB) grading.RGB { return c.Saturate(2*curve(toHexcone(c).hue/6), grading.Rec709) }
	},
}
