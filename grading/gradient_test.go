package grading_test

import (
	"math"
	"testing"

	"looksmith/grading"
)

type stop = grading.Stop

var white = grading.Grey(1)

func TestStopsShapeTheSpanToTheirRight(t *testing.T) {
	end := stop{At: 1, Color: white, Opacity: 1}
	for name, c := range map[string]struct {
		stops grading.Stops
		want  map[float64]float64
	}{
		"held ends":  {grading.Stops{{At: 0.3}, {At: 0.7, Color: white, Opacity: 1}}, map[float64]float64{0: 0, 0.3: 0, 0.4: 0.25, 0.9: 1}},
		"step":       {grading.Stops{{Mode: grading.StopStep}, end}, map[float64]float64{0.999: 0, 1: 1}},
		"smooth":     {grading.Stops{{Mode: grading.StopSmooth}, end}, map[float64]float64{0.25: 0.15625, 0.5: 0.5}},
		"mid":        {grading.Stops{{Mid: 0.2}, end}, map[float64]float64{0.1: 0.25, 0.2: 0.5, 0.6: 0.75}},
		"smooth mid": {grading.Stops{{Mid: 0.2, Mode: grading.StopSmooth}, end}, map[float64]float64{0.1: 0.15625, 0.2: 0.5}},
		"hard edge":  {grading.Stops{{}, {At: 0.3}, {At: 0.3, Color: white, Opacity: 1}, end}, map[float64]float64{0.2999: 0, 0.3: 1, 0.3 - 1e-16: 1}},
		"one stop":   {grading.Stops{end}, map[float64]float64{0: 1}},
	} {
		at := grading.Gradient{Stops: c.stops, Alpha: c.stops}.Compile()
		for position, want := range c.want {
			if color, alpha := at(position); color.Distance(grading.Grey(want)) > 1e-12 || math.Abs(alpha-want) > 1e-12 {
				t.Errorf("%s at %v: got %v and %v, want %v", name, position, color, alpha, want)
			}
		}
	}
}

func TestTheBlendSpaceDecidesTheMiddle(t *testing.T) {
	// Half the light is 0.7354 in sRGB. Oklab's half lightness is an eighth of the light.
	for space, want := range map[grading.Space]float64{grading.SpaceSRGB: 0.5, grading.SpaceLinear: 0.735357, grading.SpaceOklab: 0.388573} {
		if got, alpha := (grading.Gradient{Space: space}).Compile()(0.5); got.Distance(grading.Grey(want)) > 1e-6 || alpha != 1 {
			t.Errorf("%s: got %v and %v, want %v", grading.SpaceNames[space], got, alpha, want)
		}
	}
}

func TestColoursOutsideTheRangeClampAfterTheBlend(t *testing.T) {
	at := grading.NewGradient(grading.RGB{R: -1}, grading.RGB{R: 2, G: 4}).Compile()
	if got, _ := at(0.5); got != (grading.RGB{R: 0.5, G: 1}) {
		t.Errorf("got %v", got)
	}
}

func TestOklabGivesThePublishedValuesOfThePrimaries(t *testing.T) {
	for c, want := range map[grading.RGB][3]float64{
		{R: 1}: {0.627955, 0.224863, 0.125846},
		{G: 1}: {0.866440, -0.233888, 0.179498},
		{B: 1}: {0.452014, -0.032457, -0.311528},
		white:  {1, 0, 0},
	} {
		got := grading.SpaceOklab.From(c)
		if got.Distance(grading.RGB{R: want[0], G: want[1], B: want[2]}) > 1e-6 || grading.SpaceOklab.ToSRGB(got).Distance(c) > 1e-5 {
			t.Errorf("%v is %v, want %v", c, got, want)
		}
	}
}

func TestEveryLevelSurvivesLinearLightAndHex(t *testing.T) {
	for level := range 256 {
		c := grading.Grey(float64(level) / 255)
		parsed, err := grading.ParseHex(c.Hex())
		if back := c.Map(grading.ToLinear).Map(grading.FromLinear); back.Distance(c) > 1e-13 || parsed != c || err != nil {
			t.Errorf("level %d came back as %v and %v, %v", level, back, parsed, err)
		}
	}
	if c, _ := grading.ParseHex(" F0a "); c != (grading.RGB{R: 1, B: 2. / 3}) {
		t.Errorf("got %v", c)
	}
	for _, text := range []string{"", "#12345", "#1234567", "red", "#+12345", "#12_345"} {
		if _, err := grading.ParseHex(text); err == nil {
			t.Errorf("%q was read", text)
		}
	}
}

func TestRoundingTakesHalvesUp(t *testing.T) {
	for v, want := range map[float64]int{0.1: 26, 0.3: 77, 0.5: 128, 0.7: 179, 0.9: 230, 0.4999: 127, -1: 0, 2: 255, math.NaN(): 0} {
		if got := grading.Quantise(v, 255); got != want {
			t.Errorf("%v rounds to %d, want %d", v, got, want)
		}
	}
}

func TestALookupIsTrilinearAndFollowsItsDomains(t *testing.T) {
	product := func(c grading.RGB) grading.RGB { return grading.RGB{R: c.R * c.G * c.B, G: 2 * c.B, B: -c.R} } // linear in each channel
	lut := grading.LUT{
		Shaper: []grading.RGB{{}, {R: 1, G: 2, B: 4}}, ShaperDomain: grading.Domain{Min: grading.Grey(-1), Max: white},
		Cube: grading.NewTable(3, product), CubeDomain: grading.Domain{Max: grading.Grey(4)},
	}
	// The shaper sees (0.6, 0.7, 0.8) and gives (0.6, 1.4, 3.2); the cube sees a quarter of that.
	if got := lut.Apply(grading.RGB{R: 0.2, G: 0.4, B: 0.6}); got.Distance(grading.RGB{R: 0.042, G: 1.6, B: -0.15}) > 1e-12 {
		t.Errorf("got %v", got)
	}
}
