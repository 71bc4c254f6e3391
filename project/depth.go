package project

import (
	"looksmith/grading"
	"looksmith/grading/jsontree"
	"looksmith/grading/layer"
)

// Depth makes a look change with distance.
type Depth struct {
	Fade       bool          // distance fades the look out, instead of fading the far curves in
	Curve      grading.Curve // from depth, where white is far, to blend weight
	Far        layer.Layer   // a curves layer, applied to the original colour
	Saturation float64       // applied after Far
}

// MaxSaturation is the largest far saturation.
const MaxSaturation = 5

var depthModes = []string{"curves", "fade"}

// NewDepth returns depth settings at their defaults.
func NewDepth() *Depth {
	return &Depth{Curve: grading.IdentityCurve(), Far: layer.New("curves"), Saturation: 1}
}

func (d *Depth) json() jsontree.Text {
	mode := depthModes[0]
	if d.Fade {
		mode = depthModes[1]
	}
	var f jsontree.Fields
	f.Add("mode", jsontree.String(mode))
	f.Add("curve", d.Curve.JSON())
	f.Add("saturation", jsontree.Number(d.Saturation))
	return append(f, d.Far.Settings()...).Block()
}

func readDepth(n jsontree.Node) *Depth {
	if !n.Present() {
		return nil
	}
	d := NewDepth()
	far, o := d.Far.Type.ReadSettings(n, "mode", "curve", "saturation")
	d.Far, d.Fade = far, o.Get("mode").Choice(depthModes...) == 1
	d.Curve = grading.ReadCurve(o.Get("curve"), d.Curve)
	d.Saturation = o.Get("saturation").Number(1, 0, MaxSaturation)
	return d
}
