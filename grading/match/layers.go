package match

import (
	"math"

	"looksmith/grading"
	"looksmith/grading/layer"
)

var channelNames = [3]string{"red", "green", "blue"}

// tidy rounds to what a person would type. The error is under a thirtieth of a level.
func tidy(v float64) float64 { return math.Round(v*1e4) / 1e4 }

// tidied returns the layers with their numbers and keys rounded.
func tidied(layers []layer.Layer) []layer.Layer {
	for i, l := range layers {
		for _, p := range l.Type.Params {
			v := l.Value(p.Name)
			v.Number, v.Curve = tidy(v.Number), v.Curve.Sorted()
			for k, key := range v.Curve {
				v.Curve[k].X, v.Curve[k].Y = tidy(key.X), tidy(key.Y)
			}
			l = l.With(p.Name, v)
		}
		layers[i] = l
	}
	return layers
}

func withStrength(l layer.Layer, strength float64) layer.Layer {
	l.Strength = strength
	return l
}

// withNumber sets a number, keeping it in the parameter's range.
func withNumber(l layer.Layer, name string, v float64) layer.Layer {
	for _, p := range l.Type.Params {
		if p.Name == name {
			v = min(max(v, p.Min), p.Max)
		}
	}
	return l.With(name, layer.Value{Number: v})
}

func saturationLayer(amount float64) layer.Layer {
	return withNumber(layer.New("saturation"), "amount", amount)
}

// A matrix is the rows of a channel mixer.
type matrix [3]grading.RGB

func (m *matrix) apply(c grading.RGB) grading.RGB {
	return grading.RGB{R: c.Dot(m[0]), G: c.Dot(m[1]), B: c.Dot(m[2])}
}

func (m *matrix) layer() layer.Layer {
	l := layer.New("channel-mixer")
	for i, row := range m {
		l = withNumber(l, channelNames[i]+"FromRed", row.R)
		l = withNumber(l, channelNames[i]+"FromGreen", row.G)
		l = withNumber(l, channelNames[i]+"FromBlue", row.B)
	}
	return l
}

func masterLayer(c grading.Curve) layer.Layer {
	return layer.New("curves").With("master", layer.Value{Curve: c})
}

func channelsLayer(curves [3]grading.Curve) layer.Layer {
	l := layer.New("curves")
	for i, c := range curves {
		l = l.With(channelNames[i], layer.Value{Curve: c})
	}
	return l
}
