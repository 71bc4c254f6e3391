package diagnose

import (
	"image"
	"math"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"looksmith/grading"
	"looksmith/grading/texture"
)

// Sample is an even scattering of a picture's pixels, to measure costs on.
type Sample struct {
	size   image.Point
	pixels []int // each an index into colors, or -1 where the picture is transparent
	colors []grading.RGB
	shares []float64 // of the picture, for each colour
}

// samplePixels is the most pixels in a Sample.
const samplePixels = 640 * 360

// NewSample takes pixels from a picture without filtering, so every colour in it is a real one.
func NewSample(img image.Image) *Sample {
	t := texture.FromImage(img)
	stride := int(math.Ceil(math.Sqrt(float64(t.Width*t.Height) / samplePixels)))
	s := &Sample{size: image.Pt((t.Width+stride-1)/stride, (t.Height+stride-1)/stride)}
	known, seen := map[grading.RGB]int{}, 0.0
	for y := 0; y < t.Height; y += stride {
		for x := 0; x < t.Width; x += stride {
			c, alpha := t.At(x, y)
			if alpha == 0 {
				s.pixels = append(s.pixels, -1)
				continue
			}
			i, ok := known[c]
			if !ok {
				i, known[c] = len(s.colors), len(s.colors)
				s.colors, s.shares = append(s.colors, c), append(s.shares, 0)
			}
			s.pixels = append(s.pixels, i)
			s.shares[i]++
			seen++
		}
	}
	for i := range s.shares {
		s.shares[i] /= seen
	}
	return s
}

// Cost is what a look loses by being stored in a table, and what it does to a picture's tones.
type Cost struct {
	Losses []Loss `json:"losses"`
	// The shares of the picture in which the look takes a channel to black or to white.
	ClippedBlack float64 `json:"clippedBlack"`
	ClippedWhite float64 `json:"clippedWhite"`
	// Reversed is the share of the picture that would come out darker if it went in lighter.
	Reversed float64 `json:"reversed"`
	// ReversedGreys is how many of the 256 greys come out darker than a darker one does.
	ReversedGreys int `json:"reversedGreys"`
}

// Loss is the CIEDE2000 between the exact look and one way of reading it from a table.
type Loss struct {
	Size     int  `json:"size"`
	Mobile   bool `json:"mobile"`
	Exported bool `json:"exported"` // the size that the export has, with the standard lookup
	Error

	sample *Sample
	each   []float32 // for the sample's colours
}

// Measure returns a look's cost on the sample: for tables of 16, 32 and 64, for the exported size,
// and for the mobile lookup at that size.
func (s *Sample) Measure(exact grading.Func, exportedSize int, p texture.Precision) Cost {
	var cost Cost
	graded := make([]colorful.Color, len(s.colors))
	for i, c := range s.colors {
		out := exact(c)
		graded[i] = colorful.Color(out)
		if newlyAt(0, c, out) {
			cost.ClippedBlack += s.shares[i]
		}
		if newlyAt(1, c, out) {
			cost.ClippedWhite += s.shares[i]
		}
		if lighter := c.Add(grading.Grey(4 * level)); lighter == lighter.Clamp() && darker(exact(lighter), out) {
			cost.Reversed += s.shares[i]
		}
	}
	var lightest grading.RGB
	for grey := range 256 {
		if out := exact(grading.Grey(float64(grey) * level)); darker(out, lightest) {
			cost.ReversedGreys++
		} else if out.Dot(grading.Rec709) > lightest.Dot(grading.Rec709) {
			lightest = out
		}
	}
	var mobile Loss
	for _, size := range slices.Compact(slices.Sorted(slices.Values([]int{16, 32, 64, exportedSize}))) {
		table := s.bake(exact, size, p)
		cost.Losses = append(cost.Losses, s.loss(Loss{Size: size, Exported: size == exportedSize}, table, graded))
		if size == exportedSize {
			mobile = s.loss(Loss{Size: size, Mobile: true}, table, graded)
		}
	}
	cost.Losses = append(cost.Losses, mobile)
	return cost
}

func newlyAt(end float64, in, out grading.RGB) bool {
	at := func(v float64) bool { return math.Abs(v-end) < level/2 }
	return at(out.R) && !at(in.R) || at(out.G) && !at(in.G) || at(out.B) && !at(in.B)
}

func darker(a, than grading.RGB) bool { return minus(than, a).Dot(grading.Rec709) > level/2 }

// bake rounds a look into texels, but only at the nodes that the sample's colours touch.
func (s *Sample) bake(exact grading.Func, size int, p texture.Precision) *grading.Table {
	table := &grading.Table{Size: size, Nodes: make([]grading.RGB, size*size*size)}
	baked, texel, top := make([]bool, len(table.Nodes)), texture.New(1, 1, p), float64(size-1)
	for _, c := range s.colors {
		at := c.Scale(top).Map(func(v float64) float64 { return min(v, top-1) })
		for corner := range 8 {
			r, g, b := int(at.R)+corner&1, int(at.G)+corner>>1&1, int(at.B)+corner>>2
			if i := table.Index(r, g, b); !baked[i] {
				texel.Set(0, 0, exact(grading.RGB{R: float64(r) / top, G: float64(g) / top, B: float64(b) / top}), 1)
				table.Nodes[i], baked[i] = colorAt(texel, 0, 0), true
			}
		}
	}
	return table
}

func (s *Sample) loss(l Loss, table *grading.Table, exact []colorful.Color) Loss {
	l.sample, l.each = s, make([]float32, len(s.colors))
	for i, c := range s.colors {
		// The library's Lab runs to 1, not 100.
		d := 100 * exact[i].DistanceCIEDE2000(colorful.Color(lookup{mobile: l.Mobile}.apply(table, c)))
		l.each[i], l.Mean, l.Worst = float32(d), l.Mean+d*s.shares[i], max(l.Worst, d)
	}
	return l
}

// HottestLoss is the CIEDE2000 that is white in a cost's heat map. A difference of 1 is just visible.
const HottestLoss = 3

// HeatMap shows where in the picture the loss falls.
func (l Loss) HeatMap() image.Image {
	size := l.sample.size
	t := texture.New(size.X, size.Y, texture.Bits8)
	for i, index := range l.sample.pixels {
		if index >= 0 {
			t.Set(i%size.X, i/size.X, Heat(float64(l.each[index])/HottestLoss), 1)
		}
	}
	return t.Image()
}
