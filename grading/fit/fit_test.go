package fit

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"looksmith/grading"
	"looksmith/grading/texture"
)

func TestKeysFollowAKnownCurveWithFewKeys(t *testing.T) {
	for name, f := range map[string]func(float64) float64{
		"gamma":  func(x float64) float64 { return math.Pow(x, 2.2) },
		"wave":   func(x float64) float64 { return 0.5 - math.Cos(3*math.Pi*x)/2 },
		"levels": func(x float64) float64 { return grading.Clamp(1.5*x - 0.2) },
	} {
		samples := make([]float64, 256)
		for i := range samples {
			samples[i] = f(float64(i) / 255)
		}
		curve, reported := Keys(samples, Level)
		var worst float64
		for i, want := range samples {
			worst = max(worst, math.Abs(curve.Compile()(float64(i)/255)-want))
		}
		if worst > Level || math.Abs(worst-reported) > 1e-12 || len(curve) > 20 {
			t.Errorf("%s: %d keys, off by %.2f levels, reported %.2f", name, len(curve), worst/Level, reported/Level)
		}
	}
}

func TestStopsStayWithinToleranceOfAnyColours(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var colors []grading.RGB
		for range rapid.IntRange(1, 12).Draw(t, "runs") {
			start, slope := rapid.IntRange(0, 255).Draw(t, "start"), rapid.IntRange(-2, 2).Draw(t, "slope")
			for i := range rapid.IntRange(1, 20).Draw(t, "length") {
				colors = append(colors, grading.RGB{R: float64(start+slope*i) / 255, G: 0.5}.Clamp())
			}
		}
		at := grading.Gradient{Stops: Stops(colors, Level)}.Compile()
		for i, want := range colors {
			if got, _ := at(float64(i) / float64(max(len(colors)-1, 1))); got.Distance(want) > Level+1e-6 {
				t.Fatalf("sample %d: got %v, want %v", i, got, want)
			}
		}
	})
}

func TestLineKeepsToItsNumberOfStops(t *testing.T) {
	colors := make([]grading.RGB, 300)
	for i := range colors {
		colors[i] = grading.RGB{R: float64(i) / 299, G: float64(i*37%11) / 100}
	}
	g := Line(colors, 6)
	if c, _ := g.Compile()(0.5); len(g.Stops) > 6 || math.Abs(c.R-0.5) > 0.01 {
		t.Errorf("%d stops, middle %v", len(g.Stops), c)
	}
}

func TestShapeFollowsAnUprightEnd(t *testing.T) {
	at := grading.Gradient{Stops: Shape(func(x float64) grading.RGB { return grading.Grey(math.Sqrt(x)) }, 0, 1, Level/2)}.Compile()
	for i := range 10001 {
		x := float64(i) / 10000
		if c, _ := at(x); math.Abs(c.R-math.Sqrt(x)) > Level/2 {
			t.Fatalf("at %v: got %v", x, c.R)
		}
	}
}

func TestABakedRampComesBackWithItsRibbonsAndFewStops(t *testing.T) {
	red, blue, white := grading.RGB{R: 1}, grading.RGB{B: 0.8}, grading.Grey(1)
	toon := grading.Gradient{Stops: grading.Stops{{Color: blue, Mode: grading.StopStep}, {At: 0.3, Color: red, Mode: grading.StopStep}, {At: 0.7, Color: white}}}
	fading := grading.NewGradient(red, white, blue)
	fading.Alpha = grading.Stops{{Opacity: 1}, {At: 1}}
	for _, mix := range []bool{false, true} {
		source := grading.NewRamp("", grading.NewRibbon("", toon), grading.NewRibbon("", fading), grading.NewRibbon("", grading.NewGradient(blue, red)))
		source.Mix, source.RowHeight = mix, 8
		baked := texture.FromRamp(source, texture.Bits8)
		picture := Bands(baked, Level)
		ramp, reported := picture.Ramp()
		if !picture.LooksLikeRamp() || len(ramp.Ribbons) != 3 || ramp.Mix != mix || ramp.RowHeight != 8 {
			t.Fatalf("mix %v: got %d ribbons of %d rows, mix %v", mix, len(ramp.Ribbons), ramp.RowHeight, ramp.Mix)
		}
		for i, most := range []int{3, 5, 2} {
			if n := len(ramp.Ribbons[i].Gradient.Stops); n > most {
				t.Errorf("mix %v: ribbon %d has %d stops", mix, i, n)
			}
		}
		var worst float64
		for i, v := range texture.FromRamp(ramp, texture.Bits16).Pix {
			worst = max(worst, math.Abs(float64(v)-float64(baked.Pix[i]))/65535)
		}
		if worst > 1.5*Level || math.Abs(worst-reported) > 0.01*Level {
			t.Errorf("mix %v: off by %.2f levels, reported %.2f", mix, worst/Level, reported/Level)
		}
	}
}
