package export_test

import (
	"bytes"
	"image"
	"math"
	"testing"

	"looksmith/grading/render"
	"looksmith/project"
	"looksmith/project/bake"
	"looksmith/project/export"
)

// Dawn is c/3, noon is c and night is 1 - c. Fog turns anything to 0.6. At 16 nodes a side every
// node lies on an 8-bit level.
func previewDay(t *testing.T) export.Source {
	d, err := project.Decode([]byte(`{"version": 1,
	 "looks": [
	  {"name": "dawn", "layers": [{"type": "curves", "master": [{"x": 0, "y": 0}, {"x": 1, "y": 0.3333333333}]}]},
	  {"name": "noon"},
	  {"name": "night", "layers": [{"type": "curves", "master": [{"x": 0, "y": 1}, {"x": 1, "y": 0}]}], "depth": {"mode": "fade"}},
	  {"name": "fog", "layers": [{"type": "curves", "master": [{"x": 0, "y": 0.6}]}]}],
	 "timeline": {
	  "keys": [{"time": "05:00", "look": "dawn"}, {"time": "05:20", "look": "noon"}, {"time": "22:00", "look": "night"}],
	  "weathers": [{"name": "fog", "look": "fog"}, {"name": "dark", "look": "dawn"}]},
	 "exports": [{"target": "generic", "size": 16}]}`), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return export.Source{Baker: bake.New(), Document: d, Export: d.Exports[0]}
}

func previewNodes() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range 16 * 16 * 16 {
		copy(img.Pix[4*i:], []uint8{uint8(i % 16 * 17), uint8(i / 16 % 16 * 17), uint8(i / 256 * 17), 255})
	}
	return img
}

func previewed(t *testing.T, mask image.Image) func(render.Grade, error) []uint8 {
	return func(g render.Grade, err error) []uint8 {
		if err != nil {
			t.Fatal(err)
		}
		plate := render.NewPlate(previewNodes(), nil, mask)
		img, err := new(render.CPU).Picture(render.Frame{Cut: plate.Cut(plate.Fit(64, 64), render.Maps{MaskStrength: 1}), Grade: g})
		if err != nil {
			t.Fatal(err)
		}
		return img.Pix
	}
}

func TestTheDayMovesEvenlyAndIsExactAtItsKeys(t *testing.T) {
	dawn := func(v float64) float64 { return math.Round(v / 3) }
	noon := func(v float64) float64 { return v }
	night := func(v float64) float64 { return 255 - v }
	s, nodes, draw := previewDay(t), previewNodes().Pix, previewed(t, nil)
	previous := draw(s.Day(300, nil, render.Standard))
	for _, span := range []struct {
		start, end int
		from, to   func(float64) float64
	}{{300, 320, dawn, noon}, {320, 1320, noon, night}, {1320, 1440 + 300, night, dawn}} {
		for minute := span.start + 1; minute <= span.end; minute++ {
			now := draw(s.Day(float64(minute%1440), nil, render.Standard))
			for i, node := range nodes {
				from, to := span.from(float64(node)), span.to(float64(node))
				if i%4 == 3 {
					continue
				}
				if step := math.Abs(float64(now[i]) - float64(previous[i])); step > math.Abs(to-from)/float64(span.end-span.start)+1 {
					t.Fatalf("minute %d moved level %d by %g", minute, node, step)
				}
				if minute == span.end && float64(now[i]) != to {
					t.Fatalf("at the key at minute %d, level %d is %d, want %g", minute, node, now[i], to)
				}
			}
			previous = now
		}
	}
}

func TestWeatherAndFadesMixAsTheRuntimeDoes(t *testing.T) {
	s, nodes, draw := previewDay(t), previewNodes().Pix, previewed(t, nil)
	for name, c := range map[string]struct {
		got  []uint8
		want func(v float64) float64
	}{
		"some fog":              {draw(s.Day(320, []float64{0.25}, render.Standard)), func(v float64) float64 { return 0.75*v + 0.25*153 }},
		"fog needs tables":      {draw(s.Day(320, []float64{0.25}, render.Curves)), func(v float64) float64 { return 0.75*v + 0.25*153 }},
		"normalised, and after": {draw(s.Day(1320, []float64{1, 3}, render.Mobile)), func(v float64) float64 { return 0.25*153 + 0.75*(255-v)/3 }},
		"a fade of curves":      {draw(s.Fade("noon", "night", 0.1, render.Curves)), func(v float64) float64 { return 0.9*v + 0.1*(255-v) }},
	} {
		for i, node := range nodes {
			if want := c.want(float64(node)); i%4 != 3 && math.Abs(float64(c.got[i])-want) > 1 {
				t.Fatalf("%s: level %d is %d, want %g", name, node, c.got[i], want)
			}
		}
	}
}

func TestAMaskOfZeroReturnsTheOriginalBytes(t *testing.T) {
	draw := previewed(t, image.NewGray(image.Rect(0, 0, 5, 7)))
	if !bytes.Equal(draw(previewDay(t).Day(0, []float64{0.5}, render.Standard)), previewNodes().Pix) {
		t.Error("a level changed")
	}
}

func TestPlayingTheDayReusesItsTextures(t *testing.T) {
	s := previewDay(t)
	earlier, _ := s.Day(1400, []float64{0.2}, render.Standard)
	later, _ := s.Day(10, []float64{0.7}, render.Standard)
	for i, side := range earlier.Sides {
		if other := later.Sides[i]; side.Depth != other.Depth || side.Tables[0].Texels != other.Tables[0].Texels || side.Tables[1].Texels != other.Tables[1].Texels {
			t.Errorf("side %d was made again", i)
		}
	}
	s.Export.Format = "png16"
	if deep, _ := s.Day(10, nil, render.Standard); deep.Sides[0].Tables[0].Texels == later.Sides[0].Tables[0].Texels {
		t.Error("a 16-bit export shares 8-bit texels")
	}
}

func TestAPreviewOfNothingIsAnError(t *testing.T) {
	s := previewDay(t)
	if _, err := s.Grade("dusk", render.Standard); err == nil {
		t.Error("an unknown look gave a grade")
	}
	s.Document.Timeline = project.Timeline{}
	if _, err := s.Day(0, nil, render.Standard); err == nil {
		t.Error("an empty timeline gave a grade")
	}
}
