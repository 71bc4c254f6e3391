package diagnose

import (
	"image"
	"math"
	"slices"

	"looksmith/grading"
	"looksmith/grading/texture"
)

// Kind says which of Looksmith's charts a picture holds.
type Kind int

// The kinds of picture.
const (
	NoChart        Kind = iota
	RoundTripChart      // from AddTable, perhaps damaged
	DoctorChart         // from Chart
)

// Recognise reports which chart is in a picture, whatever grade, scaling or filter it has been through.
func Recognise(img image.Image) Kind {
	switch seen := scan(texture.FromImage(img), &roundTripFrame, &doctorFrame); {
	case len(seen) == 0:
		return NoChart
	case seen[0].frame == &doctorFrame:
		return DoctorChart
	default:
		return RoundTripChart
	}
}

// A sighting is a mark found in a picture.
type sighting struct {
	frame  *frame
	corner corner
	left   float64 // of the mark's first edge
	scale  float64 // across
	rows   []int   // the middle of each scan line that crossed it, from the top
}

// middle estimates the y of the mark's centre.
func (s *sighting) middle() float64 { return float64(s.rows[0]+s.rows[len(s.rows)-1]) / 2 }

// chartX returns the x of the mark's centre on its chart, and pictureX in the picture.
func (s *sighting) chartX() float64   { return float64(s.frame.origin(s.corner).X + markWidth/2) }
func (s *sighting) pictureX() float64 { return s.left + s.scale*barUnit*codeUnits/2 }

// The scanner averages a few rows and columns, to see a dark look's edges through noise.
const (
	scanRows  = 4
	scanStep  = 2
	scanReach = 3 // pixels on either side of an edge
)

// scan returns the frames' marks in a picture, the best seen first.
func scan(t *texture.Texture, frames ...*frame) []*sighting {
	if t.Width < 3*codeUnits {
		return nil
	}
	var found []*sighting
	line := scanLine{sums: make([]grading.RGB, t.Width+1), steps: make([]step, t.Width)}
	for y := 0; y+scanRows <= t.Height; y += scanStep {
		line.load(t, y)
		// Whatever a mark's contrast, some threshold keeps its edges and drops the noise between them.
		for threshold := 1.5 * level; threshold < 1; threshold *= 1.7 {
			edges := line.edges(threshold)
			for i := range edges {
				if s, ok := readMark(edges[i:], frames); ok {
					found = merge(found, s, y+scanRows/2)
				}
			}
		}
	}
	found = slices.DeleteFunc(found, func(s *sighting) bool { return len(s.rows) < 2 })
	slices.SortStableFunc(found, func(a, b *sighting) int { return len(b.rows) - len(a.rows) })
	return found
}

// merge adds one scan line's sighting to that of the same mark on the lines above.
func merge(found []*sighting, s sighting, y int) []*sighting {
	for _, old := range slices.Backward(found) {
		n := len(old.rows)
		if old.frame != s.frame || old.corner != s.corner || math.Abs(old.left-s.left) > barUnit*s.scale/2 ||
			float64(y-old.rows[n-1]) > float64(markHeight)*s.scale {
			continue
		}
		if old.rows[n-1] != y {
			old.left = grading.Mix(old.left, s.left, 1/float64(n+1))
			old.scale = grading.Mix(old.scale, s.scale, 1/float64(n+1))
			old.rows = append(old.rows, y)
		}
		return found
	}
	s.rows = []int{y}
	return append(found, &s)
}

// A step is a change of colour along a scan line.
type step struct {
	x      float64
	change grading.RGB
	size   float64
}

type scanLine struct {
	sums  []grading.RGB // of the columns before each x
	steps []step        // at the left side of every pixel
	found []step
}

func (l *scanLine) load(t *texture.Texture, top int) {
	for x := range t.Width {
		var r, g, b int
		for y := top; y < top+scanRows; y++ {
			p := t.Pix[4*(y*t.Width+x):][:3]
			r, g, b = r+int(p[0]), g+int(p[1]), b+int(p[2])
		}
		l.sums[x+1] = l.sums[x].Add(grading.RGB{R: float64(r), G: float64(g), B: float64(b)})
	}
	for x := scanReach; x+scanReach <= t.Width; x++ {
		change := l.sums[x+scanReach].Add(l.sums[x-scanReach]).Add(l.sums[x].Scale(-2)).Scale(1.0 / (65535 * scanRows * scanReach))
		l.steps[x] = step{float64(x), change, math.Sqrt(change.Dot(change))}
	}
}

// edges returns the centre of each run of like steps above the threshold.
func (l *scanLine) edges(threshold float64) []step {
	l.found = l.found[:0]
	for x := 0; x < len(l.steps); {
		if l.steps[x].size <= threshold {
			x++
			continue
		}
		peak, weight, moment := &l.steps[x], 0.0, 0.0
		for ; x < len(l.steps) && l.steps[x].size > threshold && l.steps[x].change.Dot(peak.change) > 0; x++ {
			s := &l.steps[x]
			weight += s.size - threshold
			moment += (s.size - threshold) * s.x
			if s.size > peak.size {
				peak = s
			}
		}
		l.found = append(l.found, step{moment / weight, peak.change, peak.size})
	}
	return l.found
}

// readMark reports whether the edges begin with one of the frames' marks.
func readMark(edges []step, frames []*frame) (sighting, bool) {
	const last = len(code{})
	if len(edges) <= last {
		return sighting{}, false
	}
	// Bars alternate between two colours, so each edge undoes the one before.
	for i := range last {
		if edges[i].change.Dot(edges[i+1].change) > -0.8*edges[i].size*edges[i+1].size {
			return sighting{}, false
		}
	}
	// The first and last edges face the same way, so a grade that fattens the light bars moves both alike.
	left, unit := edges[0].x, (edges[last].x-edges[0].x)/codeUnits
	for _, f := range frames {
	codes:
		for c := range f.codes {
			shift := 0.0
			for i, at := range f.codes[c].edges() {
				off := edges[i].x - left - float64(at)*unit
				if math.Abs(off) > unit/4 {
					continue codes
				}
				shift += off / float64(last+1)
			}
			return sighting{frame: f, corner: corner(c), left: left + shift, scale: unit / barUnit}, true
		}
	}
	return sighting{}, false
}

// across returns where the chart of the first sighting begins, and its horizontal scale. A mark on
// the other side, if one was seen, makes both more exact.
func across(seen []*sighting) (left, scale float64) {
	first := seen[0]
	scale = first.scale
	for _, other := range seen[1:] {
		if other.corner.right() == first.corner.right() {
			continue
		}
		if s := (other.pictureX() - first.pictureX()) / (other.chartX() - first.chartX()); math.Abs(s/scale-1) < 0.02 {
			scale = s
			break
		}
	}
	return first.pictureX() - first.chartX()*scale, scale
}

// opposite returns the nearest mark of the same chart that lies above or below the first sighting, or nil.
func opposite(seen []*sighting) (nearest *sighting) {
	first := seen[0]
	left, scale := across(seen)
	gap := math.Inf(1)
	for _, other := range seen[1:] {
		down := other.middle() - first.middle()
		if first.corner.bottom() {
			down = -down
		}
		inLine := math.Abs(left+other.chartX()*scale-other.pictureX()) < barUnit*scale
		if other.corner.bottom() != first.corner.bottom() && inLine && down > 0 && down < gap {
			nearest, gap = other, down
		}
	}
	return nearest
}
