package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"looksmith/grading"
	"looksmith/grading/gradingtest"
	"looksmith/grading/render"
	"looksmith/grading/render/rendertest"
	"looksmith/grading/texture"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func whole(picture, depth, mask image.Image) *render.Cut {
	p := render.NewPlate(picture, depth, mask)
	return p.Cut(p.Fit(p.Size().X, p.Size().Y), render.Maps{MaskStrength: 1})
}

func draw(f render.Frame) *image.RGBA { return must(new(render.CPU).Picture(f)) }

// greys is one row of opaque levels.
func greys(levels ...uint8) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, len(levels), 1))
	for x, v := range levels {
		img.SetNRGBA(x, 0, color.NRGBA{v, v, v, 255})
	}
	return img
}

func channel(img *image.RGBA, c int) (levels []uint8) {
	for i := c; i < len(img.Pix); i += 4 {
		levels = append(levels, img.Pix[i])
	}
	return levels
}

func invert(c grading.RGB) grading.RGB { return grading.Grey(1).Add(c.Scale(-1)) }

func curveSet(f grading.Func, saturation float64) render.CurveSet {
	return render.CurveSet{Texels: texture.FromCurves(f, texture.GreyRows, texture.Bits8), Saturation: saturation, Weights: grading.Rec709}
}

func TestNeutralGradesKeepEveryLevel(t *testing.T) {
	picture := rendertest.Noise(gradingtest.Seeded(1), 300, 200, true)
	for name, g := range map[string]render.Grade{
		"zero":   {},
		"curves": {Lookup: render.Curves, Sides: []render.Side{{Weight: 1, Curves: curveSet(grading.Identity, 1)}}},
	} {
		if !bytes.Equal(draw(render.Frame{Cut: whole(picture, nil, nil), Grade: g}).Pix, picture.Pix) {
			t.Errorf("%s: a level changed", name)
		}
	}
}

func TestEveryLayoutIsReadTheRightWayUp(t *testing.T) {
	picture := rendertest.Noise(gradingtest.Seeded(2), 50, 20, true)
	want := bytes.Clone(picture.Pix)
	for i := 0; i < len(want); i += 4 {
		want[i], want[i+1], want[i+2] = want[i+1], 255-want[i+2], want[i]
	}
	for _, layout := range texture.Layouts {
		table := rendertest.Table(func(c grading.RGB) grading.RGB { return grading.RGB{R: c.G, G: 1 - c.B, B: c.R} }, 16, layout, texture.Bits8)
		g := render.Grade{Layout: layout, Sides: []render.Side{{Weight: 1, Tables: []render.Table{{Texels: table, Weight: 1}}}}}
		if !bytes.Equal(draw(render.Frame{Cut: whole(picture, nil, nil), Grade: g}).Pix, want) {
			t.Errorf("%s gives other colours", layout)
		}
	}
}

func TestTheMobileLookupStepsInBlueAlone(t *testing.T) {
	g := rendertest.Single(grading.Identity)
	g.Lookup = render.Mobile
	for level := range 256 {
		got := draw(render.Frame{Cut: whole(greys(uint8(level)), nil, nil), Grade: g}).Pix
		if want := math.Round(math.Round(float64(level)*31/255) * 255 / 31); float64(got[2]) != want || math.Abs(float64(got[0])-float64(level)) > 1 {
			t.Fatalf("level %d gave %v, want blue %g", level, got, want)
		}
	}
}

func TestSaturationFollowsTheCurves(t *testing.T) {
	picture := &image.NRGBA{Pix: []uint8{55, 155, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	g := render.Grade{Lookup: render.Curves, Sides: []render.Side{{Weight: 1, Curves: curveSet(invert, 0.5)}}}
	// Inverted, it is (200, 100, 0), whose luminance is 114.04.
	if got := draw(render.Frame{Cut: whole(picture, nil, nil), Grade: g}).Pix; !bytes.Equal(got, []uint8{157, 107, 57, 255}) {
		t.Errorf("got %v", got)
	}
}

func TestDepthThenMask(t *testing.T) {
	picture, depth, mask := greys(55, 55, 55, 55, 55), greys(0, 51, 255, 0, 255), greys(255, 255, 255, 0, 51)
	g := rendertest.Single(invert)
	g.Sides[0].Depth.Curve = texture.FromDepthCurve(grading.IdentityCurve(), texture.Bits8)
	check := func(name string, depth image.Image, want ...uint8) {
		if got := channel(draw(render.Frame{Cut: whole(picture, depth, mask), Grade: g}), 0); !bytes.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
	check("fade", depth, 200, 171, 55, 55, 55)
	g.Sides[0].Depth.Far = curveSet(func(grading.RGB) grading.RGB { return grading.Grey(1) }, 1)
	check("far curves", depth, 200, 211, 255, 55, 95)
	check("no depth map", nil, 200, 200, 200, 55, 84)
}

func TestDitherSpreadsALevelWithoutShiftingIt(t *testing.T) {
	picture := image.NewGray16(image.Rect(0, 0, 200, 200))
	for i := range 200 * 200 {
		picture.SetGray16(i%200, i/200, color.Gray16{100*257 + 64}) // a quarter above level 100
	}
	sum := 0.0
	for _, v := range channel(draw(render.Frame{Cut: whole(picture, nil, nil), Grade: render.Grade{Dither: true}}), 1) {
		sum += float64(v)
	}
	if mean := sum / (200 * 200); math.Abs(mean-100.25) > 0.02 {
		t.Errorf("the mean is %g", mean)
	}
}

func TestWipeAndOverlays(t *testing.T) {
	plate := render.NewPlate(greys(0, 0, 100, 255), greys(1, 2, 3, 4), greys(255, 255, 0, 255))
	cut := plate.Cut(render.View{Width: 20, Height: 1, Scale: 1, X: 10}, render.Maps{MaskStrength: 1})
	for overlay, blues := range map[render.Overlay][]uint8{
		0: {0, 255, 100, 0}, render.ShowClipping: {0, 51, 100, 255}, render.ShowMask: {0, 255, 101, 0}, render.ShowDepth: {0, 2, 3, 4},
	} {
		if got := channel(draw(render.Frame{Cut: cut, Grade: rendertest.Single(invert), Wipe: 11, Overlay: overlay}), 2); !bytes.Equal(got, blues) {
			t.Errorf("overlay %03b: got %v, want %v", overlay, got, blues)
		}
	}
}

func TestTransparencyShowsACheckerboard(t *testing.T) {
	img := draw(render.Frame{Cut: whole(image.NewNRGBA(image.Rect(0, 0, 16, 16)), nil, nil)})
	if !img.Opaque() || img.At(0, 0) == img.At(8, 0) || img.At(0, 0) != img.At(8, 8) {
		t.Errorf("the squares are %v, %v and %v", img.At(0, 0), img.At(8, 0), img.At(8, 8))
	}
}

func TestOneRendererFollowsAChangingGrade(t *testing.T) {
	cpu, f := new(render.CPU), render.Frame{Cut: whole(greys(55), nil, nil), Grade: rendertest.Single(invert)}
	f.Into = must(cpu.Picture(f))
	f.Grade = rendertest.Single(grading.Identity)
	if again := must(cpu.Picture(f)); again != f.Into || again.Pix[0] != 55 {
		t.Errorf("got %v, in the spare image: %t", again.Pix, again == f.Into)
	}
}

func TestTablesOfTheWrongShapeAreRefused(t *testing.T) {
	g := rendertest.Single(invert)
	g.Layout = texture.Hald
	if _, err := new(render.CPU).Picture(render.Frame{Cut: whole(greys(0), nil, nil), Grade: g}); err == nil {
		t.Error("a strip was read as a Hald image")
	}
}

// The probe reads texels one by one in floats, so this also holds the kernel to the plain formula.
func TestTheProbeReadsWhatIsDrawn(t *testing.T) {
	for seed := range 24 {
		r := gradingtest.Seeded(seed)
		plate, maps := render.NewPlate(rendertest.Noise(r, 19, 7, true), rendertest.Noise(r, 5, 9, true), rendertest.Noise(r, 40, 30, true)), render.Maps{MaskStrength: float64(seed % 2)}
		f := render.Frame{Cut: plate.Cut(plate.Fit(19, 7), maps), Grade: rendertest.Grade(r, render.Lookup(seed%3), 1+r.IntN(2), 1+r.IntN(2), seed%4 == 0)}
		img := draw(f)
		for i := range 19 * 7 {
			before, after, ok := plate.Probe(i%19, i/19, maps, f)
			drawn := grading.RGB{R: float64(img.Pix[4*i]), G: float64(img.Pix[4*i+1]), B: float64(img.Pix[4*i+2])}
			if !ok || math.Round(255*before.G) != float64(f.Cut.Pix[4*i+1]) || after.Scale(255).Distance(drawn) > 1.05 {
				t.Fatalf("seed %d, pixel %d: probed %v, drew %v", seed, i, after.Scale(255), drawn)
			}
		}
		if _, _, ok := plate.Probe(19, 0, maps, f); ok {
			t.Fatal("a pixel outside the picture was read")
		}
	}
}

func TestATableFileKeepsItsShaperDomainAndRange(t *testing.T) {
	twice := grading.NewTable(2, func(c grading.RGB) grading.RGB { return c.Scale(2) })
	for name, c := range map[string]struct {
		lut  grading.LUT
		want []uint8
	}{
		"shaper alone": {grading.LUT{Shaper: []grading.RGB{grading.Grey(1), {}}}, []uint8{255, 204, 153, 0}},
		"domain":       {grading.LUT{Cube: grading.NewTable(2, grading.Identity), CubeDomain: grading.Domain{Max: grading.Grey(3)}}, []uint8{0, 17, 34, 85}},
		"beyond 1":     {grading.LUT{Cube: twice}, []uint8{0, 102, 204, 255}},
	} {
		img := greys(0, 51, 102, 255)
		if err := render.TablePass(&c.lut).Apply(img, nil, nil); err != nil || !bytes.Equal(img.Pix, greys(c.want...).Pix) {
			t.Errorf("%s: got %v, %v", name, img.Pix, err)
		}
	}
}

func BenchmarkApply4K(b *testing.B) {
	pass, original := must(rendertest.Single(rendertest.Look(gradingtest.Seeded(1)).Apply).Compile(false)), rendertest.Waves(3840, 2160)
	img := image.NewNRGBA(original.Rect)
	for b.Loop() {
		b.StopTimer()
		copy(img.Pix, original.Pix)
		b.StartTimer()
		if err := pass.Apply(img, nil, nil); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N)*3840*2160/1e6/b.Elapsed().Seconds(), "Mpx/s")
}

func BenchmarkNewGrade720p(b *testing.B) {
	f := render.Frame{Cut: whole(rendertest.Waves(1280, 720), nil, nil), Grade: rendertest.Single(invert)}
	for b.Loop() {
		f.Into = draw(f)
	}
}
