package layer

import (
	"math"

	"looksmith/grading"
)

// vibrance changes dull colours most, and spares those near the hue of skin.
var vibrance = &Type{
	Name: "vibrance", Label: "Vibrance", Family: familyColour,
	Params: []Param{
		number("amount", "Amount", 0, -1, 1),
		number("protectSkin", "Protect skin", 0.5, 0, 1),
	},
	compile: func(l Layer) grading.Func {
		const skinHue, skinReach = 25.0 / 60, 35.0 / 60
		amount, protect := l.number("amount"), l.number("protectSkin")
		return func(c grading.RGB) grading.RGB {
			h := toHexcone(c)
			offSkin := math.Abs(h.hue - skinHue)
			if offSkin > 3 {
				offSkin = 6 - offSkin
			}
			share := grading.Mix(1-protect, 1, smoothstep(0, skinReach, offSkin)) * (1 - (h.high - h.low))
			return c.Saturate(1+float64(amount*share), grading.Rec709)
		}
	},
}
