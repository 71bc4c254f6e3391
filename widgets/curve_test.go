package widgets

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"looksmith/grading"
	"looksmith/grading/layer"
	"looksmith/widgets/internal/paint"
)

// curveRig holds the curve and selection as the app does, echoing them back on every callback.
type curveRig struct {
	*hand
	e        *CurveEditor
	curve    grading.Curve
	selected grading.Selection
	message  string
}

// newCurveRig starts with keys at the given x and y pairs.
func newCurveRig(t testing.TB, xy ...float64) *curveRig {
	studioApp(t)
	r := &curveRig{e: NewCurveEditor()}
	r.hand = newHand(t, &r.e.surface, 300, 320)
	for pair := range slices.Chunk(xy, 2) {
		r.curve = append(r.curve, grading.Key{ID: grading.NewID(), X: pair[0], Y: pair[1]})
	}
	given, copied := r.curve, slices.Clone(r.curve)
	t.Cleanup(func() {
		if !slices.Equal(given, copied) {
			t.Error("the curve that was passed in was modified")
		}
	})
	echo := func(event string) {
		r.note(event)
		r.e.SetCurve(r.curve)
		r.e.SetSelection(r.selected)
	}
	r.e.SetCurve(r.curve)
	r.e.OnChanged = func(c grading.Curve) { r.curve = c; echo("changed") }
	r.e.OnSelected = func(s grading.Selection) { r.selected = s; echo("selected") }
	r.e.OnChangeCancelled = func() { r.curve = given; echo("cancelled") }
	r.e.OnMessage = func(text string) { r.message = text }
	return r
}

func (r *curveRig) point(x, y float64) paint.Point { return r.e.toScreen(x, y) }

func (r *curveRig) keysAre(xy ...float64) {
	r.Helper()
	if len(r.curve) != len(xy)/2 {
		r.Fatalf("keys are %v, want %v", r.curve, xy)
	}
	for i, k := range r.curve {
		r.near("x", k.X, xy[2*i])
		r.near("y", k.Y, xy[2*i+1])
	}
}

func TestPressOnTheCurveAddsAKeyAtItsValueAndDragsIt(t *testing.T) {
	r := newCurveRig(t, 0, 0, 1, 0.5)
	r.press(r.point(0.4, 0.2).Add(paint.Pt(0, 3)))
	r.expect("changed selected")
	added := r.curve[1]
	r.near("the value under the new key", added.Y, added.X/2)
	r.move(r.point(0.5, 0.6).Add(paint.Pt(0, 3)))
	r.release()
	r.keysAre(0, 0, added.X+0.1, added.Y+0.4, 1, 0.5)
	r.expect("changed ended")
	if r.curve[1].ID != added.ID || !slices.Equal(r.selected, grading.Selection{added.ID}) {
		t.Errorf("the key lost its identity: %v, selection %v", r.curve, r.selected)
	}
}

func TestClickingAKeyOrTheBackgroundChangesNothing(t *testing.T) {
	r := newCurveRig(t, 0, 0, 1, 1)
	r.click(r.point(1, 1))
	r.click(r.point(0.2, 0.8))
	r.expect("selected")
	if len(r.selected) != 0 {
		t.Errorf("still selected: %v", r.selected)
	}
}

func TestDoubleClickAddsAKeyOffTheCurve(t *testing.T) {
	r := newCurveRig(t, 0, 0, 1, 1)
	r.doubleClick(r.point(0.2, 0.8))
	r.keysAre(0, 0, 0.2, 0.8, 1, 1)
}

func TestKeysCrossAndKeepTheirIdentity(t *testing.T) {
	r := newCurveRig(t, 0, 0, 0.3, 0.3, 0.5, 0.5, 1, 1)
	id := r.curve[1].ID
	r.drag(r.point(0.3, 0.3), r.point(0.8, 0.6))
	r.keysAre(0, 0, 0.5, 0.5, 0.8, 0.6, 1, 1)
	if r.curve[2].ID != id {
		t.Error("another key was moved")
	}
}

func TestCtrlSnapsAndShiftLocksAKey(t *testing.T) {
	r := newCurveRig(t, 0, 0, 0.41, 0.43, 1, 1)
	r.press(r.point(0.41, 0.43))
	r.with(fyne.KeyModifierControl, func() { r.move(r.point(0.26, 0.69)) })
	if k := r.curve[1]; k.X != 0.25 || k.Y != 0.7 {
		t.Errorf("snapped to %v, %v", k.X, k.Y)
	}
	r.with(fyne.KeyModifierShift, func() { r.move(r.point(0.46, 0.8)) })
	r.keysAre(0, 0, 0.41, 0.8, 1, 1)
	r.with(fyne.KeyModifierShift, func() { r.move(r.point(0.8, 0.5)) })
	r.keysAre(0, 0, 0.8, 0.43, 1, 1)
}

func TestEscTakesBackADragAndTheKeyItAdded(t *testing.T) {
	for name, escape := range map[string]func(*curveRig){
		"alone": func(r *curveRig) { r.key(fyne.KeyEscape) },
		"with Ctrl down": func(r *curveRig) {
			r.e.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyEscape, Modifier: fyne.KeyModifierControl})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newCurveRig(t, 0, 0, 1, 1)
			r.press(r.point(0.5, 0.5))
			r.move(r.point(0.5, 0.8))
			escape(r)
			r.move(r.point(0.5, 0.9))
			r.release()
			r.expect("changed selected changed cancelled selected")
			if len(r.e.Curve()) != 2 || len(r.selected) != 0 {
				t.Errorf("left with %v, selection %v", r.e.Curve(), r.selected)
			}
		})
	}
}

func TestDraggingOffTheGraphRemovesAKeyButNotAnEnd(t *testing.T) {
	r := newCurveRig(t, 0, 0, 0.5, 0.5, 1, 1)
	r.drag(r.point(1, 1), r.point(0.9, 1.5))
	r.keysAre(0, 0, 0.5, 0.5, 0.9, 1)
	r.press(r.point(0.5, 0.5))
	r.move(r.point(0.5, -0.5))
	r.keysAre(0, 0, 0.9, 1)
	r.move(r.point(0.5, 0.2))
	r.keysAre(0, 0, 0.5, 0.2, 0.9, 1)
	r.move(r.point(-0.5, 0.2))
	r.release()
	r.keysAre(0, 0, 0.9, 1)
	if len(r.selected) != 0 {
		t.Errorf("a removed key is selected: %v", r.selected)
	}
}

func TestSeveralKeysAreSelectedAndMoveTogether(t *testing.T) {
	for name, selectBoth := range map[string]func(*curveRig){
		"Shift+click": func(r *curveRig) {
			r.click(r.point(0.3, 0.3))
			r.with(fyne.KeyModifierShift, func() {
				r.click(r.point(0, 0))
				r.click(r.point(0.6, 0.6))
				r.click(r.point(0, 0))
			})
		},
		"box": func(r *curveRig) { r.drag(r.point(0.2, 0.7), r.point(0.7, 0.2)) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newCurveRig(t, 0, 0, 0.3, 0.3, 0.6, 0.6, 1, 1)
			selectBoth(r)
			r.drag(r.point(0.3, 0.3), r.point(0.4, 0.9))
			r.keysAre(0, 0, 0.4, 0.7, 0.7, 1, 1, 1) // the upper key stops both at the top
			r.expect("selected changed ended")
		})
	}
}

func TestTangentHandlesTurnTogetherUnlessBroken(t *testing.T) {
	r := newCurveRig(t, 0, 0, 0.5, 0.5, 1, 1)
	turn := func(side int, x, y, in, out float64) {
		t.Helper()
		ends, _ := r.e.handles()
		r.drag(ends[side], r.point(x, y))
		r.near("in", r.curve[1].In, in)
		r.near("out", r.curve[1].Out, out)
	}
	r.click(r.point(0.5, 0.5))
	turn(1, 0.6, 0.7, 2, 2)
	r.with(fyne.KeyModifierShift, func() { turn(0, 0.3, 0.4, 0.5, 2) })
	turn(1, 0.7, 0.5, 0.5, 0)
	r.rightClick(r.point(0.5, 0.5), "Broken tangents")
	turn(0, 0.4, 0.4, 1, 1)
	r.rightClick(r.point(0.5, 0.5), "Broken tangents")
	turn(0, 0.4, 0.2, 3, 1)
	if r.curve[1].Mode != grading.KeyFree {
		t.Errorf("mode is %v", r.curve[1].Mode)
	}
}

func TestCurveMenuSetsModesDeletesAndResets(t *testing.T) {
	r := newCurveRig(t, 0, 0.1, 0.5, 0.7, 1, 1)
	r.e.SetDefault(grading.NewCurve(grading.Key{Y: 0.5}, grading.Key{X: 1, Y: 0.5}))
	before := r.curve.Compile()(0.7)
	for _, mode := range []grading.KeyMode{grading.KeyLinear, grading.KeyStep, grading.KeySmooth, grading.KeyFree} {
		r.rightClick(r.point(0.5, 0.7), keyModeLabels()[mode])
		if r.curve[1].Mode != mode || r.e.mode.Selected() != int(mode) {
			t.Errorf("mode is %v, want %v", r.curve[1].Mode, mode)
		}
	}
	r.near("the curve after freeing a smooth key", r.curve.Compile()(0.7), before)
	r.rightClick(r.point(0.5, 0.7), "Delete")
	r.keysAre(0, 0.1, 1, 1)
	r.log = nil
	r.rightClick(r.point(0.8, 0.1), "Reset curve")
	r.keysAre(0, 0.5, 1, 0.5)
	r.expect("changed ended")
}

func TestCurveKeyboard(t *testing.T) {
	r := newCurveRig(t, 0, 0, 0.4, 0.4, 1, 1)
	r.key(fyne.KeyTab)
	r.key(fyne.KeyTab)
	r.key(fyne.KeyUp)
	r.with(fyne.KeyModifierShift, func() { r.key(fyne.KeyLeft) })
	r.keysAre(0, 0, 92.0/255, 103.0/255, 1, 1)
	r.expect("selected changed ended changed ended")
	r.key(fyne.KeyDelete)
	r.with(fyne.KeyModifierShift, func() { r.key(fyne.KeyTab) })
	r.key(fyne.KeyDown)
	r.key(fyne.KeyDelete) // two keys always stay
	r.keysAre(0, 0, 1, 254.0/255)
}

func TestKeysThatAnEditorDoesNotUseReachTheWindow(t *testing.T) {
	r := newCurveRig(t, 0, 0, 1, 1)
	r.window.Canvas().SetOnTypedKey(func(e *fyne.KeyEvent) { r.note(string(e.Name)) })
	r.key(fyne.KeyF)
	r.key(fyne.KeySpace)
	r.expect("Space")
}

func TestInAndOutFieldsTakeLevelsOrFractions(t *testing.T) {
	r := newCurveRig(t, 0, 0, 0.4, 0.6, 1, 1)
	r.click(r.point(0.4, 0.6))
	if in, out := r.e.in.Text(), r.e.out.Text(); in != "102" || out != "153" {
		t.Errorf("fields show %s and %s", in, out)
	}
	r.fill(r.e.in, "64")
	r.fill(r.e.out, "lots")
	test.Tap(r.e.units)
	r.fill(r.e.out, "0,3")
	if k := r.curve[1]; k.X != 64.0/255 || k.Y != 0.3 || r.e.in.Text() != "0.251" {
		t.Errorf("key is %v, shown at %s", k, r.e.in.Text())
	}
	r.expect("selected changed ended changed ended")
	if r.window.Canvas().Focused() != r.e {
		t.Error("the graph did not get the keyboard back")
	}
}

func TestWheelZoomsMiddleDragPansAndFFrames(t *testing.T) {
	r := newCurveRig(t, 0, 0, 0.4, 0.4, 0.5, 0.5, 1, 1)
	pointer, corner := r.point(0.4, 0.6), r.point(0, 0)
	r.wheel(pointer, 3)
	r.within("drift under the pointer", r.point(0.4, 0.6).Distance(pointer), 0, 0.01)
	r.within("magnification", r.point(0, 0).Distance(pointer)/corner.Distance(pointer), 1.25*1.25*1.25, 0.01)
	r.middleDrag(pointer, pointer.Add(paint.Pt(20, -30)))
	r.within("pan", r.point(0.4, 0.6).Distance(pointer.Add(paint.Pt(20, -30))), 0, 0.01)
	r.key(fyne.KeyF)
	r.near("the corner's distance from home", r.point(0, 0).Distance(corner), 0)
	r.drag(r.point(0.3, 0.6), r.point(0.6, 0.3))
	r.key(fyne.KeyF)
	if a, b := r.point(0.4, 0.4), r.point(0.5, 0.5); b.X-a.X < 150 || !r.e.plot().Has(a) || !r.e.plot().Has(b) {
		t.Errorf("the selection is framed at %v and %v", a, b)
	}
	r.expect("selected")
}

func TestTheWheelScrollsThePanelPastTheGraphUnlessAimedAtIt(t *testing.T) {
	r := newCurveRig(t, 0, 0, 1, 1)
	panel := container.NewVScroll(container.NewVBox(r.e, NewCurveEditor()))
	r.window.SetContent(panel)
	r.window.Resize(fyne.NewSize(300, 320))
	pointer := r.point(0.5, 0.5)
	r.wheel(pointer, -3)
	r.wheel(pointer, 1)
	r.near("the panel's offset", float64(panel.Offset.Y), 50)
	r.near("the span shown", r.e.across.Span(), 1)
	r.wheel(pointer.Add(paint.Pt(2, 0)), 1)
	r.near("the panel's offset", float64(panel.Offset.Y), 50)
	r.near("the span shown", r.e.across.Span(), 0.8)
}

func TestACurveIsCopiedAsJSONAndABadPasteLosesNothing(t *testing.T) {
	from := newCurveRig(t, 0, 0.25, 1, 0.75)
	text := from.copy()
	if !strings.Contains(text, `{"x": 0, "y": 0.25}`) {
		t.Errorf("copied %s", text)
	}
	r := newCurveRig(t, 0, 0, 1, 1)
	r.paste(text)
	r.expect("changed ended")
	if r.curve[0].ID == from.curve[0].ID {
		t.Error("the copy shares an ID with the original")
	}
	for _, bad := range []string{"", "hello", "[]", "null", `[{"x": 2, "y": 0}]`, `{"stops": []}`} {
		r.message = ""
		if r.paste(bad); r.message == "" {
			t.Errorf("no message for %q", bad)
		}
	}
	r.keysAre(0, 0.25, 1, 0.75)
	r.expect("")
}

func TestAddKeyAtAddsOneKeyAtATone(t *testing.T) {
	r := newCurveRig(t, 0, 0, 1, 0.5)
	r.e.AddKeyAt(0.6)
	r.e.AddKeyAt(0.601)
	r.keysAre(0, 0, 0.6, 0.3, 1, 0.5)
	r.expect("changed selected ended")
}

func TestAHueKeyWrapsRoundTheEdge(t *testing.T) {
	r := newCurveRig(t, 0, 0.5, 0.5, 0.5, 1, 0.5)
	r.e.SetAxis(layer.AxisHue)
	r.drag(r.point(0, 0.5), r.point(-0.2, 0.8))
	r.keysAre(0.5, 0.5, 0.8, 0.8) // the two ends were one key
}

func TestTheCurveIsDrawnSmoothlyOverItsBackdrop(t *testing.T) {
	r := newCurveRig(t, 0, 0.3, 1, 0.45)
	r.e.SetAxis(layer.AxisRed)
	empty := r.pixel(r.point(0.6, 0.1))
	r.e.SetHistogram(slices.Repeat([]float32{0.5}, 256))
	r.e.SetOthers([]OtherCurve{{grading.NewCurve(grading.Key{Y: 0.9}), layer.AxisBlue}})
	if p := r.pixel(r.point(0.6, 0.39)); p.R < 200 || p.G > 120 {
		t.Errorf("the curve is %v", p)
	}
	if p := r.pixel(r.point(0.4, 0.9)); p.B < p.R+40 || p.B > 200 {
		t.Errorf("the other channel is %v", p)
	}
	if r.pixel(r.point(0.6, 0.1)) == empty || r.pixel(r.point(0.6, 0.7)) != empty {
		t.Error("the histogram is not drawn to its height")
	}
	shades, img, along := map[uint8]bool{}, r.bitmap(1), r.point(0.7, 0.405)
	for dx := -8; dx <= 8; dx++ {
		shades[img.RGBAAt(int(along.X)+dx, int(along.Y)).R] = true
	}
	if len(shades) < 6 {
		t.Errorf("a shallow line crosses a row in only %d shades", len(shades))
	}
}

func BenchmarkCurveDragAtScale2(b *testing.B) {
	r := newCurveRig(b, 0, 0, 0.5, 0.5, 1, 1)
	r.press(r.point(0.5, 0.5))
	for i := 0; b.Loop(); i++ {
		r.move(r.point(0.5, 0.6+float64(i%20)/100))
		r.bitmap(2)
	}
}
