package layer

import "looksmith/grading"

// photoFilter multiplies by a colour, as glass before the lens does.
var photoFilter = &Type{
	Name: "photo-filter", Label: "Photo filter", Family: familyColour, effect: true,
	Params: []Param{
		color("color", "Colour", grading.RGB{R: 1, G: 0.6, B: 0.2}),
		number("density", "Density", 0.25, 0, 1),
		keepBrightness,
	},
	compile: func(l Layer) grading.Func {
		glass, keep := grading.Grey(1).Mix(l.color("color").Clamp(), l.number("density")), l.Value(keepBrightness.Name).On
		return func(c grading.RGB) grading.RGB {
			seen := grading.RGB{R: float64(c.R * glass.R), G: float64(c.G * glass.G), B: float64(c.B * glass.B)}
			if !keep {
				return seen
			}
			// The lost brightness comes back as grey. What then passes white gives up colour, not brightness.
			y := luma(c)
			seen = seen.Add(grading.Grey(y - luma(seen)))
			if high := max(seen.R, seen.G, seen.B); high > 1 && high > y {
				return grading.Grey(y).Mix(seen, grading.Clamp((1-y)/(high-y)))
			}
			return seen
		}
	},
}
