package params

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2/lang"

	"looksmith/app/internal/panel"
	"looksmith/grading/layer"
	"looksmith/widgets"
)

func (b Binding) number(p layer.Param) control {
	n := widgets.NewNumberField(lang.L(p.Label), p.Default.Number, p.Min, cmp.Or(p.Usual, p.Max))
	n.Ceiling = p.Max
	if p.Whole {
		n.Decimals = 0
	} else if p.Max-p.Min <= 1 {
		n.Decimals = 3 // finer than an 8-bit level
	}
	n.OnChanged = func(v float64) {
		if p.Whole {
			v = float64(int(v + 0.5))
		}
		b.update(lang.L(p.Label), p, layer.Value{Number: v})
	}
	n.OnChangeEnded, n.OnChangeCancelled = b.Studio.Session.Commit, b.Studio.Session.Cancel
	return control{object: n, sync: func() { n.SetValue(b.Get(p.Name).Number) }}
}

func (b Binding) tick(p layer.Param) control {
	s := widgets.NewSwitch(lang.L(p.Label), func(on bool) { b.edit(p, layer.Value{On: on}) })
	return control{object: s, sync: func() { s.SetOn(b.Get(p.Name).On) }}
}

func (b Binding) choice(p layer.Param) control {
	labels := make([]string, len(p.Choices))
	for i, c := range p.Choices {
		labels[i] = lang.L(c.Label)
	}
	d := widgets.NewDropdown(labels, func(i int) { b.edit(p, layer.Value{Text: p.Choices[i].Name}) })
	return control{object: panel.Labelled(lang.L(p.Label), d), sync: func() {
		d.SetSelected(slices.IndexFunc(p.Choices, func(c layer.Choice) bool { return c.Name == b.Get(p.Name).Text }))
	}}
}
