package widgets

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"looksmith/grading"
)

// Item is one row of a List.
type Item struct {
	ID        grading.ID
	Name      string
	Detail    string
	Thumbnail *image.RGBA
	Ticked    bool // shown if the list has OnTicked
	Dimmed    bool
}

// List shows named things and lets the user pick, rename and reorder them. It draws only the rows
// that are in view. A callback that is nil turns its gesture off.
type List struct {
	widget.BaseWidget
	OnSelected func(grading.ID)
	OnRenamed  func(id grading.ID, name string) // double-click or F2
	OnOpened   func()                           // double-click or Enter, in a list that cannot rename
	OnMoved    func(from, to int)               // drag
	OnTicked   func(id grading.ID, on bool)
	OnDeleted  func() // Delete
	OnEscaped  func() // Esc, outside a drag
	OnCopy     func(fyne.Clipboard)
	OnPaste    func(fyne.Clipboard)
	// Menu returns the right-click menu of the selected row.
	Menu func() *fyne.Menu
	// Empty is shown while there are no items.
	Empty string
	// MinRows and MaxRows bound the height that the list asks for.
	MinRows, MaxRows int

	rowHeight float32
	thumbnail fyne.Size
	items     []Item
	selected  grading.ID
	offset    float32
	clicks    doubleClick
	held      int // the row being dragged, or -1
	gap       int // where it would be dropped, counting the gaps between rows, or -1
	renamer   *Field
	renaming  grading.ID
}

// NewList returns a list whose rows have thumbnails of the given size, which may be zero.
func NewList(thumbnail fyne.Size) *List {
	l := &List{MinRows: 2, MaxRows: 2, thumbnail: thumbnail, rowHeight: max(26, thumbnail.Height+8), held: -1, gap: -1}
	l.ExtendBaseWidget(l)
	l.renamer = NewField(0, nil)
	l.renamer.Hide()
	l.renamer.onDone = l.renamer.Hide
	l.renamer.OnSubmitted = func(name string) { l.OnRenamed(l.renaming, name) }
	return l
}

// Items returns the rows. Do not change them.
func (l *List) Items() []Item { return l.items }

// SetItems replaces the rows and the selection, and scrolls a newly selected row into view.
func (l *List) SetItems(items []Item, selected grading.ID) {
	if selected == l.selected && slices.Equal(items, l.items) {
		return
	}
	newly := selected != l.selected
	l.items, l.selected = items, selected
	if newly {
		l.reveal()
	}
	l.Refresh()
}

// inView returns the range of rows that can be seen.
func (l *List) inView() (first, end int) {
	first = min(int(l.offset/l.rowHeight), len(l.items))
	return first, min(len(l.items), int((l.offset+l.Size().Height)/l.rowHeight)+1)
}

func (l *List) index() int {
	return slices.IndexFunc(l.items, func(item Item) bool { return item.ID == l.selected })
}

func (l *List) reveal() {
	if i := l.index(); i >= 0 && l.Size().Height > 0 {
		top := float32(i) * l.rowHeight
		l.offset = min(max(l.offset, top+l.rowHeight-l.Size().Height), top)
	}
}

// Rename starts typing over the selected row's name.
func (l *List) Rename() {
	if i := l.index(); i >= 0 && l.OnRenamed != nil {
		l.renaming = l.selected
		l.reveal()
		l.renamer.SetText(l.items[i].Name)
		l.renamer.Show()
		l.Refresh()
		l.renamer.editOn(canvasOf(l))
	}
}

func (l *List) open() {
	l.Rename()
	fire(l.OnOpened)
}

func (l *List) choose(i int) {
	if i >= 0 && i < len(l.items) && l.items[i].ID != l.selected {
		l.selected = l.items[i].ID
		l.reveal()
		l.Refresh()
		fireWith(l.OnSelected, l.selected)
	}
}

// MouseDown implements desktop.Mouseable.
func (l *List) MouseDown(event *desktop.MouseEvent) {
	takeFocus(l)
	i := int((event.Position.Y + l.offset) / l.rowHeight)
	if i >= len(l.items) {
		return
	}
	primary := event.Button == desktop.MouseButtonPrimary
	if primary && l.OnTicked != nil && event.Position.X < listInset+tickBoxSize+6 {
		l.OnTicked(l.items[i].ID, !l.items[i].Ticked)
		return
	}
	l.choose(i)
	if primary && l.clicks.second(event.Position) {
		l.open()
	} else if primary && l.OnMoved != nil {
		l.held = i
	}
}

// MouseUp implements desktop.Mouseable.
func (l *List) MouseUp(*desktop.MouseEvent) { l.DragEnd() }

// TappedSecondary implements fyne.SecondaryTappable.
func (l *List) TappedSecondary(event *fyne.PointEvent) {
	if l.Menu != nil {
		widget.ShowPopUpMenuAtPosition(l.Menu(), canvasOf(l), event.AbsolutePosition)
	}
}

// Dragged implements fyne.Draggable. Past either end, the list scrolls.
func (l *List) Dragged(event *fyne.DragEvent) {
	if l.held < 0 {
		return
	}
	y := min(max(event.Position.Y, 0), l.Size().Height)
	l.offset += (event.Position.Y - y) / 4
	l.gap = min(max(int((y+l.offset)/l.rowHeight+0.5), 0), len(l.items))
	if l.gap == l.held || l.gap == l.held+1 {
		l.gap = -1
	}
	l.Refresh()
}

// DragEnd implements fyne.Draggable.
func (l *List) DragEnd() {
	from, to := l.held, l.gap
	l.held = -1
	refreshWith(l, &l.gap, -1)
	if to > from {
		to--
	}
	if from >= 0 && to >= 0 && max(from, to) < len(l.items) {
		l.OnMoved(from, to)
	}
}

// Scrolled implements fyne.Scrollable.
func (l *List) Scrolled(event *fyne.ScrollEvent) {
	refreshWith(l, &l.offset, l.offset-event.Scrolled.DY)
}

// TypedKey implements fyne.Focusable.
func (l *List) TypedKey(event *fyne.KeyEvent) {
	switch event.Name {
	case fyne.KeyUp:
		l.choose(l.index() - 1)
	case fyne.KeyDown:
		l.choose(l.index() + 1)
	case fyne.KeyF2, fyne.KeyReturn:
		l.open()
	case fyne.KeyDelete, fyne.KeyBackspace:
		fire(l.OnDeleted)
	case fyne.KeyEscape:
		if l.held < 0 {
			fire(l.OnEscaped)
		}
		l.held = -1
		l.DragEnd()
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (l *List) TypedShortcut(shortcut fyne.Shortcut) {
	switch s := shortcut.(type) {
	case *fyne.ShortcutCopy:
		fireWith(l.OnCopy, s.Clipboard)
	case *fyne.ShortcutPaste:
		fireWith(l.OnPaste, s.Clipboard)
	default:
		passShortcut(l, shortcut)
	}
}

// TypedRune implements fyne.Focusable.
func (l *List) TypedRune(rune) {}

// FocusGained implements fyne.Focusable.
func (l *List) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (l *List) FocusLost() {}

// KeyDown implements desktop.Keyable.
func (l *List) KeyDown(event *fyne.KeyEvent) { passKey(l, event, true) }

// KeyUp implements desktop.Keyable.
func (l *List) KeyUp(event *fyne.KeyEvent) { passKey(l, event, false) }
