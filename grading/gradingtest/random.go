package gradingtest

import (
	"fmt"
	"math/rand/v2"

	"looksmith/grading"
	"looksmith/grading/layer"
)

// Random makes test values from a seed.
type Random struct{ *rand.Rand }

// Seeded returns a generator that gives the same values for the same seed.
func Seeded(seed int) Random { return Random{rand.New(rand.NewPCG(uint64(seed), 1))} }

// Color returns a colour in 0..1.
func (r Random) Color() grading.RGB {
	return grading.RGB{R: r.Float64(), G: r.Float64(), B: r.Float64()}
}

// position often lands on a tenth, so that keys share places and fall exactly on texels.
func (r Random) position() float64 {
	if r.IntN(3) == 0 {
		return float64(r.IntN(11)) / 10
	}
	return r.Float64()
}

// Curve returns a curve with keys of every mode.
func (r Random) Curve() grading.Curve {
	keys := make([]grading.Key, 1+r.IntN(6))
	for i := range keys {
		keys[i] = grading.Key{X: r.position(), Y: r.Float64(), Mode: grading.KeyMode(r.IntN(len(grading.KeyModeNames)))}
		if keys[i].Mode == grading.KeyFree {
			keys[i].In, keys[i].Out = r.NormFloat64(), r.NormFloat64()
		}
	}
	return grading.NewCurve(keys...)
}

// Gradient returns a gradient with stops of every mode.
func (r Random) Gradient() grading.Gradient {
	stop := func() grading.Stop {
		return grading.Stop{At: r.position(), Mode: grading.StopMode(r.IntN(len(grading.StopModeNames))), Mid: 0.1 + 0.8*r.Float64()}
	}
	g := grading.Gradient{Space: grading.Space(r.IntN(len(grading.SpaceNames)))}
	for range 1 + r.IntN(10) {
		s := stop()
		s.Color = r.Color()
		g.Stops = append(g.Stops, s)
	}
	for range r.IntN(4) {
		s := stop()
		s.Opacity = r.Float64()
		g.Alpha = append(g.Alpha, s)
	}
	return g.Copy()
}

// Ramp returns a small ramp with every option chosen at random.
func (r Random) Ramp(name string) grading.Ramp {
	ramp := grading.NewRamp(name)
	for i := range 1 + r.IntN(5) {
		ramp.Ribbons = append(ramp.Ribbons, grading.NewRibbon(fmt.Sprint("ribbon ", i+1), r.Gradient()))
	}
	ramp.Width, ramp.RowHeight = 1+10*(1+r.IntN(30)), 1+r.IntN(5)
	ramp.Mix, ramp.Nearest, ramp.Centred = r.IntN(2) == 0, r.IntN(2) == 0, r.IntN(2) == 0
	ramp.MixSpace, ramp.Encoding = grading.Space(r.IntN(2)), grading.Encoding(r.IntN(len(grading.EncodingNames)))
	return ramp
}

// Layer returns a layer of the type with every setting in range, apart from links, which stay empty.
func (r Random) Layer(t *layer.Type) layer.Layer {
	l := t.New()
	l.Strength = min(1, 2*r.Float64())
	for _, p := range t.Params {
		inRange := func(v float64) float64 { return grading.Mix(p.Min, p.Max, v) }
		v := l.Value(p.Name)
		switch p.Kind {
		case layer.KindNumber:
			v.Number = inRange(r.position())
		case layer.KindSwitch:
			v.On = r.IntN(2) == 0
		case layer.KindChoice:
			v.Text = p.Choices[r.IntN(len(p.Choices))].Name
		case layer.KindColor:
			v.Color = r.Color()
		case layer.KindWheel:
			v.Color = r.Color().Map(inRange)
		case layer.KindCurve:
			v.Curve = r.Curve()
		case layer.KindGradient:
			v.Gradient = r.Gradient()
		default:
		}
		l = l.With(p.Name, v)
	}
	return l
}

// Layers returns up to four layers of any types.
func (r Random) Layers() []layer.Layer {
	layers := make([]layer.Layer, r.IntN(5))
	for i := range layers {
		layers[i] = r.Layer(layer.Types[r.IntN(len(layer.Types))])
	}
	return layers
}
