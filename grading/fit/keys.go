// Package fit turns samples into something an artist can edit: a curve with few keys, a gradient with
// few stops, or a ramp with few ribbons, each within a stated error. Errors and tolerances are in
// 0..1, so one 8-bit level is Level.
package fit

import (
	"math"
	"slices"

	"looksmith/grading"
)

// Level is one step of an 8-bit value.
const Level = 1.0 / 255

// Keys returns a curve of few smooth keys that stays within tolerance of the samples, and its largest
// error. The samples, at least two, are spread evenly over 0..1, and are clamped as a curve's values are.
func Keys(samples []float64, tolerance float64) (grading.Curve, float64) {
	last := len(samples) - 1
	k := keyed{samples: samples, chosen: []int{0, last}}
	for len(k.chosen) < min(len(samples), grading.MaxKeys) {
		worst, at := k.worst(0, last)
		place, has := slices.BinarySearch(k.chosen, at)
		if worst <= tolerance || has {
			break
		}
		k.chosen = slices.Insert(k.chosen, place, at)
	}
	for i := len(k.chosen) - 2; i > 0; i-- {
		k.dropIfSpare(i, tolerance)
	}
	worst, _ := k.worst(0, last)
	return grading.NewCurve(k.curve(0, len(k.chosen))...), worst
}

// keyed is samples, of which the chosen ones are keys.
type keyed struct {
	samples []float64
	chosen  []int
}

func (k keyed) x(sample int) float64 { return float64(sample) / float64(len(k.samples)-1) }

func (k keyed) curve(from, to int) grading.Curve {
	c := make(grading.Curve, 0, to-from)
	for _, sample := range k.chosen[from:to] {
		c = append(c, grading.Key{X: k.x(sample), Y: grading.Clamp(k.samples[sample])})
	}
	return c
}

// worst returns the largest error between two samples that are keys, and where it is.
func (k keyed) worst(from, to int) (worst float64, at int) {
	first, _ := slices.BinarySearch(k.chosen, from)
	last, _ := slices.BinarySearch(k.chosen, to)
	curve := k.curve(max(first-1, 0), min(last+2, len(k.chosen))).Compile() // a key's slope needs its neighbours
	for i := from; i <= to; i++ {
		if miss := math.Abs(curve(k.x(i)) - grading.Clamp(k.samples[i])); miss > worst {
			worst, at = miss, i
		}
	}
	return worst, at
}

// dropIfSpare removes key i if its neighbours, moved a little, can do its work.
func (k *keyed) dropIfSpare(i int, tolerance float64) {
	from, to := k.chosen[max(i-3, 0)], k.chosen[min(i+3, len(k.chosen)-1)]
	without := keyed{k.samples, slices.Delete(slices.Clone(k.chosen), i, i+1)}
	worst, _ := without.worst(from, to)
	for step := (k.chosen[i+1] - k.chosen[i-1]) / 3; step > 0 && worst > tolerance; step = step * 2 / 3 {
		for _, move := range [][2]int{{i - 1, step}, {i, -step}, {i - 1, -step}, {i, step}} {
			j, was := move[0], without.chosen[move[0]]
			moved := was + move[1]
			if j == 0 || j == len(without.chosen)-1 || moved <= without.chosen[j-1] || moved >= without.chosen[j+1] {
				continue
			}
			without.chosen[j] = moved
			if miss, _ := without.worst(from, to); miss < worst {
				worst = miss
			} else {
				without.chosen[j] = was
			}
		}
	}
	if worst <= tolerance {
		*k = without
	}
}
