package widgets

import (
	"math"
	"testing"

	"fyne.io/fyne/v2"

	"looksmith/grading"
	"looksmith/widgets/internal/paint"
)

func newWheelRig(t *testing.T) (*ColorWheel, *hand) {
	studioApp(t)
	w := NewColorWheel("Gain", grading.RGB{}, -1, 1)
	h := newHand(t, &w.surface, 94, 156)
	w.OnChanged = func(v grading.RGB) { h.note("changed"); w.SetValue(v) }
	return w, h
}

func TestThePuckAddsTheCastOfTheColourItPointsAt(t *testing.T) {
	w, h := newWheelRig(t)
	centre, radius := w.circle()
	for _, c := range []struct{ degrees, r, g, b float64 }{{103, 0.5, -0.25, -0.25}, {223, -0.25, 0.5, -0.25}, {343, -0.25, -0.25, 0.5}} {
		sin, cos := math.Sincos(c.degrees * math.Pi / 180)
		rim := centre.Add(paint.Pt(cos, -sin).Times(radius - 1.5))
		h.drag(centre, rim)
		h.colorIs(w.Value(), c.r, c.g, c.b)
		h.expect("changed ended")
		puck := w.puckAt()
		w.SetValue(grading.RGB{})
		if p := h.pixel(rim); (p.R > 200) != (c.r > 0) || (p.G > 200) != (c.g > 0) || (p.B > 200) != (c.b > 0) {
			t.Errorf("the rim at %v° is %v", c.degrees, p)
		}
		w.SetValue(grading.RGB{R: c.r, G: c.g, B: c.b})
		h.within("the puck's distance from where it was dragged", w.puckAt().Distance(puck), 0, 0.01)
		w.SetValue(grading.RGB{})
	}
}

func TestTheWheelsLevelAndCastChangeAndResetApart(t *testing.T) {
	w, h := newWheelRig(t)
	w.SetValue(grading.RGB{R: 0.2, G: -0.1, B: -0.1})
	h.drag(w.track().Centre(), across(w.track(), 0.75, 0.5))
	h.colorIs(w.Value(), 0.7, 0.4, 0.4)
	h.fill(w.field, "-0.2")
	h.colorIs(w.Value(), 0, -0.3, -0.3)
	h.press(w.puckAt())
	h.move(paint.Pt(0, 0))
	h.key(fyne.KeyEscape)
	h.release()
	h.colorIs(w.Value(), 0, -0.3, -0.3)
	h.expect("changed ended changed ended changed cancelled")
	h.doubleClick(w.puckAt())
	h.colorIs(w.Value(), -0.2, -0.2, -0.2)
	h.doubleClick(w.thumbAt(-0.2))
	if w.Value() != (grading.RGB{}) {
		t.Errorf("reset to %v", w.Value())
	}
}

func TestADragEndsWhenItsEditorLosesTheFocus(t *testing.T) {
	w, h := newWheelRig(t)
	centre, _ := w.circle()
	h.press(centre)
	h.move(centre.Add(paint.Pt(10, 0)))
	h.window.Canvas().Unfocus()
	h.expect("changed ended")
	h.move(centre.Add(paint.Pt(0, 20)))
	h.release()
	h.expect("")
}
