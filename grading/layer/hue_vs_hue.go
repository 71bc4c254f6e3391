package layer

import "looksmith/grading"

// hueVsHue turns each hue by the curve's height above 0.5, in turns.
var hueVsHue = &Type{
	Name: "hue-vs-hue", Label: "Hue vs hue", Family: familyTargeted,
	Params: []Param{hueCurve("Hue shift")},
	compile: func(l Layer) grading.Func {
		curve := l.Value("curve").Curve.Wrapped().Compile()
		return func(c grading.RGB) grading.RGB {
			h := toHexcone(c)
			h.hue += float64(6 * (curve(h.hue/6) - 0.5))
			return h.rgb()
		}
	},
}
