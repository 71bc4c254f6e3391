package layer

import (
	"math"

	"looksmith/grading"
	"looksmith/grading/jsontree"
)

// MaxStoredNodes is the most nodes that all the tables stored in one project may have: two of the
// largest size, or 900 of size 33. A few bytes of packed data can stand for a great many.
const MaxStoredNodes = 1 << 25

// StoredNodes returns how many nodes a layer says that it stores, without unpacking them.
func StoredNodes(n jsontree.Node) int {
	table := n.Peek("table")
	side := table.Peek("cube").Peek("size").Int(0, 2, grading.MaxTableSize)
	return side*side*side + table.Peek("shaper").Peek("size").Int(0, 2, grading.MaxRows)
}

var tableJSON = onceForEachTable(func(t *grading.LUT) jsontree.Text {
	var f jsontree.Fields
	if len(t.Shaper) > 0 {
		f.Add("shaper", partJSON(len(t.Shaper), t.ShaperDomain, t.Shaper))
	}
	if t.Cube != nil {
		f.Add("cube", partJSON(t.Cube.Size, t.CubeDomain, t.Cube.Nodes))
	}
	return f.Block()
})

func partJSON(size int, domain grading.Domain, nodes []grading.RGB) jsontree.Text {
	var f jsontree.Fields
	f.Add("size", jsontree.Int(size))
	if domain != (grading.Domain{}) {
		f.Add("min", jsontree.Numbers(domain.Min.R, domain.Min.G, domain.Min.B))
		f.Add("max", jsontree.Numbers(domain.Max.R, domain.Max.G, domain.Max.B))
	}
	scale := exactScale(nodes)
	f.AddIf(scale != asFloats, "scale", jsontree.Number(float64(scale)))
	f.Add("data", jsontree.String(scale.pack(nodes)))
	return f.Block()
}

func readTable(n jsontree.Node) *grading.LUT {
	o, t := n.Object("shaper", "cube"), new(grading.LUT)
	if part := o.Get("shaper"); part.Present() {
		_, t.ShaperDomain, t.Shaper = readPart(part, grading.MaxRows, func(size int) int { return size })
	}
	if part := o.Get("cube"); part.Present() {
		t.Cube = new(grading.Table)
		t.Cube.Size, t.CubeDomain, t.Cube.Nodes = readPart(part, grading.MaxTableSize, func(size int) int { return size * size * size })
	}
	if t.Shaper == nil && t.Cube == nil {
		n.Fail(`a table needs a "cube", a "shaper" or both`)
	}
	return t
}

func readPart(n jsontree.Node, maxSize int, count func(size int) int) (int, grading.Domain, []grading.RGB) {
	o := n.Object("size", "min", "max", "scale", "data")
	size, domain := o.Need("size").Int(2, 2, maxSize), readDomain(o)
	scale, data := packing(o.Get("scale").Number(0, 1, float64(maxScale))), o.Need("data")
	text := data.String("")
	if n.Err() != nil {
		return size, domain, nil
	}
	nodes, err := scale.unpack(text, count(size))
	data.Check(err)
	return size, domain, nodes
}

func readDomain(o jsontree.Object) grading.Domain {
	if !o.Get("min").Present() && !o.Get("max").Present() {
		return grading.Domain{}
	}
	d := grading.Domain{
		Min: readTriple(o.Need("min"), -math.MaxFloat64, math.MaxFloat64),
		Max: readTriple(o.Need("max"), -math.MaxFloat64, math.MaxFloat64),
	}
	if d.Min.R == d.Max.R || d.Min.G == d.Max.G || d.Min.B == d.Max.B {
		o.Get("max").Fail(`must differ from "min" in every channel`)
	}
	return d
}
