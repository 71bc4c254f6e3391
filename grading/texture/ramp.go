package texture

import "looksmith/grading"

type sample struct {
	color grading.RGB
	alpha float64
}

// FromRamp bakes a ramp. Ribbons are mixed in the ramp's mix space, then encoded, then rounded.
func FromRamp(r grading.Ramp, p Precision) *Texture {
	t := New(r.Width, r.Height(), p)
	space := grading.SpaceSRGB
	if r.Mix {
		space = r.MixSpace
	}
	var top, bottom []sample
	sampled, stride := -1, 4*t.Width
	for y := range t.Height {
		upper, lower, weight := r.Row(y)
		if upper == sampled && lower == sampled {
			copy(t.Pix[y*stride:], t.Pix[(y-1)*stride:y*stride])
			continue
		}
		if upper != sampled {
			top, sampled = sampleRibbon(r, upper, space), upper
			if bottom = top; lower != upper {
				bottom = sampleRibbon(r, lower, space)
			}
		}
		for x, a := range top {
			c := space.ToSRGB(a.color.Mix(bottom[x].color, weight)).Clamp()
			t.Set(x, y, r.Encoding.Encode(c), grading.Mix(a.alpha, bottom[x].alpha, weight))
		}
	}
	return t
}

func sampleRibbon(r grading.Ramp, i int, space grading.Space) []sample {
	row, at := make([]sample, r.Width), r.Ribbons[i].Gradient.Compile()
	for x := range row {
		c, alpha := at(r.Position(x))
		row[x] = sample{space.From(c), alpha}
	}
	return row
}
