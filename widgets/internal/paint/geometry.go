package paint

import "math"

// Point is a position in Fyne's units, unless its user says otherwise.
type Point struct{ X, Y float64 }

// Pt returns the point (x, y).
func Pt(x, y float64) Point { return Point{x, y} }

// Add returns the sum of p and q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the vector from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns p scaled by f.
func (p Point) Times(f float64) Point { return Point{p.X * f, p.Y * f} }

// Length returns the distance from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Distance returns how far q is from p.
func (p Point) Distance(q Point) float64 { return p.Sub(q).Length() }

// Nearest returns the point of the segment from a to b that is closest to p.
func (p Point) Nearest(a, b Point) Point {
	d := b.Sub(a)
	along, whole := (p.X-a.X)*d.X+(p.Y-a.Y)*d.Y, d.X*d.X+d.Y*d.Y
	if along <= 0 {
		return a
	}
	if along >= whole {
		return b
	}
	return a.Add(d.Times(along / whole))
}

// Rect is a rectangle given by its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Box returns the rectangle with the given top left corner and size.
func Box(x, y, w, h float64) Rect { return Rect{x, y, w, h} }

// Between returns the rectangle with opposite corners a and b.
func Between(a, b Point) Rect {
	return Rect{min(a.X, b.X), min(a.Y, b.Y), math.Abs(a.X - b.X), math.Abs(a.Y - b.Y)}
}

// Right returns the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Centre returns the middle of the rectangle.
func (r Rect) Centre() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Grow returns the rectangle with every edge moved outward by d.
func (r Rect) Grow(d float64) Rect { return Rect{r.X - d, r.Y - d, r.W + 2*d, r.H + 2*d} }

// Has reports whether p is inside the rectangle or on its edge.
func (r Rect) Has(p Point) bool {
	return p.X >= r.X && p.X <= r.Right() && p.Y >= r.Y && p.Y <= r.Bottom()
}

// Window is the part of 0..1 that a zoomed view shows. The zero value shows all of it.
type Window struct{ from, hidden float64 }

// Show returns the window over from..to, moved and shortened as needed to stay in 0..1.
func Show(from, to float64) Window {
	hidden := max(1-(to-from), 0)
	return Window{min(max(from, 0), hidden), hidden}
}

// Span returns the length of the part shown.
func (w Window) Span() float64 { return 1 - w.hidden }

// Value returns what lies at fraction f of the view.
func (w Window) Value(f float64) float64 { return w.from + f*w.Span() }

// Fraction is the inverse of Value.
func (w Window) Fraction(v float64) float64 { return (v - w.from) / w.Span() }

// Zoom magnifies by factor, down to a span of least, keeping still what lies at fraction f.
func (w Window) Zoom(factor, f, least float64) Window {
	span := max(w.Span()/factor, least)
	if span > 0.999 {
		return Window{}
	}
	from := w.Value(f) - f*span
	return Show(from, from+span)
}

// Pan moves the content along by fraction f of the view.
func (w Window) Pan(f float64) Window {
	w.from = min(max(w.Value(-f), 0), w.hidden)
	return w
}
