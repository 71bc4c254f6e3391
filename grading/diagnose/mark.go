package diagnose

import (
	"image"

	"looksmith/grading"
	"looksmith/grading/texture"
)

// Both charts have a mark in each corner: a bar code, recognised by the ratios of its bars' widths
// alone, so that neither a grade nor a change of size hides it. Sizes are in the chart's own pixels.
const (
	barUnit    = 12
	codeUnits  = 20                        // from a mark's first edge to its last
	markWidth  = (codeUnits + 2) * barUnit // with a bar outside each of those edges
	laneHeight = 12
	markHeight = len(lanes) * laneHeight
)

// lanes are the pairs of colours that a mark is drawn in, one above another. A grade may merge a
// pair, as a solarise does black and white, but only a flat colour is likely to merge all three.
var lanes = [...][2]grading.RGB{
	{grading.Grey(0), grading.Grey(1)},
	{grading.Grey(0.7), grading.Grey(0.2)},
	{{R: 0.85, G: 0.1, B: 0.3}, {R: 0.15, G: 0.8, B: 0.6}},
}

// A code is the widths of a mark's inner bars in units. They add up to codeUnits.
type code [10]int

// corner is a mark's place on its chart.
type corner int

const (
	topLeft corner = iota
	topRight
	bottomLeft
	bottomRight
)

func (c corner) right() bool  { return c == topRight || c == bottomRight }
func (c corner) bottom() bool { return c >= bottomLeft }

// A frame is a chart's size and its marks' codes, indexed by corner.
type frame struct {
	size  image.Point
	codes [4]code
}

// origin returns the top left of a mark on the chart.
func (f *frame) origin(c corner) (p image.Point) {
	if c.right() {
		p.X = f.size.X - markWidth
	}
	if c.bottom() {
		p.Y = f.size.Y - markHeight
	}
	return p
}

// edges returns where the bars meet, in units from the first edge.
func (c *code) edges() (at [len(code{}) + 1]int) {
	for i, width := range c {
		at[i+1] = at[i] + width
	}
	return at
}

// draw paints the four marks of a chart whose top left is at.
func (f *frame) draw(t *texture.Texture, at image.Point) {
	for c := range f.codes {
		for lane, pair := range lanes {
			p := at.Add(f.origin(corner(c))).Add(image.Pt(0, lane*laneHeight))
			fill(t, image.Rect(0, 0, markWidth, laneHeight).Add(p), pair[0])
			for bar, edge := range f.codes[c].edges() {
				fill(t, image.Rect((1+edge)*barUnit, 0, markWidth, laneHeight).Add(p), pair[(bar+1)%2])
			}
		}
	}
}

func fill(t *texture.Texture, r image.Rectangle, c grading.RGB) {
	c = eightBit(c)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			t.Set(x, y, c, 1)
		}
	}
}

// eightBit rounds a colour to what an 8-bit file holds.
func eightBit(c grading.RGB) grading.RGB {
	return c.Map(func(v float64) float64 { return float64(grading.Quantise(v, 255)) / 255 })
}

// level is one step of an 8-bit channel.
const level = 1.0 / 255

func colorAt(t *texture.Texture, x, y int) grading.RGB {
	c, _ := t.At(x, y)
	return c
}

func minus(a, b grading.RGB) grading.RGB { return a.Add(b.Scale(-1)) }

func bounds(t *texture.Texture) image.Rectangle { return image.Rect(0, 0, t.Width, t.Height) }
