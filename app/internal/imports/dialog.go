package imports

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"

	"looksmith/app/internal/modal"
	"looksmith/app/internal/panel"
	"looksmith/app/internal/studio"
	"looksmith/grading/format"
	"looksmith/project/importer"
)

const (
	dialogWidth = 620
	// dialogFrame is the height that the dialog's title and buttons take, with some window left around it.
	dialogFrame = 180
)

// dialog lists the offers, one row a file.
type dialog struct {
	feature
	rows   []*row
	list   *fyne.Container
	scroll *container.Scroll
	modal  *modal.Dialog
}

func (f feature) showDialog(offers []offer) {
	d := &dialog{feature: f, list: panel.Column()}
	// What needs the user's attention must not be scrolled out of sight.
	slices.SortStableFunc(offers, func(a, b offer) int { return a.urgency() - b.urgency() })
	for i, o := range offers {
		r := newRow(o, d.reread)
		if i > 0 {
			d.list.Objects = append(d.list.Objects, panel.Rule())
		}
		d.rows, d.list.Objects = append(d.rows, r), append(d.list.Objects, r.object)
	}
	d.scroll = container.NewVScroll(d.list)
	choices := []modal.Choice{{Label: lang.L("Import"), Run: d.accept}, modal.Cancel()}
	if !slices.ContainsFunc(offers, func(o offer) bool { return o.err == nil || len(o.choices) > 0 }) {
		choices = []modal.Choice{modal.Close()}
	}
	d.modal = modal.Show(f.studio.Window, lang.L("Import"), d.scroll, choices...)
	d.sync()
}

func (o offer) urgency() int {
	switch {
	case len(o.candidates()) > 0:
		return 0
	case o.err != nil:
		return 1
	}
	return 2
}

// sync sizes the dialog, and allows importing once there is something to import and no question is open.
func (d *dialog) sync() {
	for range 2 { // wrapped text knows its height only once it has a width
		d.list.Resize(fyne.NewSize(dialogWidth, d.list.MinSize().Height))
		d.list.Refresh()
	}
	d.scroll.SetMinSize(fyne.NewSize(dialogWidth, min(d.list.MinSize().Height, d.studio.Window.Canvas().Size().Height-dialogFrame)))
	d.modal.Fit()
	if len(d.modal.Buttons) > 1 {
		waiting := slices.ContainsFunc(d.rows, func(r *row) bool { return r.reading || len(r.candidates()) > 0 })
		d.modal.Buttons[0].SetEnabled(!waiting && len(d.approved()) > 0)
	}
}

func (d *dialog) reread(r *row, from format.Layout) {
	reader, path := d.reader(), r.path
	r.setReading(true)
	d.sync()
	d.studio.Work(studio.Task{Doing: lang.L("Reading files"), Run: func(context.Context, func(float64)) (func(), error) {
		o := reader.read(path, from)
		return func() {
			r.show(o)
			d.sync()
		}, nil
	}})
}

func (d *dialog) approved() []approved {
	var items []approved
	for _, r := range d.rows {
		if r.err == nil {
			items = append(items, approved{r.item, importer.Options{Link: r.item.CanLink() && r.link.On()}})
		}
	}
	return items
}

func (d *dialog) accept() { d.add(d.approved()) }
