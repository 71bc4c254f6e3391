package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"looksmith/grading"
	"looksmith/grading/gradingtest"
	"looksmith/grading/render"
	"looksmith/grading/render/rendertest"
)

func TestFromFullSizeUpACutShowsWholePixels(t *testing.T) {
	picture := rendertest.Noise(gradingtest.Seeded(1), 40, 30, true)
	for _, v := range []render.View{{Scale: 1, X: 5, Y: -4}, {Scale: 3, X: -20, Y: 11}, {Scale: 2.37, X: -7.3, Y: -0.6}} {
		v.Width, v.Height = 64, 48
		cut := render.NewPlate(picture, nil, nil).Cut(v, render.Maps{})
		img := draw(render.Frame{Cut: cut})
		for i := range 64 * 48 {
			at := image.Pt(i%64, i/64)
			from := image.Pt(int(math.Floor((float64(at.X)+0.5-v.X)/v.Scale)), int(math.Floor((float64(at.Y)+0.5-v.Y)/v.Scale)))
			if at.In(cut.Bounds) != from.In(picture.Rect) || img.RGBAAt(at.X-cut.Bounds.Min.X, at.Y-cut.Bounds.Min.Y) != color.RGBA(picture.NRGBAAt(from.X, from.Y)) {
				t.Fatalf("%+v: %v does not show pixel %v", v, at, from)
			}
		}
	}
}

func TestShrinkingAveragesFineDetailAndKeepsPlaces(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 256, 128))
	for i := range 256 * 128 {
		picture.SetNRGBA(i%256, i/256, color.NRGBA{uint8(i % 256), uint8(i / 256), uint8((i + i/256) % 2 * 200), 255})
	}
	plate := render.NewPlate(picture, nil, nil)
	for _, width := range []int{128, 100, 46, 20} {
		img, step := draw(render.Frame{Cut: plate.Cut(plate.Fit(width, width/2), render.Maps{})}), 256/float64(width)
		for i := range width * width / 2 {
			x, y := i%width, i/width
			want := grading.RGB{R: (float64(x)+0.5)*step - 0.5, G: (float64(y)+0.5)*step - 0.5, B: 100}
			if c := img.RGBAAt(x, y); want.Distance(grading.RGB{R: float64(c.R), G: float64(c.G), B: float64(c.B)}) > 2 {
				t.Fatalf("at width %d, (%d, %d) is %v, want %v", width, x, y, c, want)
			}
		}
	}
}

func TestASixteenBitShadowDoesNotBandWhenLifted(t *testing.T) {
	picture := image.NewNRGBA64(image.Rect(0, 0, 1024, 4))
	for i := range 1024 * 4 {
		picture.SetNRGBA64(i%1024, i/1024, color.NRGBA64{R: uint16(i % 1024 * 2), A: 65535}) // 8 levels of 255
	}
	plate := render.NewPlate(picture, nil, nil)
	lift := rendertest.Single(func(c grading.RGB) grading.RGB { return c.Scale(31) })
	if levels := slices.Compact(channel(draw(render.Frame{Cut: plate.Cut(plate.Fit(256, 1), render.Maps{}), Grade: lift}), 0)); len(levels) < 240 {
		t.Errorf("only %d levels are left", len(levels))
	}
}

func TestMapsAreStretchedThenAdjusted(t *testing.T) {
	plate := render.NewPlate(greys(0, 0, 0, 0), greys(0, 204), greys(0, 204)) // stretched: 0, 0.2, 0.6, 0.8
	for _, c := range []struct {
		maps        render.Maps
		depth, mask []float64
	}{
		{render.Maps{}, []float64{0, 0.2, 0.6, 0.8}, nil},
		{render.Maps{Near: 0.1, Far: 0.5, MaskStrength: 0.5}, []float64{0, 0.25, 1, 1}, []float64{0.5, 0.6, 0.8, 0.9}},
		{render.Maps{DepthInvert: true, Far: 0.8, MaskInvert: true, MaskStrength: 1}, []float64{1, 1, 0.5, 0.25}, []float64{1, 0.8, 0.4, 0.2}},
		{render.Maps{Near: 0.5, Far: 0.5}, []float64{0, 0, 1, 1}, nil},
	} {
		near := func(got uint16, want float64) bool { return math.Abs(float64(got)-want*65535) <= 1 }
		if cut := plate.Cut(plate.Fit(4, 1), c.maps); !slices.EqualFunc(cut.Depth, c.depth, near) || !slices.EqualFunc(cut.Mask, c.mask, near) {
			t.Errorf("%+v: depth %v, mask %v", c.maps, cut.Depth, cut.Mask)
		}
	}
}

func TestACutIsKeptWhileItsViewIs(t *testing.T) {
	plate := render.NewPlate(rendertest.Waves(64, 64), nil, greys(9))
	first := plate.Cut(plate.Fit(40, 40), render.Maps{})
	plate.Cut(plate.Fit(8, 8), render.Maps{})
	if plate.Cut(plate.Fit(40, 40), render.Maps{}) != first {
		t.Error("a thumbnail pushed the viewer's cut out")
	}
	if masked := plate.Cut(plate.Fit(40, 40), render.Maps{MaskStrength: 1}); masked.Mask == nil || &masked.Pix[0] != &first.Pix[0] {
		t.Error("a change of mask must keep the colours, and only them")
	}
}

func TestViewsThatShowNothingDrawNothing(t *testing.T) {
	plate := render.NewPlate(rendertest.Waves(8, 8), nil, nil)
	for _, v := range []render.View{{}, plate.Fit(0, 10), {Width: 9, Height: 9, Scale: 1, X: 1e12}, {Width: 9, Height: 9, Scale: 1e-9}, {Width: 9, Height: 9, Scale: math.NaN()}} {
		if img := draw(render.Frame{Cut: plate.Cut(v, render.Maps{})}); !img.Rect.Empty() {
			t.Errorf("%+v drew %v", v, img.Rect)
		}
	}
}

func TestAPartOfAnImageIsAPicture(t *testing.T) {
	if got := channel(draw(render.Frame{Cut: whole(greys(1, 2, 3, 4).SubImage(image.Rect(1, 0, 3, 1)), nil, nil)}), 0); !bytes.Equal(got, []uint8{2, 3}) {
		t.Errorf("got %v", got)
	}
}

func BenchmarkPan4K(b *testing.B) {
	plate := render.NewPlate(rendertest.Waves(3840, 2160), nil, nil)
	for name, scale := range map[string]float64{"40%": 0.4, "100%": 1, "400%": 4} {
		b.Run(name, func(b *testing.B) {
			for x := 0.0; b.Loop(); x++ {
				plate.Cut(render.View{Width: 1280, Height: 720, Scale: scale, X: -math.Mod(x, 200)}, render.Maps{})
			}
		})
	}
}
