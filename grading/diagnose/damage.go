package diagnose

import (
	"errors"
	"fmt"
	"image"
	"math"

	"looksmith/grading"
	"looksmith/grading/texture"
)

const onlyColour = "; a look holds only what depends on each pixel's own colour, so undo that step and save again"

var (
	errCropped   = errors.New("the picture was cropped into the table; keep the whole marked table")
	errBlurred   = errors.New("the picture was blurred, by a filter or by saving it as JPEG" + onlyColour)
	errSharpened = errors.New("the picture was sharpened" + onlyColour)
	errVignette  = errors.New("the picture has a vignette or another effect that varies from place to place" + onlyColour)
	errNoise     = errors.New("the picture has noise, grain, dither or JPEG artefacts" + onlyColour + " as PNG or TIFF")
	errUnequal   = errors.New("the table's two copies differ, so it was painted on, flipped, stretched or put through a filter that reads neighbouring pixels" + onlyColour)
)

func errScaled(scale float64) error {
	return fmt.Errorf("the picture was scaled to about %.0f%%, which mixes the table's colours; save it at its original size", 100*scale)
}

// damage names what spoiled a round-trip chart whose top left is near at.
func damage(t *texture.Texture, seen []*sighting, at image.Point) error {
	if _, scale := across(seen); math.Abs(scale-1) > 0.005 {
		return errScaled(scale)
	}
	if !(image.Rectangle{Max: roundTripFrame.size}).Add(at).Inset(blockMargin).In(bounds(t)) && len(seen) < len(roundTripFrame.codes) {
		return errCropped
	}
	w := measureWear(t, seen, at.X)
	switch {
	case math.Abs(w.softness) > max(level/4, w.grain, w.drift/2):
		if w.softness > 0 {
			return errBlurred
		}
		return errSharpened
	case w.drift > max(level, 3*w.grain):
		return errVignette
	case w.grain > level/5:
		return errNoise
	}
	if other := opposite(seen); other != nil {
		if scale := math.Abs(other.middle()-seen[0].middle()) / float64(roundTripFrame.size.Y-markHeight); math.Abs(scale-1) > 0.015 {
			return errScaled(scale)
		}
	}
	return errUnequal
}

// wear is how far the marks' bars are from flat, hard-edged and alike.
type wear struct {
	softness float64 // how far an edge pixel leans to the bar beside it; negative if it overshoots
	grain    float64 // how far a pixel inside a bar is from the mean of its neighbours
	drift    float64 // how far apart bars are that were drawn in one colour
}

func measureWear(t *texture.Texture, seen []*sighting, chartLeft int) wear {
	var sum wear
	var edges, lines float64
	for _, s := range seen {
		left := chartLeft + s.frame.origin(s.corner).X + barUnit
		if left < 0 || left+codeUnits*barUnit > t.Width {
			continue
		}
		at := s.frame.codes[s.corner].edges()
		for _, y := range s.rows {
			var bars [len(code{})]grading.RGB
			for i := range bars {
				x := left + (at[i]+at[i+1])*barUnit/2
				for dx := -2; dx < 2; dx++ {
					bars[i] = bars[i].Add(colorAt(t, x+dx, y).Scale(0.25))
				}
				sum.grain += colorAt(t, x, y).Distance(colorAt(t, x-1, y).Mix(colorAt(t, x+1, y), 0.5)) / float64(len(bars))
			}
			for i := 1; i < len(bars); i++ {
				x, rise := left+at[i]*barUnit, minus(bars[i], bars[i-1])
				if size := math.Sqrt(rise.Dot(rise)); size > level {
					sum.softness += (size - minus(colorAt(t, x, y), colorAt(t, x-1, y)).Dot(rise)/size) / 2
					edges++
				}
			}
			sum.drift += max(bars[0].Distance(bars[len(bars)-2]), bars[1].Distance(bars[len(bars)-1]))
			lines++
		}
	}
	return wear{sum.softness / max(edges, 1), sum.grain / max(lines, 1), sum.drift / max(lines, 1)}
}

// checkSurround looks for what can spare the table itself: a crop through the marks, or a vignette
// that reaches only the picture's corners.
func checkSurround(t *texture.Texture, at image.Point) error {
	if !(image.Rectangle{Max: roundTripFrame.size}).Add(at).In(bounds(t)) {
		return errCropped
	}
	y := at.Y + roundTripFrame.size.Y - 1
	for _, side := range []struct{ x, outward int }{{at.X - 1, -1}, {at.X + roundTripFrame.size.X, 1}} {
		// The margin between the two blocks was drawn in the same grey as the surround.
		grey := colorAt(t, at.X+markWidth, at.Y+roundTripFrame.size.Y/2)
		last := grey
		for x := side.x; x >= 0 && x < t.Width; x += side.outward {
			c := colorAt(t, x, y)
			if c.Distance(last) > worstDither {
				break // a border or a note, added beside the chart
			}
			if c.Distance(grey) > worstDither {
				return errVignette
			}
			last = c
		}
	}
	return nil
}
