// Package hue converts colours to and from the models that the picker and the colour wheel show.
package hue

import (
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"looksmith/grading"
)

// Triple is a colour's three coordinates in some model, each in 0..1. A hue is in turns.
type Triple [3]float64

// MaxChroma is the Oklab chroma that 1 stands for: a little more than any sRGB colour has.
const MaxChroma = 0.33

// FromHSV returns the colour with the given hue, saturation and value.
func FromHSV(t Triple) grading.RGB {
	return grading.RGB(colorful.Hsv(360*(t[0]-math.Floor(t[0])), t[1], t[2]))
}

// ToHSV is the inverse of FromHSV. What a grey or black leaves undecided is kept from before.
func ToHSV(c grading.RGB, before Triple) Triple {
	h, s, v := colorful.Color(c.Clamp()).Hsv()
	switch {
	case v == 0:
		return Triple{before[0], before[1], 0}
	case s < 1e-6:
		return Triple{before[0], 0, v}
	default:
		return Triple{h / 360, s, v}
	}
}

// FromOkLCh returns the colour with the given lightness, chroma and hue, and whether sRGB holds it.
// If not, the colour is clipped.
func FromOkLCh(t Triple) (c grading.RGB, inGamut bool) {
	sin, cos := math.Sincos(2 * math.Pi * t[2])
	c = grading.SpaceOklab.ToSRGB(grading.RGB{R: t[0], G: t[1] * MaxChroma * cos, B: t[1] * MaxChroma * sin})
	return c.Clamp(), c.Distance(c.Clamp()) < 1e-4
}

// FitOkLCh is FromOkLCh, giving up chroma rather than lightness or hue to stay in sRGB.
func FitOkLCh(t Triple) grading.RGB {
	if c, inGamut := FromOkLCh(t); inGamut {
		return c
	}
	low, high := 0.0, t[1]
	for range 20 {
		t[1] = (low + high) / 2
		if _, inGamut := FromOkLCh(t); inGamut {
			low = t[1]
		} else {
			high = t[1]
		}
	}
	t[1] = low
	c, _ := FromOkLCh(t)
	return c
}

// ToOkLCh is the inverse of FromOkLCh. A grey keeps the hue from before.
func ToOkLCh(c grading.RGB, before Triple) Triple {
	lab := grading.SpaceOklab.From(c.Clamp())
	chroma := math.Hypot(lab.G, lab.B)
	if chroma < 1e-6 {
		return Triple{lab.R, 0, before[2]}
	}
	return Triple{lab.R, chroma / MaxChroma, math.Mod(math.Atan2(lab.B, lab.G)/(2*math.Pi)+1, 1)}
}
