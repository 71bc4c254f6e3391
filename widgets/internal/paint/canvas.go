// Package paint draws the editors' anti-aliased shapes into a reused bitmap. Positions are in Fyne's
// units, and the bitmap is in device pixels.
package paint

import (
	"image"
	"image/color"
	"math"
	"slices"

	"looksmith/grading"
)

// Canvas is a tightly packed bitmap, the only kind that Fyne uploads without a copy.
type Canvas struct {
	Image *image.RGBA
	Scale float64 // device pixels in a unit
	clip  image.Rectangle
	cover []uint8 // scratch space for Stroke, all zero between calls
}

// Reset makes the canvas transparent and w by h pixels, reusing its memory where it can.
func (c *Canvas) Reset(w, h int, scale float64) {
	bounds := image.Rect(0, 0, max(w, 1), max(h, 1))
	if c.Image == nil || c.Image.Rect != bounds {
		c.Image, c.cover = image.NewRGBA(bounds), nil
	} else {
		clear(c.Image.Pix)
	}
	c.Scale, c.clip = scale, bounds
}

// Clip confines later drawing to r.
func (c *Canvas) Clip(r Rect) { c.clip = c.Pixels(r).Intersect(c.Image.Rect) }

// Pixels returns r with each edge on the nearest pixel boundary.
func (c *Canvas) Pixels(r Rect) image.Rectangle {
	return image.Rect(c.pixel(r.X), c.pixel(r.Y), c.pixel(r.Right()), c.pixel(r.Bottom()))
}

func (c *Canvas) pixel(v float64) int { return int(math.Floor(v*c.Scale + 0.5)) }

// Opaque returns the nearest 8-bit colour.
func Opaque(c grading.RGB) color.NRGBA {
	level := func(v float64) uint8 { return uint8(grading.Quantise(v, 255)) }
	return color.NRGBA{level(c.R), level(c.G), level(c.B), 255}
}

// Fade returns c with its opacity multiplied by f.
func Fade(c color.NRGBA, f float64) color.NRGBA {
	c.A = uint8(float64(c.A)*f + 0.5)
	return c
}

// blend lays ink, at cover/255 of its opacity, over the pixel at offset i.
func (c *Canvas) blend(i int, ink color.NRGBA, cover uint8) {
	p := c.Image.Pix[i : i+4 : i+4]
	if ink.A&cover == 255 {
		p[0], p[1], p[2], p[3] = ink.R, ink.G, ink.B, 255
		return
	}
	a := uint32(ink.A) * uint32(cover) / 255
	keep := 255 - a
	p[0] = uint8((uint32(ink.R)*a + uint32(p[0])*keep + 127) / 255)
	p[1] = uint8((uint32(ink.G)*a + uint32(p[1])*keep + 127) / 255)
	p[2] = uint8((uint32(ink.B)*a + uint32(p[2])*keep + 127) / 255)
	p[3] = uint8((255*a + uint32(p[3])*keep + 127) / 255)
}

// Fill paints a rectangle with crisp edges.
func (c *Canvas) Fill(r Rect, ink color.NRGBA) { c.FillPixels(c.Pixels(r), ink) }

// FillPixels paints a rectangle given in device pixels.
func (c *Canvas) FillPixels(r image.Rectangle, ink color.NRGBA) {
	r = r.Intersect(c.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		at, length := c.Image.PixOffset(r.Min.X, y), 4*r.Dx()
		if ink.A == 255 && y > r.Min.Y {
			copy(c.Image.Pix[at:at+length], c.Image.Pix[at-c.Image.Stride:])
			continue
		}
		for i := at; i < at+length; i += 4 {
			c.blend(i, ink, 255)
		}
	}
}

// Outline paints a crisp line one unit wide just inside r.
func (c *Canvas) Outline(r Rect, ink color.NRGBA) {
	c.Fill(Rect{r.X, r.Y, r.W, 1}, ink)
	c.Fill(Rect{r.X, r.Bottom() - 1, r.W, 1}, ink)
	c.Fill(Rect{r.X, r.Y + 1, 1, r.H - 2}, ink)
	c.Fill(Rect{r.Right() - 1, r.Y + 1, 1, r.H - 2}, ink)
}

// Checker returns the grey of the checkerboard behind transparent pixels, for squares of the given side.
func Checker(x, y, side int) uint8 { return [2]uint8{0x66, 0x99}[(x/side+y/side)%2] }

// Strip fills r from left to right with colour(f), f being in 0..1, over a checkerboard.
func (c *Canvas) Strip(r Rect, colour func(f float64) (grading.RGB, float64)) {
	whole := c.Pixels(r)
	seen := whole.Intersect(c.clip)
	if seen.Empty() {
		return
	}
	side := max(c.pixel(5), 1)
	rows := [2][]uint8{make([]uint8, 0, 4*seen.Dx()), make([]uint8, 0, 4*seen.Dx())}
	for x := seen.Min.X - whole.Min.X; x < seen.Max.X-whole.Min.X; x++ {
		rgb, alpha := colour((float64(x) + 0.5) / float64(whole.Dx()))
		ink := Opaque(rgb)
		for i := range rows {
			if alpha < 1 {
				ink = Opaque(grading.Grey(float64(Checker(x, i*side, side))/255).Mix(rgb, alpha))
			}
			rows[i] = append(rows[i], ink.R, ink.G, ink.B, 255)
		}
	}
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		copy(c.Image.Pix[c.Image.PixOffset(seen.Min.X, y):], rows[(y-whole.Min.Y)/side%2])
	}
}

// Shade paints every pixel of r with ink(p), p being the pixel's centre.
func (c *Canvas) Shade(r Rect, ink func(p Point) color.NRGBA) {
	seen := c.Pixels(r).Intersect(c.clip)
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		for x := seen.Min.X; x < seen.Max.X; x++ {
			if k := ink(Point{(float64(x) + 0.5) / c.Scale, (float64(y) + 0.5) / c.Scale}); k.A > 0 {
				c.blend(c.Image.PixOffset(x, y), k, 255)
			}
		}
	}
}

// Cover returns how much of a pixel is inside a shape whose edge is the given depth outside its centre.
func (c *Canvas) Cover(depth float64) float64 { return grading.Clamp(depth*c.Scale + 0.5) }

// Disc paints a filled circle.
func (c *Canvas) Disc(centre Point, radius float64, ink color.NRGBA) {
	c.Shade(Between(centre, centre).Grow(radius+1), func(p Point) color.NRGBA {
		return Fade(ink, c.Cover(radius-p.Distance(centre)))
	})
}

// Stroke paints a line with round ends through the points.
func (c *Canvas) Stroke(width float64, ink color.NRGBA, points ...Point) {
	if c.cover == nil {
		c.cover = make([]uint8, len(c.Image.Pix)/4)
	}
	// Each pixel is blended once, with its best cover, so that joints are no darker than the rest.
	var touched []int
	reach, columns := width*c.Scale/2+0.5, c.Image.Rect.Dx()
	for i := 1; i < len(points); i++ {
		a, b := points[i-1].Times(c.Scale), points[i].Times(c.Scale)
		top, bottom := max(int(min(a.Y, b.Y)-reach), c.clip.Min.Y), min(int(max(a.Y, b.Y)+reach)+1, c.clip.Max.Y)
		for y := top; y < bottom; y++ {
			left, right := crossing(a, b, float64(y)+0.5, reach)
			for x := max(int(left-reach), c.clip.Min.X); x < min(int(right+reach)+1, c.clip.Max.X); x++ {
				p, at := Point{float64(x) + 0.5, float64(y) + 0.5}, y*columns+x
				if cover := uint8(255 * grading.Clamp(reach-p.Distance(p.Nearest(a, b)))); cover > c.cover[at] {
					if c.cover[at] == 0 {
						touched = append(touched, at)
					}
					c.cover[at] = cover
				}
			}
		}
	}
	for _, at := range touched {
		c.blend(4*at, ink, c.cover[at])
		c.cover[at] = 0
	}
}

// crossing returns the range of x over which the segment is within reach of height y.
func crossing(a, b Point, y, reach float64) (left, right float64) {
	left, right = a.X, b.X
	if rise := b.Y - a.Y; rise != 0 {
		left = grading.Mix(a.X, b.X, grading.Clamp((y-reach-a.Y)/rise))
		right = grading.Mix(a.X, b.X, grading.Clamp((y+reach-a.Y)/rise))
	}
	return min(left, right), max(left, right)
}

// Layer keeps a costly part of a picture between frames. K is everything that it depends on.
type Layer[K comparable] struct {
	key    K
	bounds image.Rectangle
	pix    []uint8
}

// Paint calls draw, or repeats its last result if the key and size are the same. It must come first in a frame.
func (l *Layer[K]) Paint(c *Canvas, key K, draw func()) {
	if l.key == key && l.bounds == c.Image.Rect {
		copy(c.Image.Pix, l.pix)
		return
	}
	draw()
	l.key, l.bounds, l.pix = key, c.Image.Rect, slices.Clone(c.Image.Pix)
}
