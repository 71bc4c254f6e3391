package layer

import "looksmith/grading"

// hueSaturation works in HSL. A colour range holds in full for 15 degrees either side of its hue,
// and hands over to its neighbour in the next 30.
var hueSaturation = &Type{
	Name: "hue-saturation", Label: "Hue, saturation, lightness", Family: familyColour,
	Params: inGroups(append([]group{masterGroup}, hueGroups...),
		number("hue", "Hue", 0, -180, 180),
		number("saturation", "Saturation", 0, -1, 1),
		number("lightness", "Lightness", 0, -1, 1)),
	compile: func(l Layer) grading.Func {
		master := hslShiftOf(l, masterGroup)
		var ranges [7]hslShift // red at both ends
		for i := range ranges {
			ranges[i] = hslShiftOf(l, hueGroups[i%6])
		}
		return func(c grading.RGB) grading.RGB {
			h := toHexcone(c)
			sector, along := h.sector()
			own := ranges[sector].mix(ranges[sector+1], grading.Clamp(along+along-0.5))
			// A range's lightness stays within the colour's own channels, so greys are in no range.
			h = h.lightened(own.lightness, h.low, h.high).saturated((1 + master.saturation) * (1 + own.saturation))
			h.hue += master.hue + own.hue
			return h.lightened(master.lightness, 0, 1).rgb()
		}
	},
}

type hslShift struct{ hue, saturation, lightness float64 }

func hslShiftOf(l Layer, g group) hslShift {
	return hslShift{l.number(g.name("hue")) / 60, l.number(g.name("saturation")), l.number(g.name("lightness"))}
}

func (s hslShift) mix(to hslShift, t float64) hslShift {
	return hslShift{grading.Mix(s.hue, to.hue, t), grading.Mix(s.saturation, to.saturation, t), grading.Mix(s.lightness, to.lightness, t)}
}

func (h hexcone) lightened(amount, darkest, lightest float64) hexcone {
	if amount < 0 {
		amount, lightest = -amount, darkest
	}
	return hexcone{h.hue, grading.Mix(h.low, lightest, amount), grading.Mix(h.high, lightest, amount)}
}

// saturated stops at full saturation, where a clamp would bend the hue.
func (h hexcone) saturated(factor float64) hexcone {
	middle := grading.Mix(h.low, h.high, 0.5)
	reach := min(float64((h.high-middle)*factor), middle, 1-middle)
	return hexcone{h.hue, middle - reach, middle + reach}
}
