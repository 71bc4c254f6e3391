package layer_test

import (
	"math"
	"testing"

	"looksmith/grading"
	"looksmith/grading/gradingtest"
	"looksmith/grading/layer"
)

func compile(t *testing.T, layers ...layer.Layer) layer.Stack {
	t.Helper()
	s, err := layer.Compile(layers, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func parse(t *testing.T, text string) layer.Layer {
	t.Helper()
	l, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

var probes = grading.NewTable(6, grading.Identity).Nodes

func TestOnlyEffectsChangeThePictureAtTheirDefaults(t *testing.T) {
	effects := map[string]bool{"photo-filter": true, "gradient-map": true, "black-white": true, "invert": true, "posterize": true, "threshold": true}
	for _, kind := range layer.Types {
		s, changed := compile(t, kind.New()), 0.0
		for _, c := range probes {
			changed = max(changed, s.Apply(c).Distance(c))
			// The stack leaves an untouched layer out, so the picture must not jump at the first touch.
			if got := layer.Unclamped(kind.New())(c); !effects[kind.Name] && got.Distance(c) > 1e-12 {
				t.Fatalf("%s turns %v into %v", kind.Name, c, got)
			}
		}
		if (changed > 0) != effects[kind.Name] {
			t.Errorf("%s changes a colour by %g", kind.Name, changed)
		}
	}
}

// atTheEnds pushes about half of the numbers, wheels and colours to an end of their range.
func atTheEnds(r gradingtest.Random, l layer.Layer) layer.Layer {
	for _, p := range l.Type.Params {
		end := func(float64) float64 { return []float64{p.Min, p.Max}[r.IntN(2)] }
		switch {
		case r.IntN(2) == 0:
		case p.Kind == layer.KindNumber:
			l = l.With(p.Name, layer.Value{Number: end(0)})
		case p.Kind == layer.KindWheel:
			l = l.With(p.Name, layer.Value{Color: grading.RGB{}.Map(end)})
		case p.Kind == layer.KindColor:
			l = l.With(p.Name, layer.Value{Color: r.Color().Map(math.Round).Scale([]float64{1, 1e9, -1e9}[r.IntN(3)])})
		}
	}
	return l
}

func TestNoSettingInRangeGivesNaNOrInfinity(t *testing.T) {
	r := gradingtest.Seeded(1)
	for _, kind := range layer.Types {
		for range 300 {
			l := atTheEnds(r, r.Layer(kind))
			f := layer.Unclamped(l) // the stack's clamp would hide a NaN
			for _, c := range append(probes, r.Color(), r.Color(), grading.RGB{R: 5e-324}, grading.RGB{R: 1, B: 1e-17}) {
				if sum := f(c).Dot(grading.Grey(1)); math.IsNaN(sum) || math.IsInf(sum, 0) {
					t.Fatalf("%v becomes %v under %s", c, f(c), l.JSON())
				}
			}
		}
	}
}

func TestPerChannelLayersKeepChannelsApart(t *testing.T) {
	r := gradingtest.Seeded(2)
	for _, kind := range layer.Types {
		for range 20 {
			s, c := compile(t, r.Layer(kind)), r.Color()
			apart := grading.RGB{R: s.Apply(grading.Grey(c.R)).R, G: s.Apply(grading.Grey(c.G)).G, B: s.Apply(grading.Grey(c.B)).B}
			if len(s.Steps()) > 0 && s.Steps()[0].PerChannel && s.Apply(c) != apart {
				t.Fatalf("%s mixes its channels", kind.Name)
			}
		}
	}
	for _, text := range []string{`{"type": "exposure", "stops": 1}`, `{"type": "white-balance", "tint": 9}`} {
		if left := compile(t, parse(t, text)).CurveForm().LeftOut; len(left) > 0 {
			t.Errorf("a curves texture cannot hold %v", left)
		}
	}
}

func TestLayersSurviveJSONAndTheirDigestFollowsTheirContent(t *testing.T) {
	r, seen := gradingtest.Seeded(3), map[layer.Digest]string{}
	for _, kind := range layer.Types {
		for range 10 {
			l := r.Layer(kind)
			back := parse(t, string(l.JSON()))
			if back.JSON() != l.JSON() {
				t.Fatalf("%s came back as %s", l.JSON(), back.JSON())
			}
			for i, step := range compile(t, l).Steps() {
				if twin, c := compile(t, back).Steps()[i], r.Color(); twin.Digest != step.Digest || twin.Apply(c) != step.Apply(c) {
					t.Fatalf("%s grades differently after JSON", l.JSON())
				}
			}
			for _, p := range kind.Params { // changing any one setting changes the digest
				changed := l.With(p.Name, r.Layer(kind).Value(p.Name))
				for _, step := range compile(t, changed).Steps() {
					if other, ok := seen[step.Digest]; ok && other != string(changed.JSON()) {
						t.Fatalf("%s and %s share a digest", other, changed.JSON())
					}
					seen[step.Digest] = string(changed.JSON())
				}
			}
		}
	}
}

func TestStrengthMixesAfterTheClampExceptInSaturation(t *testing.T) {
	for text, want := range map[string]grading.RGB{
		`{"type": "channel-mixer", "redOffset": 1, "strength": 0.5}`: {R: 0.9, G: 0.4, B: 0.2},
		`{"type": "invert", "enabled": false}`:                       {R: 0.8, G: 0.4, B: 0.2},
		// The luma is 0.4706 and the amount in effect is 1.5 + 0.5.
		`{"type": "saturation", "amount": 3, "strength": 0.5}`: {R: 1, G: 0.3294, B: 0},
	} {
		if got := compile(t, parse(t, text)).Apply(grading.RGB{R: 0.8, G: 0.4, B: 0.2}); got.Distance(want) > 1e-12 {
			t.Errorf("%s gives %v, want %v", text, got, want)
		}
	}
}
