package layer

import "looksmith/grading"

var toneGroups = []group{{"shadows", "Shadows"}, {"midtones", "Midtones"}, {"highlights", "Highlights"}}

// colorBalance adds a cast that runs from the shadows' at black, through the midtones' at middle
// grey, to the highlights' at white.
var colorBalance = &Type{
	Name: "color-balance", Label: "Colour balance", Family: familyColour,
	Params: append(inGroups(toneGroups,
		number("red", "Cyan–red", 0, -1, 1),
		number("green", "Magenta–green", 0, -1, 1),
		number("blue", "Yellow–blue", 0, -1, 1)),
		keepBrightness),
	compile: func(l Layer) grading.Func {
		const reach = 0.25 // of a channel, at a slider's end
		var casts [3]grading.RGB
		for i, g := range toneGroups {
			casts[i] = grading.RGB{R: l.number(g.name("red")), G: l.number(g.name("green")), B: l.number(g.name("blue"))}.Scale(reach)
			if l.Value(keepBrightness.Name).On {
				casts[i] = casts[i].Add(grading.Grey(-luma(casts[i])))
			}
		}
		return func(c grading.RGB) grading.RGB {
			y := luma(c)
			if y < 0.5 {
				return c.Add(casts[0].Mix(casts[1], smoothstep(0, 0.5, y)))
			}
			return c.Add(casts[1].Mix(casts[2], smoothstep(0.5, 1, y)))
		}
	},
}

var keepBrightness = toggle("keepBrightness", "Keep brightness", true)
