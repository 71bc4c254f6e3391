package format

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"looksmith/grading"
	"looksmith/grading/picture"
	"looksmith/grading/texture"
)

// film is a grade that treats each channel differently and mixes them.
func film(c grading.RGB) grading.RGB {
	c = c.Saturate(0.8, grading.Rec709)
	return grading.RGB{R: math.Pow(c.R, 0.8), G: 0.05 + 0.9*c.G, B: c.B * c.B}
}

func invert(c grading.RGB) grading.RGB { return c.Map(func(v float64) float64 { return 1 - v }) }

func png(t *testing.T, texels *texture.Texture) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := picture.Encode(&out, texels.Image(), ".png", nil); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func laidOut(t *testing.T, size int, f grading.Func, layout texture.Layout) *texture.Texture {
	t.Helper()
	texels, err := texture.FromTable(grading.NewTable(size, f), layout, texture.Bits8)
	if err != nil {
		t.Fatal(err)
	}
	return texels
}

func TestALayoutIsInferredRightlyOrAskedFor(t *testing.T) {
	luma := func(c grading.RGB) float64 { return c.Dot(grading.Rec709) }
	ordinary := map[string]grading.Func{
		"neutral": grading.Identity, "film": film, "negative": invert,
		"grey":     func(c grading.RGB) grading.RGB { return grading.Grey(luma(c)) },
		"night":    func(c grading.RGB) grading.RGB { return grading.RGB{R: 0.1 * c.R, G: 0.15 * c.G, B: 0.3 * c.B} },
		"vivid":    func(c grading.RGB) grading.RGB { return c.Saturate(2.5, grading.Rec709) },
		"opposite": func(c grading.RGB) grading.RGB { return c.Saturate(-1, grading.Rec709) },
		"swapped":  func(c grading.RGB) grading.RGB { return grading.RGB{R: c.G, G: c.B, B: c.R} },
	}
	strange := map[string]grading.Func{
		"posterise":     func(c grading.RGB) grading.RGB { return c.Map(func(v float64) float64 { return math.Round(3*v) / 3 }) },
		"solarise":      func(c grading.RGB) grading.RGB { return c.Map(func(v float64) float64 { return 1 - math.Abs(2*v-1) }) },
		"grey negative": func(c grading.RGB) grading.RGB { return grading.Grey(1 - luma(c)) },
		"green filter":  func(c grading.RGB) grading.RGB { return grading.Grey(c.G) },
		"red filter":    func(c grading.RGB) grading.RGB { return grading.Grey(c.R) },
		"blue filter":   func(c grading.RGB) grading.RGB { return grading.Grey(c.B) },
		"no red":        func(c grading.RGB) grading.RGB { return grading.RGB{G: c.G, B: c.B} },
		"infrared":      func(c grading.RGB) grading.RGB { return grading.Grey(c.Dot(grading.RGB{R: -0.7, G: 2, B: -0.3})) },
		"threshold":     func(c grading.RGB) grading.RGB { return grading.Grey(math.Round(luma(c))) },
		"thermal": func(c grading.RGB) grading.RGB {
			l := luma(c)
			return grading.RGB{R: 4*l - 2, G: 2 - math.Abs(4*l-2), B: 2 - 4*l}
		},
	}
	for _, layout := range texture.Layouts {
		for _, size := range []int{9, 16, 36} {
			for _, looks := range []map[string]grading.Func{ordinary, strange} {
				for name, look := range looks {
					texels := laidOut(t, size, look, layout)
					c, err := Read(png(t, texels), "a.png", "")
					var unclear *LayoutError
					// From one channel alone, a table's image can be a plain gradient.
					if errors.As(err, &unclear) && ordinary[name] == nil || strings.HasSuffix(name, "filter") && len(c.Ramp.Ribbons) == 1 {
						continue
					}
					// Where a look ignores an axis, another layout can be the same table.
					if truth, _ := texels.Table(layout); err != nil || len(c.Tables) != 1 || !slices.Equal(c.Tables[0].Cube.Nodes, truth.Nodes) {
						t.Errorf("%s at %d as %s: got %q, %v", name, size, layout, c.Layout, err)
					}
				}
			}
		}
	}
}

func TestAnAtlasGivesItsTablesFromTheTop(t *testing.T) {
	for layout, want := range map[texture.Layout]Layout{texture.StripUp: AtlasUp, texture.StripDown: AtlasDown} {
		atlas, looks := texture.New(64, 64, texture.Bits8), []grading.Func{film, invert, grading.Identity, film}
		for i := range 8 { // eight tables of 8 are the size of one Hald of 16
			copy(atlas.Pix[i*4*64*8:], laidOut(t, 8, looks[i%4], layout).Pix)
		}
		c := mustRead(t, png(t, atlas), "a.png")
		if c.Layout != want || len(c.Tables) != 8 {
			t.Fatalf("got %d tables as %s, want %s", len(c.Tables), c.Layout, want)
		}
		for i, table := range c.Tables {
			near(t, string(want), table.Apply(grading.RGB{G: 1}), looks[i%4](grading.RGB{G: 1}), level)
		}
	}
}

func TestAVerticalStripMayBeUpsideDown(t *testing.T) {
	flipped := laidOut(t, 16, func(c grading.RGB) grading.RGB { return film(grading.RGB{R: c.R, G: 1 - c.G, B: 1 - c.B}) }, texture.StripVertical)
	c := mustRead(t, png(t, flipped), "a.png")
	near(t, string(c.Layout), c.Tables[0].Apply(grading.RGB{G: 1}), film(grading.RGB{G: 1}), level)
}

func TestCurvesTexturesAreToldFromRamps(t *testing.T) {
	if c := mustRead(t, png(t, texture.FromCurves(film, texture.GreyRows, texture.Bits8)), "a.png"); c.Layout != CurveRows {
		t.Errorf("grey rows: got %s", c.Layout)
	}
	colored := png(t, texture.FromCurves(film, texture.ColorRows, texture.Bits8))
	var unclear *LayoutError
	if _, err := Read(colored, "a.png", ""); !errors.As(err, &unclear) || !strings.Contains(err.Error(), "--from curves or ramp") {
		t.Errorf("coloured rows: got %v", err)
	}
	table, err := ReadTable(colored, "a.png", "")
	if err != nil {
		t.Fatal(err)
	}
	near(t, "where only a table will do", table.Apply(grading.Grey(0.4)), film(grading.Grey(0.4)), level)
}

func TestRampsAsLargeAsTablesAreStillRamps(t *testing.T) {
	for _, count := range []int{4, 8} { // the size of Unreal's table, and of an atlas of two
		for _, mode := range []grading.StopMode{grading.StopLinear, grading.StopStep} {
			ramp := grading.NewRamp("")
			for i := range count {
				green := float64(i) / float64(count)
				stops := grading.Stops{{Color: grading.RGB{G: green}, Mode: mode}, {At: 0.5, Color: grading.RGB{R: 1, G: green, B: 1}}}
				ramp.Ribbons = append(ramp.Ribbons, grading.NewRibbon("", grading.Gradient{Stops: stops}))
			}
			data := png(t, texture.FromRamp(ramp, texture.Bits8))
			if c := mustRead(t, data, "a.png"); len(c.Ramp.Ribbons) != count {
				t.Errorf("%d ribbons in mode %d: got %s", count, mode, c.Layout)
			}
			if _, err := ReadTable(data, "a.png", ""); err == nil || !strings.Contains(err.Error(), "--from") {
				t.Errorf("as a table: got %v", err)
			}
		}
	}
}

func TestWritingKeepsTheSizeWhereItCanAndSaysWhatWasLost(t *testing.T) {
	plain := &grading.LUT{Cube: grading.NewTable(17, film)}
	shaped := mustRead(t, sample(t, "shaper.cube"), "a.cube").Tables[0]
	bright := &grading.LUT{Cube: grading.NewTable(2, func(c grading.RGB) grading.RGB { return c.Scale(1.5) })}
	for _, test := range []struct {
		source  *grading.LUT
		name    string
		options Options
		size    int
		note    string
	}{
		{plain, "a.cube", Options{}, 17, ""},
		{plain, "a.3dl", Options{}, 17, ""},
		{plain, "a.tga", Options{}, 17, ""},
		{plain, "a.png", Options{Layout: "hald"}, 25, "Resampled to 25"},
		{plain, "a.3dl", Options{Size: 3}, 3, "ffmpeg"},
		{shaped, "a.cube", Options{}, 2, "inputs outside 0 to 1"},
		{bright, "a.cube", Options{}, 2, ""},
		{bright, "a.png", Options{}, 2, "7 of 8 colours were clipped to 0 to 1; their values ran from 0 to 1.5"},
	} {
		data, notes, err := Write(test.source, test.name, test.options)
		if err != nil {
			t.Fatal(err)
		}
		back, err := ReadTable(data, test.name, string(test.options.Layout))
		if err != nil || back.Cube.Size != test.size || back.Shaper != nil {
			t.Fatalf("%s %v: got %v, %v", test.name, test.options, back, err)
		}
		for _, corner := range grading.NewTable(2, grading.Identity).Nodes {
			near(t, test.name, back.Apply(corner).Clamp(), test.source.Apply(corner).Clamp(), level/2)
		}
		if said := slices.ContainsFunc(notes, func(n Note) bool { return strings.Contains(n.String(), test.note) }); said != (test.note != "") {
			t.Errorf("%s %v: notes %v, want %q", test.name, test.options, notes, test.note)
		}
	}
}
