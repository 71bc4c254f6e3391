package match

import (
	"cmp"
	"math"
	"slices"

	"looksmith/grading"
	"looksmith/grading/layer"
)

// A transfer is four layers: a saturation, a channel mixer that keeps greys and luma, a master curve
// for tone, and three curves for tint. The curves only rise, so a lighter colour never comes out darker.
type transfer struct {
	toneAt, tintAt []float64 // where the curves' keys are
	untonedAt      []float64 // where the tint's keys go without the tone curve, to tint the same parts of the picture
}

// The unknowns are the saturation, the mixer's three, then the keys' heights, curve by curve.
const (
	firstHeight = 4
	toneKeys    = 6
	tintKeys    = 5
)

// restraints are tried in turn, until the match is closer than a transfer of mean and spread.
var restraints = []float64{1, 0.15, 0.01}

// transfer moves one picture's colours toward another's.
func (j job) transfer(source, reference []grading.RGB) *Result {
	byLuma := func(a, b grading.RGB) int { return cmp.Compare(a.Dot(grading.Rec709), b.Dot(grading.Rec709)) }
	slices.SortFunc(source, byLuma)
	slices.SortFunc(reference, byLuma)
	t := transfer{keyPlaces(source, toneKeys), keyPlaces(reference, tintKeys), keyPlaces(source, tintKeys)}
	from, to := labsOf(source, grading.Identity), labsOf(reference, grading.Identity)
	goal := newPalette(to)
	mark := goal.distance(meanAndSpreadOf(to, from), nil)

	r := &Result{Before: goal.distance(from, nil)}
	u, some := slices.Concat(make([]float64, firstHeight), t.toneAt, t.tintAt, t.tintAt, t.tintAt), thin(source, 2048)
	for i, restraint := range restraints {
		left := math.Pow(0.2, float64(i)) // the first try is nearly always the last
		u = j.part(1-left, 1-0.2*left).descend(u, 12, func(u []float64, n *normal) float64 {
			return t.cost(some, goal, u, n) + t.strain(u, restraint, n)
		})
		if r.After = goal.distance(labsOf(source, compile(t.layers(u, 1, 1))), nil); r.After < 0.9*mark || j.ctx.Err() != nil {
			break
		}
	}
	r.layers = func(tone, colour float64) []layer.Layer { return tidied(t.layers(u, tone, colour)) }
	return r
}

// keyPlaces spreads keys over 0..1, more closely where the colours, which are in order of luma, are many.
func keyPlaces(colors []grading.RGB, keys int) []float64 {
	places := make([]float64, keys)
	for i := 1; i < keys-1; i++ {
		even := float64(i) / float64(keys-1)
		places[i] = math.Round(100*grading.Mix(even, colors[int(even*float64(len(colors)))].Dot(grading.Rec709), 0.5)) / 100
	}
	places[keys-1] = 1
	return places
}

// curve returns the places and heights of the tone curve's keys, or from 1 on a tint curve's.
func (t transfer) curve(u []float64, i int) (places, heights []float64) {
	if i == 0 {
		return t.toneAt, u[firstHeight:][:toneKeys]
	}
	return t.tintAt, u[firstHeight+toneKeys+(i-1)*tintKeys:][:tintKeys]
}

func (t transfer) layers(u []float64, tone, colour float64) []layer.Layer {
	var curves [4]grading.Curve
	for i := range curves {
		places, heights := t.curve(u, i)
		keys := make([]grading.Key, len(places))
		for k := range keys {
			x := places[k]
			if i > 0 {
				x = grading.Mix(t.untonedAt[k], x, tone)
			}
			keys[k] = grading.Key{X: x, Y: heights[k] + x - places[k]}
			if k > 0 {
				keys[k].Y = max(keys[k].Y, keys[k-1].Y)
			}
		}
		curves[i] = grading.NewCurve(keys...)
	}
	return []layer.Layer{
		withStrength(saturationLayer(1+u[0]), colour),
		withStrength(chromaMixer(u[1], u[2], u[3]).layer(), colour),
		withStrength(masterLayer(curves[0]), tone),
		withStrength(channelsLayer([3]grading.Curve(curves[1:])), colour),
	}
}

// chromaMixer stretches, shears and turns the plane of red and blue differences from luma.
func chromaMixer(stretch, shear, turn float64) *matrix {
	w := grading.Rec709
	redDifference, blueDifference := minus(grading.RGB{R: 1}, w), minus(grading.RGB{B: 1}, w)
	red := w.Add(redDifference.Scale(1 + stretch)).Add(blueDifference.Scale(shear + turn))
	blue := w.Add(blueDifference.Scale(1 - stretch)).Add(redDifference.Scale(shear - turn))
	return &matrix{red, minus(w, red.Scale(w.R).Add(blue.Scale(w.B))).Scale(1 / w.G), blue}
}

// cost is the squared distance, in Lab, that the graded colours still have to travel.
func (t transfer) cost(colors []grading.RGB, goal *palette, u []float64, n *normal) float64 {
	graded := func(u []float64) []grading.RGB { return labsOf(colors, compile(t.layers(u, 1, 1))) }
	labs, excess := graded(u), make([]grading.RGB, len(colors))
	distance := goal.distance(labs, excess)
	if n != nil {
		all, moved := nudged(u, graded)
		slopes := make([]float64, len(u))
		for i := range colors {
			for channel, miss := range channels(excess[i]) {
				for k := range slopes {
					slopes[k] = channels(minus(moved[k][i], labs[i]))[channel] / nudge
				}
				n.add(miss, 1/float64(len(colors)), all, slopes)
			}
		}
	}
	return 3 * distance * distance
}

// nudged returns the unknowns' indices, and f with each of them nudged in turn.
func nudged[T any](u []float64, f func([]float64) T) (all []int, results []T) {
	for i := range u {
		moved := slices.Clone(u)
		moved[i] += nudge
		all, results = append(all, i), append(results, f(moved))
	}
	return all, results
}

// strain is the cost of the look being unlike one that a colourist would make.
func (t transfer) strain(u []float64, restraint float64, n *normal) (total float64) {
	faults := func(u []float64) []float64 { return t.faults(u, math.Sqrt(restraint)) }
	all, moved := nudged(u, faults)
	slopes := make([]float64, len(u))
	for i, fault := range faults(u) {
		total += fault * fault
		for k := range slopes {
			slopes[k] = (moved[k][i] - fault) / nudge
		}
		if n != nil {
			n.add(fault, 1, all, slopes)
		}
	}
	return total
}

// faults lists what strains a look, each weighted to compare with a distance in Lab.
func (t transfer) faults(u []float64, soft float64) []float64 {
	const firm = 100
	faults := []float64{soft * u[0], firm * min(1+u[0]-2*nudge, 0), 6 * soft * u[1], 6 * soft * u[2], 8 * soft * u[3]}
	for i := range 4 {
		places, heights := t.curve(u, i)
		bend, last := 1.5, 0.0
		if i > 0 {
			bend = 2.5 // a wavy tint makes bands of colour
		}
		for k := 1; k < len(places); k++ {
			slope := (heights[k] - heights[k-1]) / (places[k] - places[k-1])
			faults = append(faults, firm*min(slope-0.01, 0), 15*soft*min(slope-0.3, 0), 4*soft*max(slope-2.5, 0), 0.3*soft*(slope-1))
			if k > 1 {
				faults = append(faults, bend*soft*(slope-last))
			}
			last = slope
		}
		faults = append(faults, firm*min(heights[0], 0), firm*max(heights[len(heights)-1]-1, 0))
	}
	// The tint leaves a grey's lightness to the tone curve, so that their strengths are independent.
	for k, place := range t.tintAt {
		height := func(i int) float64 { _, heights := t.curve(u, i); return heights[k] }
		faults = append(faults, math.Sqrt(soft)*(lab(grading.RGB{R: height(1), G: height(2), B: height(3)}).R-lab(grading.Grey(place)).R)/2)
	}
	return faults
}
