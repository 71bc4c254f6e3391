package panel

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"
)

// line lays objects out one after another. Spare room goes to stretchy, or to any spacers.
type line struct {
	stretchy fyne.CanvasObject
	across   bool
	gap      float32

	size    fyne.Size
	lengths []float32 // that the objects asked for when they were last placed; hidden for one not shown
}

const hidden = -1

// turn swaps the axes of a vertical line, so that both directions share one calculation.
func (l *line) turn(s fyne.Size) fyne.Size {
	if l.across {
		return s
	}
	return fyne.NewSize(s.Height, s.Width)
}

// measure returns the least size, turned, and whether any object now asks for another length.
func (l *line) measure(objects []fyne.CanvasObject) (total fyne.Size, changed bool) {
	changed = len(l.lengths) != len(objects)
	l.lengths = slices.Grow(l.lengths[:0], len(objects))[:len(objects)]
	for i, o := range objects {
		length := float32(hidden)
		if o.Visible() {
			each := l.turn(o.MinSize())
			length, total = each.Width, fyne.NewSize(total.Width+each.Width+l.gap, max(total.Height, each.Height))
		}
		changed, l.lengths[i] = changed || l.lengths[i] != length, length
	}
	total.Width = max(0, total.Width-l.gap)
	return total, changed
}

// MinSize also places the objects again if one has grown or shrunk. Fyne 2.7 should see to that, but
// remembers only one such container in a frame.
func (l *line) MinSize(objects []fyne.CanvasObject) fyne.Size {
	total, changed := l.measure(objects)
	if changed && !l.size.IsZero() {
		l.place(objects, total)
	}
	return l.turn(total)
}

func (l *line) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	l.size = l.turn(size)
	total, _ := l.measure(objects)
	l.place(objects, total)
}

func (l *line) stretches(o fyne.CanvasObject) bool {
	_, spacer := o.(layout.SpacerObject)
	return o.Visible() && (spacer || o == l.stretchy)
}

func (l *line) place(objects []fyne.CanvasObject, total fyne.Size) {
	var at, sharers float32
	for _, o := range objects {
		if l.stretches(o) {
			sharers++
		}
	}
	for i, length := range slices.Clone(l.lengths) {
		if length == hidden {
			continue
		}
		if l.stretches(objects[i]) {
			length = max(0, length+(l.size.Width-total.Width)/sharers)
		}
		corner := l.turn(fyne.NewSize(at, 0))
		objects[i].Move(fyne.NewPos(corner.Width, corner.Height))
		objects[i].Resize(l.turn(fyne.NewSize(length, l.size.Height)))
		at += length + l.gap
	}
}
