package layer

import "looksmith/grading"

// blackWhite makes a grey in which each of six hues, at full saturation, has the chosen brightness.
var blackWhite = &Type{
	Name: "black-white", Label: "Black and white", Family: familyEffect, effect: true,
	Params: []Param{
		number("reds", "Reds", 0.4, -2, 3),
		number("yellows", "Yellows", 0.6, -2, 3),
		number("greens", "Greens", 0.4, -2, 3),
		number("cyans", "Cyans", 0.6, -2, 3),
		number("blues", "Blues", 0.2, -2, 3),
		number("magentas", "Magentas", 0.8, -2, 3),
	},
	compile: func(l Layer) grading.Func {
		var weights [7]float64 // red at both ends
		for i := range weights {
			weights[i] = l.number(hueGroups[i%6].prefix)
		}
		return func(c grading.RGB) grading.RGB {
			h := toHexcone(c)
			sector, along := h.sector()
			return grading.Grey(grading.Mix(h.low, h.high, grading.Mix(weights[sector], weights[sector+1], along)))
		}
	},
}
