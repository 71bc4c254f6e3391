package widgets

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

const listInset = 8

type listRenderer struct {
	parts
	list                        *List
	highlight, mark, drop, grip *canvas.Rectangle
	empty                       *canvas.Text
	rows                        []*listRow
	height                      float32 // when it was last laid out
}

type listRow struct {
	tick         tickBox
	thumbnail    *canvas.Image
	name, detail *canvas.Text
}

// CreateRenderer implements fyne.Widget.
func (l *List) CreateRenderer() fyne.WidgetRenderer {
	r := &listRenderer{list: l, highlight: roundedBox(controlRadius), mark: roundedBox(0), drop: roundedBox(0), grip: roundedBox(1.5), empty: canvas.NewText("", nil)}
	r.parts = parts{owner: l, arrange: r.arrangeRows, minSize: func() fyne.Size {
		return fyne.NewSize(l.thumbnail.Width+80, l.rowHeight*float32(min(max(len(l.items), l.MinRows), max(l.MinRows, l.MaxRows))))
	}}
	return r
}

func (r *listRenderer) arrangeRows(size fyne.Size) {
	l := r.list
	if size.Height != r.height {
		r.height = size.Height
		l.reveal()
	}
	total := float32(len(l.items)) * l.rowHeight
	l.offset = max(0, min(l.offset, total-size.Height))
	top := func(i int) float32 { return float32(i)*l.rowHeight - l.offset }

	r.objects = r.objects[:0]
	add := func(box *canvas.Rectangle, ink fyne.ThemeColorName, x, y, width, height float32) {
		fillBox(box, theme.Color(ink))
		placeAt(box, x, y, width, height)
		r.objects = append(r.objects, box)
	}
	if i := l.index(); i >= 0 {
		add(r.highlight, theme.ColorNameButton, 0, top(i), size.Width, l.rowHeight)
		if l.thumbnail.Height > ControlHeight {
			add(r.mark, theme.ColorNamePrimary, 0, top(i), 3, l.rowHeight)
		}
		placeAt(l.renamer, r.textX()-6, top(i)+(l.rowHeight-ControlHeight)/2, size.Width-r.textX()+2, ControlHeight)
	}
	first, end := l.inView()
	for i := first; i < end; i++ {
		if i-first == len(r.rows) {
			r.rows = append(r.rows, &listRow{newTickBox(), &canvas.Image{ScaleMode: canvas.ImageScaleFastest}, canvas.NewText("", nil), canvas.NewText("", nil)})
		}
		r.arrangeRow(r.rows[i-first], l.items[i], top(i), size.Width)
	}
	if len(l.items) == 0 {
		Dim.write(r.empty, l.Empty, listInset, 0, size.Width-2*listInset, 26)
		r.objects = append(r.objects, r.empty)
	}
	if l.gap >= 0 {
		add(r.drop, theme.ColorNamePrimary, 0, min(max(top(l.gap)-1, 0), size.Height-2), size.Width, 2)
	}
	if total > size.Height+1 {
		add(r.grip, theme.ColorNameScrollBar, size.Width-3, size.Height*l.offset/total, 3, size.Height*size.Height/total)
	}
	r.objects = append(r.objects, l.renamer)
	canvas.Refresh(l)
}

func (r *listRenderer) textX() float32 {
	x := float32(listInset)
	if r.list.OnTicked != nil {
		x += tickBoxSize + listInset
	}
	if r.list.thumbnail.Width > 0 {
		x += r.list.thumbnail.Width + listInset
	}
	return x
}

func (r *listRenderer) arrangeRow(row *listRow, item Item, y, width float32) {
	l, x := r.list, r.textX()
	if l.OnTicked != nil {
		row.tick.show(true, item.Ticked, listInset, y+(l.rowHeight-tickBoxSize)/2)
		r.objects = append(r.objects, row.tick.box, row.tick.tick)
	}
	if item.Thumbnail != nil {
		placeAt(row.thumbnail, x-listInset-l.thumbnail.Width, y+(l.rowHeight-l.thumbnail.Height)/2, l.thumbnail.Width, l.thumbnail.Height)
		if shown, _ := row.thumbnail.Image.(*image.RGBA); shown != item.Thumbnail {
			row.thumbnail.Image = item.Thumbnail
			row.thumbnail.Refresh()
		}
		r.objects = append(r.objects, row.thumbnail)
	}
	style, room := Plain, width-x-listInset
	if item.Dimmed {
		style = Dim
	}
	if l.thumbnail.Height > ControlHeight && item.Detail != "" { // tall enough for two lines
		if item.ID == l.selected {
			style = Strong
		}
		style.write(row.name, item.Name, x, y+l.rowHeight/2-17, room, 18)
		Small.write(row.detail, item.Detail, x, y+l.rowHeight/2, room, 16)
	} else {
		detailWidth := min(Small.measure(item.Detail).Width, room/2)
		style.write(row.name, item.Name, x, y, room-detailWidth-4, l.rowHeight)
		Small.write(row.detail, item.Detail, width-listInset-detailWidth, y, detailWidth, l.rowHeight)
	}
	r.objects = append(r.objects, row.name, row.detail)
}
