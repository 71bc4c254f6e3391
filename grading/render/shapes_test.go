package render_test

import (
	"bytes"
	"math"
	"testing"

	"looksmith/grading"
	"looksmith/grading/render"
	"looksmith/grading/render/rendertest"
	"looksmith/grading/texture"
)

func rowOf(r grading.Ramp, v float64) render.Row {
	return render.RowOf(r, texture.FromRamp(r, texture.Bits16), v)
}

func blackToWhite(width int) grading.Ramp {
	r := grading.NewRamp("ramp", grading.NewRibbon("grey", grading.Gradient{}))
	r.Width, r.Encoding = width, grading.EncodingData
	return r
}

func TestARowFollowsItsFilterLookupAndEncoding(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*grading.Ramp)
		want   []uint8
	}{
		"raw":     {func(*grading.Ramp) {}, []uint8{0, 0, 77, 178, 255}}, // the texels' centres are at 1/4 and 3/4
		"centred": {func(r *grading.Ramp) { r.Centred = true }, []uint8{0, 51, 102, 153, 255}},
		"nearest": {func(r *grading.Ramp) { r.Nearest = true }, []uint8{0, 0, 0, 255, 255}},
		// An engine filters light: 0.2, 0.4 and 0.6 show as these.
		"srgb": {func(r *grading.Ramp) { r.Centred, r.Encoding = true, grading.EncodingSRGB }, []uint8{0, 124, 170, 203, 255}},
	} {
		r := blackToWhite(2)
		c.change(&r)
		got := channel(draw(render.Frame{Cut: whole(greys(0, 51, 102, 153, 255), nil, nil), Map: rowOf(r, 0.5)}), 0)
		if worst, _ := rendertest.Apart(got, c.want); worst > 1 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestEachRibbonShowsAsPickedInSRGBAndInLinear(t *testing.T) {
	r := grading.NewRamp("ramp", grading.NewRibbon("a", grading.NewGradient(grading.Grey(0.2))), grading.NewRibbon("b", grading.NewGradient(grading.Grey(0.8))))
	for _, r.Encoding = range []grading.Encoding{grading.EncodingSRGB, grading.EncodingLinear} {
		for i, want := range []uint8{51, 204} {
			if got := draw(render.Frame{Cut: whole(greys(9), nil, nil), Map: rowOf(r, r.V(i))}).Pix[0]; got != want {
				t.Errorf("encoding %d, ribbon %d: got %d, want %d", r.Encoding, i, got, want)
			}
		}
	}
}

func TestTheSphereIsShadedByHalfLambert(t *testing.T) {
	r := blackToWhite(256)
	r.Centred = true
	// At this size the sphere has a radius of 100, and its centre is at (150, 142).
	img := must(new(render.CPU).Shapes(render.Scene{Width: 560, Height: 300, Ramp: rowOf(r, 0.5), Light: render.Direction{X: 3, Y: 4}}))
	for _, at := range [][2]int{{150, 142}, {210, 142}, {150, 72}, {100, 200}} {
		right, up := (float64(at[0])+0.5-150)/100, (142-float64(at[1])-0.5)/100
		if got, want := img.RGBAAt(at[0], at[1]).R, 255*(0.5+0.5*(0.6*right+0.8*up)); math.Abs(float64(got)-want) > 1 {
			t.Errorf("%v is %d, want %g", at, got, want)
		}
	}
	if corner := img.Pix[:4]; !img.Opaque() || corner[0] > 40 || !bytes.Equal(corner[:2], corner[1:3]) {
		t.Errorf("the ground is %v", corner)
	}
}

func TestShapesComeInAnySize(t *testing.T) {
	for _, size := range [][2]int{{0, 0}, {1, 1}, {3, 200}, {200, 2}, {-1, 5}} {
		img, err := new(render.CPU).Shapes(render.Scene{Width: size[0], Height: size[1], Ramp: rowOf(blackToWhite(1), 0)})
		if err != nil || len(img.Pix) != 4*max(size[0], 0)*size[1] {
			t.Errorf("%v: %v", size, err)
		}
	}
}

func TestTheLightFollowsThePointer(t *testing.T) {
	if got := render.LightAt(200, 50, 400, 100); got != (render.Direction{Z: 1}) {
		t.Errorf("at the centre: %v", got)
	}
	if got := render.LightAt(150, 40, 400, 100); got.X >= 0 || got.Y <= 0 || got.Z <= 0 {
		t.Errorf("a little up and left: %v", got)
	}
	if got := render.LightAt(400, 50, 400, 100); got.X <= 0 || got.Z >= 0 {
		t.Errorf("at the right edge: %v", got)
	}
}
