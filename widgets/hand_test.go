package widgets

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"looksmith/widgets/internal/paint"
)

// hand works an editor with the events that the desktop driver sends, in the same order, and keeps a
// log of the editor's callbacks.
type hand struct {
	testing.TB
	s       *surface
	window  fyne.Window
	holding fyne.KeyModifier
	at      paint.Point
	dragged bool
	log     []string
}

func studioApp(t testing.TB) { test.NewTempApp(t).Settings().SetTheme(NewTheme()) }

func newHand(t testing.TB, s *surface, width, height float32) *hand {
	h := &hand{TB: t, s: s, window: test.NewTempWindow(t, s.self)}
	h.window.SetPadded(false)
	h.window.Resize(fyne.NewSize(width, height))
	s.Modifiers = func() fyne.KeyModifier { return h.holding }
	s.OnChangeEnded = func() { h.note("ended") }
	s.OnChangeCancelled = func() { h.note("cancelled") }
	return h
}

// note logs a callback. A run of the same one counts once, unless it is the end of a change.
func (h *hand) note(event string) {
	if n := len(h.log); n == 0 || h.log[n-1] != event || event == "ended" || event == "cancelled" {
		h.log = append(h.log, event)
	}
}

// expect checks and clears the log.
func (h *hand) expect(events string) {
	h.Helper()
	if got := strings.Join(h.log, " "); got != events {
		h.Errorf("callbacks were %q, want %q", got, events)
	}
	h.log = nil
}

func (h *hand) near(what string, got, want float64) {
	h.Helper()
	h.within(what, got, want, 1e-4)
}

func (h *hand) within(what string, got, want, tolerance float64) {
	h.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		h.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (h *hand) event(button desktop.MouseButton) *desktop.MouseEvent {
	at := positionOf(h.at)
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at, AbsolutePosition: at}, Button: button, Modifier: h.holding}
}

func (h *hand) hover(at paint.Point) {
	h.at = at
	h.s.MouseMoved(h.event(0))
}

func (h *hand) pressButton(button desktop.MouseButton, at paint.Point) {
	h.hover(at)
	h.s.clicks = doubleClick{} // as if some time had passed
	h.s.MouseDown(h.event(button))
}

func (h *hand) press(at paint.Point) { h.pressButton(desktop.MouseButtonPrimary, at) }

func (h *hand) move(to paint.Point) {
	for _, at := range []paint.Point{h.at.Add(to).Times(0.5), to} {
		h.s.self.(fyne.Draggable).Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: positionOf(at)}})
	}
	h.at, h.dragged = to, true
}

func (h *hand) release() {
	if h.s.MouseUp(h.event(desktop.MouseButtonPrimary)); h.dragged {
		h.s.DragEnd()
	}
	h.dragged = false
}

func (h *hand) click(at paint.Point) {
	h.press(at)
	h.release()
}

func (h *hand) doubleClick(at paint.Point) {
	h.click(at)
	h.s.MouseDown(h.event(desktop.MouseButtonPrimary))
	h.release()
}

func (h *hand) drag(from, to paint.Point) {
	h.press(from)
	h.move(to)
	h.release()
}

func (h *hand) middleDrag(from, to paint.Point) {
	h.pressButton(desktop.MouseButtonTertiary, from)
	h.move(to)
	h.release()
}

func (h *hand) with(keys fyne.KeyModifier, do func()) {
	h.holding = keys
	do()
	h.holding = 0
}

func (h *hand) key(name fyne.KeyName) { h.s.TypedKey(&fyne.KeyEvent{Name: name}) }

func (h *hand) wheel(at paint.Point, notches int) {
	if at != h.at {
		h.hover(at)
	}
	for range max(notches, -notches) {
		h.s.self.(fyne.Scrollable).Scrolled(&fyne.ScrollEvent{
			PointEvent: fyne.PointEvent{Position: positionOf(at)}, Scrolled: fyne.NewDelta(0, float32(math.Copysign(25, float64(notches)))),
		})
	}
}

func (h *hand) copy() string {
	clipboard := test.NewClipboard()
	h.s.TypedShortcut(&fyne.ShortcutCopy{Clipboard: clipboard})
	return clipboard.Content()
}

func (h *hand) paste(text string) {
	clipboard := test.NewClipboard()
	clipboard.SetContent(text)
	h.s.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
}

// enter types into the field that has the keyboard.
func (h *hand) enter(text string) {
	test.Type(h.window.Canvas().Focused(), text)
	h.window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
}

func (h *hand) fill(f *Field, text string) {
	f.Edit()
	h.enter(text)
}

// pick taps an entry of the open menu.
func (h *hand) pick(label string) {
	h.Helper()
	if menu := h.window.Canvas().Overlays().Top(); menu != nil {
		var item fyne.Tappable
		for _, o := range test.LaidOutObjects(menu) {
			if tappable, ok := o.(fyne.Tappable); ok {
				item = tappable
			}
			if text, ok := o.(*canvas.Text); ok && text.Text == label {
				item.Tapped(&fyne.PointEvent{})
				return
			}
		}
	}
	h.Fatalf("no open menu has %q", label)
}

func (h *hand) rightClick(at paint.Point, label string) {
	h.Helper()
	h.pressButton(desktop.MouseButtonSecondary, at)
	h.s.MouseUp(h.event(desktop.MouseButtonSecondary))
	h.s.TappedSecondary(&h.event(0).PointEvent)
	h.pick(label)
}

func (h *hand) captions() (texts []string) {
	for _, text := range h.s.captions.texts[:h.s.captions.used] {
		texts = append(texts, text.Text)
	}
	return texts
}

// bitmap returns what the editor paints at a scale.
func (h *hand) bitmap(scale float64) *image.RGBA {
	raster := test.WidgetRenderer(h.s.self).Objects()[0].(*canvas.Raster)
	return raster.Generator(int(h.s.bounds().W*scale), int(h.s.bounds().H*scale)).(*image.RGBA)
}

func (h *hand) pixel(at paint.Point) color.RGBA { return h.bitmap(2).RGBAAt(int(2*at.X), int(2*at.Y)) }
