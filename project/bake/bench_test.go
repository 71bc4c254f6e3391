package bake_test

import (
	"testing"

	"looksmith/grading"
	"looksmith/grading/layer"
	"looksmith/project"
	"looksmith/project/bake"
)

func decode(tb testing.TB, dir, text string) project.Document {
	tb.Helper()
	d, err := project.Decode([]byte(text), dir)
	if err != nil {
		tb.Fatal(err)
	}
	return d
}

// tenLayers returns a project whose look "ten" has one each of the layers that most looks use.
func tenLayers(tb testing.TB) project.Document {
	d := decode(tb, "", `{"looks": [{"name": "ten", "layers": [
		{"type": "curves", "master": [{"x": 0, "y": 0}, {"x": 0.3, "y": 0.25}, {"x": 0.7, "y": 0.78}, {"x": 1, "y": 1}]},
		{"type": "levels", "inBlack": 0.02, "gamma": 1.1, "blueOutBlack": 0.03},
		{"type": "exposure", "stops": 0.2},
		{"type": "white-balance", "temperature": 20, "tint": 5},
		{"type": "lift-gamma-gain", "lift": [0, 0.01, 0.03], "gamma": [0.05, 0.01, -0.03], "gain": [0.02, 0, -0.05]},
		{"type": "hue-saturation", "hue": 4, "saturation": 0.1, "greensHue": -15, "bluesLightness": -0.2},
		{"type": "vibrance", "amount": 0.3},
		{"type": "selective-color", "from": "#5a9a3c", "to": "#a09a30"},
		{"type": "gradient-map", "strength": 0.3, "gradient": {"space": "oklab", "stops": [
			{"at": 0, "color": "#101030"}, {"at": 0.5, "color": "#b06060"}, {"at": 1, "color": "#fff0d0"}]}}]}]}`)
	film := grading.NewTable(33, func(c grading.RGB) grading.RGB { return c.Saturate(0.8, grading.Rec709) })
	return d.WithLook(d.Looks[0].WithLayer(layer.New("lut").With("table", layer.Value{Table: &grading.LUT{Cube: film}})))
}

// dragged returns the document at one moment of a drag on the strength of a layer of its first look.
func dragged(d project.Document, index, moment int) project.Document {
	l := d.Looks[0].Layers[index]
	l.Strength = 0.5 + float64(moment)/1e7
	return d.WithLook(d.Looks[0].WithLayer(l))
}

func table(tb testing.TB, b *bake.Baker, d project.Document, size int, looks ...string) *grading.Table {
	tb.Helper()
	t, err := b.Table(d, size, looks...)
	if err != nil {
		tb.Fatal(err)
	}
	return t
}

func BenchmarkBakeCold(b *testing.B) {
	d := tenLayers(b)
	for b.Loop() {
		table(b, bake.New(), d, 32, "ten")
	}
}

func BenchmarkBakeAfterTopEdit(b *testing.B) {
	d, baker := tenLayers(b), bake.New()
	table(b, baker, d, 32, "ten")
	for moment := 0; b.Loop(); moment++ {
		table(b, baker, dragged(d, 9, moment), 32, "ten")
	}
}
