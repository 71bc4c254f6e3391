package fit

import (
	"slices"

	"looksmith/grading"
)

// Stops returns few stops, blended in sRGB, that stay within tolerance of colours spread evenly over
// 0..1. Flat bands with hard edges come back as steps. There must be at least one colour.
func Stops(colors []grading.RGB, tolerance float64) grading.Stops {
	last := float64(max(len(colors)-1, 1))
	p := make(path, len(colors))
	for i, c := range colors {
		p[i] = grading.Stop{At: float64(i) / last, Color: c}
	}
	corners := p.corners(tolerance)
	var stops []grading.Stop
	for i := 0; i < len(corners); i++ {
		from := corners[i]
		stop := p[from]
		if n := len(stops); n > 0 && stops[n-1].Mode == grading.StopStep {
			stop.At -= 0.5 / last // the edge lay somewhere between two samples
			if i+1 < len(corners) && !p.flat(from, corners[i+1], tolerance) {
				stop.At = p[from].At
			}
		}
		if i+1 < len(corners) && p.flat(from, corners[i+1], tolerance) {
			switch {
			case i+2 == len(corners) && i > 0:
				i++ // a gradient holds its last colour
			case i+2 < len(corners) && corners[i+2] == corners[i+1]+1:
				stop.Mode = grading.StopStep
				i++
			}
		}
		stops = append(stops, stop)
	}
	return grading.NewStops(stops...)
}

// Line returns a gradient of at most the given number of stops, two or more, for colours sampled along
// a line through a picture.
func Line(colors []grading.RGB, most int) grading.Gradient {
	for tolerance := Level; ; tolerance *= 1.2 {
		if stops := Stops(colors, tolerance); len(stops) <= max(most, 2) {
			return grading.Gradient{Stops: stops}.Copy()
		}
	}
}

// Shape returns linear stops, with one at each end, that stay within tolerance of a continuous
// function between two positions.
func Shape(f func(at float64) grading.RGB, from, to, tolerance float64) grading.Stops {
	const (
		pieces  = 8  // so that a wiggle cannot hide between the first probes
		deepest = 20 // halvings, for a shape that is upright at one end
	)
	probe := func(at float64) grading.Stop { return grading.Stop{At: at, Color: f(at).Clamp()} }
	p := path{probe(from)}
	var reach func(end grading.Stop, depth int)
	reach = func(end grading.Stop, depth int) {
		start := p[len(p)-1]
		middle := probe((start.At + end.At) / 2)
		if depth < deepest && len(p) < grading.MaxKeys && middle.Color.Distance(start.Color.Mix(end.Color, 0.5)) > tolerance/8 {
			reach(middle, depth+1)
			reach(end, depth+1)
			return
		}
		p = append(p, middle, end)
	}
	for i := 1; i < pieces; i++ {
		reach(probe(grading.Mix(from, to, float64(i)/pieces)), 0)
	}
	reach(probe(to), 0)
	var stops grading.Stops
	for _, i := range p.corners(tolerance * 7 / 8) {
		stops = append(stops, p[i])
	}
	return stops
}

// AsAlpha turns stops fitted to greys into alpha stops.
func AsAlpha(greys grading.Stops) grading.Stops {
	stops := slices.Clone(greys)
	for i, s := range stops {
		stops[i].Opacity, stops[i].Color = s.Color.R, grading.RGB{}
	}
	return stops
}

// path is samples in order of position.
type path []grading.Stop

// corners returns the places of few samples, the ends among them, between which the rest lie within
// tolerance of straight lines. It is Douglas and Peucker's method, then a pass that undoes needless splits.
func (p path) corners(tolerance float64) []int {
	tolerance += 1e-9 // an error of exactly the tolerance passes, whatever its rounding
	corners := []int{0}
	var split func(from, to int)
	split = func(from, to int) {
		if worst, at := p.worst(from, to); worst > tolerance {
			split(from, at)
			split(at, to)
		} else if to > from {
			corners = append(corners, to)
		}
	}
	split(0, len(p)-1)
	fits := func(from, to int) bool { worst, _ := p.worst(from, to); return worst <= tolerance }
	for i := len(corners) - 2; i > 0; i-- {
		if fits(corners[i-1], corners[i+1]) {
			corners = slices.Delete(corners, i, i+1)
		}
	}
	return corners
}

func (p path) worst(from, to int) (worst float64, at int) {
	a, b := p[from], p[to]
	if b.At <= a.At {
		return 0, from
	}
	for i := from + 1; i < to; i++ {
		if miss := a.Color.Mix(b.Color, (p[i].At-a.At)/(b.At-a.At)).Distance(p[i].Color); miss > worst {
			worst, at = miss, i
		}
	}
	return worst, at
}

func (p path) flat(from, to int, tolerance float64) bool {
	return !slices.ContainsFunc(p[from:to+1], func(s grading.Stop) bool { return s.Color.Distance(p[from].Color) > tolerance })
}
