package match

import (
	"math"
	"slices"

	"looksmith/grading"
	"looksmith/grading/fit"
	"looksmith/grading/layer"
)

// A shape is a kind of grade: three curves, and a mix of the channels before or after them. Its
// unknowns are the curves' knots, then the mix's numbers.
type shape struct {
	mixers   int // 0 for no mix, 1 for a saturation, 6 for a channel mixer that keeps greys
	mixFirst bool
}

// shapes are in order of preference.
var shapes = []shape{{0, false}, {1, false}, {1, true}, {6, false}, {6, true}}

const (
	knots = 33
	// closeEnough is the mean CIEDE2000 below which no table is added. Rounding to 8 bits costs half of it.
	closeEnough = 0.6
)

// recover finds the grade between paired pictures. It fits the cells and is judged on real pixels.
func (j job) recover(cells, pixels []pair) *Result {
	r := &Result{Paired: true, Before: meanDifference(pixels, grading.Identity), After: math.Inf(1)}
	some, enough := thin(cells, 4000), closeEnough
	for i, s := range shapes {
		unknowns := j.part(0.15*float64(i), 0.15*float64(i+1)).descend(s.neutral(), 25, func(u []float64, n *normal) float64 { return s.cost(some, u, n) })
		layers := func(tone, colour float64) []layer.Layer { return s.layers(unknowns, tone, colour) }
		if miss := meanDifference(pixels, compile(layers(1, 1))); miss < 0.9*r.After-0.02 {
			r.After, r.layers = miss, layers
			if s.mixers > 1 {
				enough = closeEnough / 2 // a mixer is seldom what made the grade, and strays on colours that it has not seen
			}
		}
		if r.After < closeEnough/3 || j.ctx.Err() != nil {
			return r
		}
	}
	// Where the layers clip they merge colours that no table can part again, so the second try eases them off.
	whole := r.layers
	for i, ease := range []float64{1, 0.8} {
		if r.After <= enough {
			break
		}
		editable := func(tone, colour float64) []layer.Layer { return whole(ease*tone, ease*colour) }
		table := j.part(0.75+0.125*float64(i), 0.875+0.125*float64(i)).remainder(cells, compile(editable(1, 1)))
		layers := func(tone, colour float64) []layer.Layer {
			return append(editable(tone, colour), withStrength(layer.New("lut").With("table", layer.Value{Table: table}), colour))
		}
		// What a table cannot take away is noise, or a difference of content.
		if miss := meanDifference(pixels, compile(layers(1, 1))); miss < 0.8*r.After {
			r.After, r.layers = miss, layers
		}
		enough = closeEnough
	}
	return r
}

func (s shape) neutral() []float64 {
	u := make([]float64, 3*knots+s.mixers)
	for i := range 3 * knots {
		u[i] = float64(i%knots) / (knots - 1)
	}
	return u
}

func mixerOf(m []float64) *matrix {
	return &matrix{{R: 1 - m[0] - m[1], G: m[0], B: m[1]}, {R: m[2], G: 1 - m[2] - m[3], B: m[3]}, {R: m[4], G: m[5], B: 1 - m[4] - m[5]}}
}

func (s shape) mix(u []float64, c grading.RGB) grading.RGB {
	switch s.mixers {
	case 0:
		return c
	case 1:
		return c.Saturate(1+u[3*knots], grading.Rec709)
	default:
		return mixerOf(u[3*knots:]).apply(c)
	}
}

func knotBelow(v float64) int { return min(int(v*(knots-1)), knots-2) }

func alongKnots(u []float64, c grading.RGB) grading.RGB {
	at := func(curve []float64, v float64) float64 {
		k := knotBelow(v)
		return grading.Mix(curve[k], curve[k+1], v*(knots-1)-float64(k))
	}
	return grading.RGB{R: at(u, c.R), G: at(u[knots:], c.G), B: at(u[2*knots:], c.B)}
}

// apply leaves out the last clamp, which would hide which way to move.
func (s shape) apply(u []float64, c grading.RGB) grading.RGB {
	if s.mixFirst || s.mixers == 0 {
		return alongKnots(u, s.mix(u, c).Clamp())
	}
	return s.mix(u, alongKnots(u, c).Clamp())
}

// touched lists the unknowns that a colour's result depends on.
func (s shape) touched(u []float64, c grading.RGB, list []int) []int {
	if s.mixFirst {
		c = s.mix(u, c).Clamp()
	}
	for channel, v := range channels(c) {
		list = append(list, channel*knots+knotBelow(v), channel*knots+knotBelow(v)+1)
	}
	for i := range s.mixers {
		list = append(list, 3*knots+i)
	}
	return list
}

// cost is Huber's loss, so that a HUD in one picture only does not bend the curves.
func (s shape) cost(pairs []pair, u []float64, n *normal) float64 {
	const outlier = 4 * fit.Level
	var total, weights float64
	var list []int
	var slopes [3][12]float64
	for _, p := range pairs {
		out := s.apply(u, p.before)
		if n != nil {
			list = s.touched(u, p.before, list[:0])
			for k, i := range list {
				was := u[i]
				u[i] += math.Copysign(nudge, 0.5-was) // inward, away from a clamp
				d := minus(s.apply(u, p.before), out).Scale(1 / (u[i] - was))
				u[i], slopes[0][k], slopes[1][k], slopes[2][k] = was, d.R, d.G, d.B
			}
		}
		weights += p.weight
		for channel, want := range channels(p.after) {
			miss := channels(out)[channel] - want
			if want == 0 && miss < 0 || want > 1-1e-9 && miss > 0 {
				continue // clipped in both
			}
			near := min(math.Abs(miss), outlier)
			total += p.weight * near * (2*math.Abs(miss) - near)
			if n != nil {
				n.add(miss, p.weight*outlier/max(math.Abs(miss), outlier), list, slopes[channel][:])
			}
		}
	}
	return total + s.stiffness(u, n, weights)
}

// stiffness carries the curves straight on through tones that the picture lacks, and keeps the mix
// neutral where the picture says nothing about it.
func (s shape) stiffness(u []float64, n *normal, weight float64) (total float64) {
	term := func(miss, share float64, unknowns []int, slopes []float64) {
		total += share * weight * miss * miss
		if n != nil {
			n.add(miss, share*weight, unknowns, slopes)
		}
	}
	for i, neutral := range s.neutral() {
		term(u[i]-neutral, 1e-7, []int{i}, []float64{1})
		if i < 3*knots && i%knots >= 2 {
			term(u[i-2]-2*u[i-1]+u[i], 0.01, []int{i - 2, i - 1, i}, []float64{1, -2, 1})
		}
	}
	return total
}

// layers turns the knots into few keys. Tone is what the curves do to a grey's luma; colour is the rest.
func (s shape) layers(u []float64, tone, colour float64) []layer.Layer {
	var samples [3][256]float64
	tinted := false
	for x := range 256 {
		in := float64(x) / 255
		out := alongKnots(u, grading.Grey(in)).Clamp()
		luma := out.Dot(grading.Rec709)
		tinted = tinted || out.Distance(grading.Grey(luma)) > fit.Level
		for channel, v := range channels(out) {
			samples[channel][x] = grading.Mix(in, luma, tone) + colour*(v-luma)
		}
	}
	var curves [3]grading.Curve
	for channel := range curves {
		curves[channel], _ = fit.Keys(samples[channel][:], 0.8*fit.Level)
	}
	layers := []layer.Layer{masterLayer(curves[1])}
	if tinted {
		layers[0] = channelsLayer(curves)
	}
	switch s.mixers {
	case 1:
		layers = append(layers, withStrength(saturationLayer(1+u[3*knots]), colour))
	case 6:
		layers = append(layers, withStrength(mixerOf(u[3*knots:]).layer(), colour))
	}
	if s.mixFirst {
		slices.Reverse(layers)
	}
	return tidied(layers)
}
