package layer

import (
	"slices"

	"looksmith/grading"
	"looksmith/grading/jsontree"
)

// JSON returns the layer with the settings that differ from their defaults.
func (l Layer) JSON() jsontree.Text {
	var f jsontree.Fields
	f.Add("type", jsontree.String(l.Type.Name))
	f.AddIf(!l.Enabled, "enabled", jsontree.Bool(false))
	f.AddIf(l.Strength != 1, "strength", jsontree.Number(l.Strength))
	return append(f, l.Settings()...).Block()
}

// Settings returns the fields of the parameters that differ from their defaults.
func (l Layer) Settings() jsontree.Fields {
	var f jsontree.Fields
	for i, p := range l.Type.Params {
		if v := l.values[i]; !v.Equal(p.Default) {
			f.Add(p.Name, p.write(v))
		}
	}
	return f
}

// Read reads one layer.
func Read(n jsontree.Node) Layer {
	names := make([]string, len(Types))
	for i, t := range Types {
		names[i] = t.Name
	}
	kind := n.Peek("type")
	if !kind.Present() {
		kind.Fail("a layer needs a \"type\"")
	}
	l, o := Types[kind.Choice(names...)].ReadSettings(n, "type", "enabled", "strength")
	l.Enabled = o.Get("enabled").Bool(true)
	l.Strength = o.Get("strength").Number(1, 0, 1)
	return l
}

// ReadSettings reads the type's parameters from an object that may also have the other fields.
func (t *Type) ReadSettings(n jsontree.Node, others ...string) (Layer, jsontree.Object) {
	known := slices.Clone(others)
	for _, p := range t.Params {
		known = append(known, p.Name)
	}
	o, l := n.Object(known...), t.New()
	for i, p := range t.Params {
		if field := o.Get(p.Name); field.Present() {
			l.values[i] = p.read(field)
		}
	}
	return l, o
}

func (p Param) write(v Value) jsontree.Text {
	switch p.Kind {
	case KindNumber:
		return jsontree.Number(v.Number)
	case KindSwitch:
		return jsontree.Bool(v.On)
	case KindColor:
		return v.Color.JSON()
	case KindWheel:
		return jsontree.Numbers(v.Color.R, v.Color.G, v.Color.B)
	case KindTable:
		return tableJSON(v.Table)
	case KindCurve:
		return v.Curve.JSON()
	case KindGradient:
		return v.Gradient.Fields().Block()
	default:
		return jsontree.String(v.Text)
	}
}

func (p Param) read(n jsontree.Node) Value {
	switch p.Kind {
	case KindNumber:
		return Value{Number: n.Number(p.Default.Number, p.Min, p.Max)}
	case KindSwitch:
		return Value{On: n.Bool(p.Default.On)}
	case KindChoice:
		names := make([]string, len(p.Choices))
		for i, c := range p.Choices {
			names[i] = c.Name
		}
		return Value{Text: names[n.Choice(names...)]}
	case KindColor:
		return Value{Color: grading.ReadColor(n, p.Default.Color)}
	case KindWheel:
		return Value{Color: readTriple(n, p.Min, p.Max)}
	case KindTable:
		return Value{Table: readTable(n)}
	case KindCurve:
		return Value{Curve: grading.ReadCurve(n, p.Default.Curve)}
	case KindGradient:
		return Value{Gradient: grading.ReadGradient(n)}
	default:
		return Value{Text: n.String("")}
	}
}

func readTriple(n jsontree.Node, low, high float64) grading.RGB {
	items := n.Items(4, "numbers")
	if len(items) != 3 {
		n.Fail("expected three numbers: red, green and blue")
		return grading.RGB{}
	}
	return grading.RGB{R: items[0].Number(0, low, high), G: items[1].Number(0, low, high), B: items[2].Number(0, low, high)}
}
