package widgets

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"looksmith/grading"
)

func showControl(t *testing.T, o fyne.CanvasObject, width, height float32) fyne.Canvas {
	test.NewTempApp(t).Settings().SetTheme(NewTheme())
	w := test.NewTempWindow(t, o)
	w.SetPadded(false)
	w.Resize(fyne.NewSize(width, height))
	return w.Canvas()
}

func leftButtonAt(x, y float32) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(x, y)}, Button: desktop.MouseButtonPrimary}
}

func TestNumbersAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]float64{"0.5": 0.5, "0, 25": 0.25, "50%": 0.5, "-1e1": -10, "１．５": 1.5, "０。７５": 0.75} {
		if got, ok := ParseNumber(text); !ok || got != want {
			t.Errorf("%q read as %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "half", "NaN", "Inf", "1e999", "1.2.3"} {
		if got, ok := ParseNumber(text); ok {
			t.Errorf("%q read as %v", text, got)
		}
	}
}

func TestANumberFieldClampsWhatIsTypedAndCancelsADragOnEsc(t *testing.T) {
	var events []string
	n := NewNumberField("Amount", 1, 0, 2)
	n.OnChanged = func(v float64) { events = append(events, fmt.Sprint(v)) }
	n.OnChangeEnded, n.OnChangeCancelled = func() { events = append(events, "end") }, func() { events = append(events, "cancel") }
	c := showControl(t, n, 300, ControlHeight)
	for _, typed := range []string{"7", "nonsense"} {
		n.field.Edit()
		test.Type(c.Focused(), typed)
		c.Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	}
	n.SetValue(0.5) // silent
	n.MouseDown(leftButtonAt(n.xOf(0.5)+3, 10))
	n.Dragged(&fyne.DragEvent{PointEvent: leftButtonAt(-50, 10).PointEvent})
	n.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	n.Dragged(&fyne.DragEvent{PointEvent: leftButtonAt(200, 10).PointEvent})
	n.DragEnd()
	if want := []string{"2", "end", "0", "cancel"}; !slices.Equal(events, want) || n.Value() != 0.5 {
		t.Errorf("got %q and %v, want %q and 0.5", events, n.Value(), want)
	}
}

func TestEscOnASliderWithNoCancelCallbackReportsTheOldValue(t *testing.T) {
	var values []float64
	n := NewNumberField("Rain", 0.25, 0, 1)
	n.OnChanged = func(v float64) { values = append(values, v) }
	showControl(t, n, 300, ControlHeight)
	n.MouseDown(leftButtonAt(n.xOf(1), 10))
	n.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	if want := []float64{1, 0.25}; !slices.Equal(values, want) {
		t.Errorf("got %v, want %v", values, want)
	}
}

func TestAListReordersByDraggingAndDrawsOnlyWhatIsInView(t *testing.T) {
	items := make([]Item, 1000)
	for i := range items {
		items[i] = Item{ID: grading.ID(i + 1), Name: fmt.Sprint("row ", i)}
	}
	var moves [][2]int
	l := NewList(fyne.Size{})
	l.OnMoved = func(from, to int) { moves = append(moves, [2]int{from, to}) }
	showControl(t, l, 200, 5*l.rowHeight)
	l.SetItems(items, 1)
	for _, rows := range [][2]float32{{0.5, 3}, {3.5, 1}, {2.5, 2.9}} { // the last is dropped where it was
		l.MouseDown(leftButtonAt(50, rows[0]*l.rowHeight))
		l.Dragged(&fyne.DragEvent{PointEvent: leftButtonAt(50, rows[1]*l.rowHeight).PointEvent})
		l.DragEnd()
	}
	if want := [][2]int{{0, 2}, {3, 1}}; !slices.Equal(moves, want) {
		t.Errorf("moved %v, want %v", moves, want)
	}
	l.SetItems(items, 1000)
	if first, end := l.inView(); first != 995 || end != 1000 || len(test.WidgetRenderer(l).Objects()) > 20 {
		t.Errorf("rows %d to %d are in view", first, end)
	}
}
