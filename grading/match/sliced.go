package match

import (
	"cmp"
	"math"
	"slices"

	"looksmith/grading"
)

// directions are spread evenly over half of a sphere in Lab, along a golden spiral.
var directions = func() (all [24]grading.RGB) {
	for i := range all {
		l := (float64(i) + 0.5) / float64(len(all))
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / (math.Phi * math.Phi))
		all[i] = grading.RGB{R: l, G: cos * math.Sqrt(1-l*l), B: sin * math.Sqrt(1-l*l)}
	}
	return all
}()

// A palette is a picture's colours in Lab, sorted along each direction.
type palette [len(directions)][]float64

func newPalette(labs []grading.RGB) *palette {
	var p palette
	for d, direction := range directions {
		for _, c := range labs {
			p[d] = append(p[d], c.Dot(direction))
		}
		slices.Sort(p[d])
	}
	return &p
}

// distance returns the sliced Wasserstein distance from some colours to the palette. Unless excess
// is nil, it adds to it how far past its place in the palette each colour lies.
func (p *palette) distance(labs, excess []grading.RGB) float64 {
	type ranked struct {
		along float64
		index int
	}
	order, total := make([]ranked, len(labs)), 0.0
	for d, direction := range directions {
		for i, c := range labs {
			order[i] = ranked{c.Dot(direction), i}
		}
		slices.SortFunc(order, func(a, b ranked) int { return cmp.Compare(a.along, b.along) })
		for rank, r := range order {
			past := r.along - p[d][(2*rank+1)*len(p[d])/(2*len(order))]
			total += past * past
			if excess != nil {
				// A direction sees a third of a step's square, on average.
				excess[r.index] = excess[r.index].Add(direction.Scale(3 * past / float64(len(directions))))
			}
		}
	}
	return math.Sqrt(total / float64(len(labs)*len(directions)))
}

func labsOf(colors []grading.RGB, grade grading.Func) []grading.RGB {
	labs := make([]grading.RGB, len(colors))
	for i, c := range colors {
		labs[i] = lab(grade(c))
	}
	return labs
}

// meanAndSpreadOf returns colours with the mean and spread of others, channel by channel: Reinhard's
// transfer, which is the mark that a match has to beat.
func meanAndSpreadOf(others, labs []grading.RGB) []grading.RGB {
	moments := func(labs []grading.RGB) (mean, spread grading.RGB) {
		for _, c := range labs {
			mean = mean.Add(c.Scale(1 / float64(len(labs))))
		}
		for _, c := range labs {
			spread = spread.Add(minus(c, mean).Map(func(v float64) float64 { return v * v / float64(len(labs)) }))
		}
		return mean, spread.Map(func(v float64) float64 { return math.Sqrt(v) + 1e-3 })
	}
	mean, spread := moments(labs)
	toMean, toSpread := moments(others)
	moved := make([]grading.RGB, len(labs))
	for i, c := range labs {
		c = minus(c, mean)
		moved[i] = toMean.Add(grading.RGB{R: c.R * toSpread.R / spread.R, G: c.G * toSpread.G / spread.G, B: c.B * toSpread.B / spread.B})
	}
	return moved
}
