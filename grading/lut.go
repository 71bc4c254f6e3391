package grading

// LUT is a table as a file holds it: an optional 1D part, applied first, and an optional 3D part,
// each with its own size and input range. Its values may lie outside 0..1.
type LUT struct {
	Shaper       []RGB // none, or at least two rows
	ShaperDomain Domain
	Cube         *Table
	CubeDomain   Domain
}

// Domain is the input range that a table spans. The zero value stands for 0..1.
type Domain struct{ Min, Max RGB }

func (d Domain) normalise(c RGB) RGB {
	if d == (Domain{}) {
		return c
	}
	return RGB{
		(c.R - d.Min.R) / (d.Max.R - d.Min.R),
		(c.G - d.Min.G) / (d.Max.G - d.Min.G),
		(c.B - d.Min.B) / (d.Max.B - d.Min.B),
	}
}

// Apply looks c up, linearly in the shaper and trilinearly in the cube. The result is not clamped.
func (l *LUT) Apply(c RGB) RGB {
	if rows := l.Shaper; len(rows) > 0 {
		c = l.ShaperDomain.normalise(c)
		r, fr := cell(c.R, len(rows))
		g, fg := cell(c.G, len(rows))
		b, fb := cell(c.B, len(rows))
		c = RGB{Mix(rows[r].R, rows[r+1].R, fr), Mix(rows[g].G, rows[g+1].G, fg), Mix(rows[b].B, rows[b+1].B, fb)}
	}
	if l.Cube != nil {
		c = l.Cube.Apply(l.CubeDomain.normalise(c))
	}
	return c
}
