package grading

import "math"

// RGB is a colour. Unless a name says otherwise it is display-encoded sRGB, nominally in 0..1.
type RGB struct{ R, G, B float64 }

// Func is a grade: a pure function of one pixel's colour, safe to call from many goroutines.
type Func func(RGB) RGB

// Rec709 holds the luminance weights of the sRGB primaries.
var Rec709 = RGB{0.2126, 0.7152, 0.0722}

// Grey returns the colour with v in every channel.
func Grey(v float64) RGB { return RGB{v, v, v} }

// Clamp limits v to 0..1. NaN becomes 0.
func Clamp(v float64) float64 {
	if v > 1 {
		return 1
	}
	if v > 0 {
		return v
	}
	return 0
}

// Mix returns a at t = 0 and b at t = 1.
func Mix(a, b, t float64) float64 { return a + float64((b-a)*t) }

// Quantise rounds v, clamped to 0..1, to the nearest of 0..top, halves up. The slack lets a value
// that is a half on paper, such as 0.3 * 255, round up though its float lies just below.
func Quantise(v float64, top int) int { return int(float64(Clamp(v)*float64(top)) + (0.5 + 1e-9)) }

// Clamp limits each channel to 0..1.
func (c RGB) Clamp() RGB { return RGB{Clamp(c.R), Clamp(c.G), Clamp(c.B)} }

// Mix returns c at t = 0 and to at t = 1.
func (c RGB) Mix(to RGB, t float64) RGB {
	return RGB{Mix(c.R, to.R, t), Mix(c.G, to.G, t), Mix(c.B, to.B, t)}
}

// Map applies f to each channel.
func (c RGB) Map(f func(float64) float64) RGB { return RGB{f(c.R), f(c.G), f(c.B)} }

// Add returns the channel-wise sum.
func (c RGB) Add(d RGB) RGB { return RGB{c.R + d.R, c.G + d.G, c.B + d.B} }

// Scale multiplies each channel by s.
func (c RGB) Scale(s float64) RGB { return RGB{float64(c.R * s), float64(c.G * s), float64(c.B * s)} }

// Dot returns the weighted sum of the channels.
func (c RGB) Dot(w RGB) float64 { return float64(c.R*w.R) + float64(c.G*w.G) + float64(c.B*w.B) }

// Distance returns the largest difference in any channel.
func (c RGB) Distance(d RGB) float64 {
	return max(math.Abs(c.R-d.R), math.Abs(c.G-d.G), math.Abs(c.B-d.B))
}

// Saturate mixes c with its luminance: 0 is grey and 1 changes nothing. It does not clamp.
func (c RGB) Saturate(amount float64, weights RGB) RGB { return Grey(c.Dot(weights)).Mix(c, amount) }
