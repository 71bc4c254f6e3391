package paint

import (
	"image"
	"image/color"
	"math"
)

// Marker is a small convex handle with a rim. It is rasterised once for each scale, so that hundreds
// can be stamped in a frame.
type Marker struct {
	corners     []Point
	rim, scale  float64
	bounds      image.Rectangle
	whole, core []uint8
}

// NewMarker returns the handle with the given corners, clockwise about the point it marks.
func NewMarker(rim float64, corners ...Point) *Marker { return &Marker{corners: corners, rim: rim} }

// Pin returns a house-shaped handle whose tip is the point it marks. A negative height points it down.
func Pin(width, height, rim float64) *Marker {
	half := math.Copysign(width/2, height)
	return NewMarker(rim, Point{}, Point{half, 0.9 * half}, Point{half, height}, Point{-half, height}, Point{-half, 0.9 * half})
}

// Diamond returns a square handle that stands on a corner.
func Diamond(radius, rim float64) *Marker {
	return NewMarker(rim, Point{0, -radius}, Point{radius, 0}, Point{0, radius}, Point{-radius, 0})
}

// depth returns how far inside the marker p is.
func (m *Marker) depth(p Point) float64 {
	depth := math.Inf(1)
	for i, a := range m.corners {
		edge := m.corners[(i+1)%len(m.corners)].Sub(a)
		depth = min(depth, (edge.X*(p.Y-a.Y)-edge.Y*(p.X-a.X))/edge.Length())
	}
	return depth
}

func (m *Marker) rasterise(c *Canvas) {
	m.scale, m.bounds, m.whole, m.core = c.Scale, image.Rectangle{}, nil, nil
	for _, p := range m.corners {
		m.bounds = m.bounds.Union(c.Pixels(Between(p, p).Grow(1)))
	}
	for y := m.bounds.Min.Y; y < m.bounds.Max.Y; y++ {
		for x := m.bounds.Min.X; x < m.bounds.Max.X; x++ {
			depth := m.depth(Point{float64(x), float64(y) + 0.5}.Times(1 / c.Scale))
			m.whole, m.core = append(m.whole, uint8(255*c.Cover(depth))), append(m.core, uint8(255*c.Cover(depth-m.rim)))
		}
	}
}

// Stamp paints the marker at the pixel that holds p.
func (c *Canvas) Stamp(m *Marker, p Point, fill, rim color.NRGBA) {
	if m.scale != c.Scale {
		m.rasterise(c)
	}
	whole := m.bounds.Add(image.Pt(int(p.X*c.Scale), c.pixel(p.Y)))
	seen := whole.Intersect(c.clip)
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		i, at := (y-whole.Min.Y)*whole.Dx()+seen.Min.X-whole.Min.X, c.Image.PixOffset(seen.Min.X, y)
		for end := i + seen.Dx(); i < end; i, at = i+1, at+4 {
			if m.whole[i] > m.core[i] {
				c.blend(at, rim, m.whole[i])
			}
			if m.core[i] > 0 {
				c.blend(at, fill, m.core[i])
			}
		}
	}
}
