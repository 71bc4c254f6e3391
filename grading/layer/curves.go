package layer

import "looksmith/grading"

var curves = &Type{
	Name: "curves", Label: "Curves", Family: familyTone, perChannel: true,
	Params: []Param{
		toneCurve("master", "Master", AxisTone),
		toneCurve("red", "Red", AxisRed),
		toneCurve("green", "Green", AxisGreen),
		toneCurve("blue", "Blue", AxisBlue),
	},
	compile: func(l Layer) grading.Func {
		curve := func(name string) func(float64) float64 { return l.Value(name).Curve.Compile() }
		return channelsThenMaster(curve("red"), curve("green"), curve("blue"), curve("master"))
	},
}

func channelsThenMaster(red, green, blue, master func(float64) float64) grading.Func {
	return func(c grading.RGB) grading.RGB {
		return grading.RGB{R: master(red(c.R)), G: master(green(c.G)), B: master(blue(c.B))}
	}
}
