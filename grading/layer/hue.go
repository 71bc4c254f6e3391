package layer

import "looksmith/grading"

// The weights and hues here are taken on the encoded values, as image editors take them.

func luma(c grading.RGB) float64 { return c.Dot(grading.Rec709) }

// hexcone is a colour as its hue and its lowest and highest channels.
type hexcone struct {
	hue       float64 // in sixths of a turn from red, 0..6; 0 for a grey
	low, high float64
}

func toHexcone(c grading.RGB) hexcone {
	var primary, lean, low, high float64
	switch {
	case c.R >= c.G && c.R >= c.B:
		primary, lean, low, high = 0, c.G-c.B, min(c.G, c.B), c.R
		if lean < 0 {
			primary = 6
		}
	case c.G >= c.B:
		primary, lean, low, high = 2, c.B-c.R, min(c.B, c.R), c.G
	default:
		primary, lean, low, high = 4, c.R-c.G, min(c.R, c.G), c.B
	}
	if high == low {
		return hexcone{0, low, high}
	}
	return hexcone{primary + lean/(high-low), low, high}
}

// sector returns which of red, yellow, green, cyan, blue and magenta the hue has last passed, and how
// far it is toward the next. The hue may be up to four turns out of range.
func (h hexcone) sector() (int, float64) {
	const turns = 4 * 6
	i := int(h.hue + turns)
	return i % 6, h.hue - float64(i-turns)
}

func (h hexcone) rgb() grading.RGB {
	sector, along := h.sector()
	rising, falling := grading.Mix(h.low, h.high, along), grading.Mix(h.high, h.low, along)
	switch sector {
	case 0:
		return grading.RGB{R: h.high, G: rising, B: h.low}
	case 1:
		return grading.RGB{R: falling, G: h.high, B: h.low}
	case 2:
		return grading.RGB{R: h.low, G: h.high, B: rising}
	case 3:
		return grading.RGB{R: h.low, G: falling, B: h.high}
	case 4:
		return grading.RGB{R: rising, G: h.low, B: h.high}
	default:
		return grading.RGB{R: h.high, G: h.low, B: falling}
	}
}

var hueGroups = []group{
	{"reds", "Reds"}, {"yellows", "Yellows"}, {"greens", "Greens"},
	{"cyans", "Cyans"}, {"blues", "Blues"}, {"magentas", "Magentas"},
}

func hueCurve(label string) Param { return flatCurve(label, AxisHue, 0, 1./6, 2./6, 3./6, 4./6, 5./6) }

// smoothstep rises from 0 at low to 1 at high. With no room between them it is a hard edge.
func smoothstep(low, high, v float64) float64 {
	if v >= high {
		return 1
	}
	if v <= low {
		return 0
	}
	t := (v - low) / (high - low)
	return float64(t * t * (3 - (t + t)))
}
