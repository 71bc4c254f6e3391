package layer

import (
	"slices"

	"looksmith/grading"
)

var channelMixer = &Type{
	Name: "channel-mixer", Label: "Channel mixer", Family: familyColour,
	Params: slices.Concat(mixerRow(0, 1, 0, 0), mixerRow(1, 0, 1, 0), mixerRow(2, 0, 0, 1)),
	compile: func(l Layer) grading.Func {
		var rows [3]grading.RGB
		var offsets [3]float64
		for i, g := range channelGroups {
			rows[i] = grading.RGB{R: l.number(g.name("fromRed")), G: l.number(g.name("fromGreen")), B: l.number(g.name("fromBlue"))}
			offsets[i] = l.number(g.name("offset"))
		}
		return func(c grading.RGB) grading.RGB {
			return grading.RGB{R: c.Dot(rows[0]) + offsets[0], G: c.Dot(rows[1]) + offsets[1], B: c.Dot(rows[2]) + offsets[2]}
		}
	},
}

func mixerRow(channel int, red, green, blue float64) []Param {
	return inGroups(channelGroups[channel:channel+1],
		number("fromRed", "From red", red, -2, 2),
		number("fromGreen", "From green", green, -2, 2),
		number("fromBlue", "From blue", blue, -2, 2),
		number("offset", "Offset", 0, -1, 1))
}
