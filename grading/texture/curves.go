package texture

import "looksmith/grading"

// CurveWidth is the number of samples in a curves or depth texture. Column x holds the curve at x/255.
const CurveWidth = 256

// CurveRows is a way to arrange three curves in four rows. In either, a shader finds red in the
// R of row 3, green in the G of row 2 and blue in the B of row 1.
type CurveRows int

// The arrangements.
const (
	// GreyRows is Unity's: from the top the identity, blue, green and red, each as grey.
	GreyRows CurveRows = iota
	// ColorRows repeats (R, G, B) in every row, because Godot reads all three from the top one.
	ColorRows
)

// FromCurves samples a per-channel grade into a 256x4 texture.
func FromCurves(channels grading.Func, rows CurveRows, p Precision) *Texture {
	t := New(CurveWidth, 4, p)
	for x := range CurveWidth {
		in := float64(x) / (CurveWidth - 1)
		out := channels(grading.Grey(in))
		for y, v := range [4]float64{in, out.B, out.G, out.R} {
			if rows == ColorRows {
				t.Set(x, y, out, 1)
			} else {
				t.Set(x, y, grading.Grey(v), 1)
			}
		}
	}
	return t
}

// Curves reads a four-row curves texture, in either arrangement, as a 1D table.
func (t *Texture) Curves() *grading.LUT {
	rows := make([]grading.RGB, t.Width)
	for x := range rows {
		red, _ := t.At(x, 3)
		green, _ := t.At(x, 2)
		blue, _ := t.At(x, 1)
		rows[x] = grading.RGB{R: red.R, G: green.G, B: blue.B}
	}
	return &grading.LUT{Shaper: rows}
}

// FromDepthCurve samples the curve from depth to blend weight into a grey 256x1 texture.
func FromDepthCurve(c grading.Curve, p Precision) *Texture {
	t, at := New(CurveWidth, 1, p), c.Compile()
	for x := range CurveWidth {
		t.Set(x, 0, grading.Grey(at(float64(x)/(CurveWidth-1))), 1)
	}
	return t
}
