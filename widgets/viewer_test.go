package widgets

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"looksmith/widgets/internal/paint"
)

// newViewerRig shows an 800 by 400 picture in 400 by 300 units.
func newViewerRig(t *testing.T) (*Viewer, *hand) {
	studioApp(t)
	v := NewViewer()
	h := newHand(t, &v.surface, 400, 300)
	v.SetPictureSize(image.Pt(800, 400))
	v.OnViewChanged = func() { h.note("view") }
	v.OnPick = func(p image.Point) { h.note(fmt.Sprint("pick", p)) }
	v.OnLine = func(from, to image.Point) { h.note(fmt.Sprint("line", from, to)) }
	v.OnToolCancelled = func() { h.note("esc") }
	return v, h
}

func viewIs(t *testing.T, v *Viewer, want ViewState) {
	t.Helper()
	if v.View() != want {
		t.Errorf("view is %+v, want %+v", v.View(), want)
	}
}

func TestTheViewerFitsInDevicePixelsAndFollowsItsSize(t *testing.T) {
	v, h := newViewerRig(t)
	viewIs(t, v, ViewState{400, 300, 0.5, 0, 50})
	h.window.Canvas().(test.WindowlessCanvas).SetScale(2)
	h.window.Resize(fyne.NewSize(600, 200))
	viewIs(t, v, ViewState{1200, 400, 1, 200, 0})
	h.expect("view")
}

func TestTheViewerZoomsAboutThePointerAndPansWithinThePicture(t *testing.T) {
	v, h := newViewerRig(t)
	var under image.Point
	v.OnHover = func(p image.Point, _ bool) { under = p }
	h.wheel(paint.Pt(100, 150), 4)
	h.near("the scale, which pauses at 100%", v.View().Scale, 1)
	h.within("the column under the pointer", float64(under.X), 200, 1)
	v.Fit()
	v.ActualSize()
	viewIs(t, v, ViewState{400, 300, 1, -200, -50})
	h.drag(paint.Pt(100, 100), paint.Pt(130, 80))
	viewIs(t, v, ViewState{400, 300, 1, -170, -70})
	h.middleDrag(paint.Pt(0, 0), paint.Pt(390, 290))
	viewIs(t, v, ViewState{400, 300, 1, 0, 0})
	h.wheel(paint.Pt(10, 10), -9)
	if viewIs(t, v, ViewState{400, 300, 0.5, 0, 50}); !v.fitted {
		t.Error("zooming out did not end fitted")
	}
}

func TestTheWipeIsDraggedAndCaptioned(t *testing.T) {
	v, h := newViewerRig(t)
	h.drag(paint.Pt(200, 100), paint.Pt(100, 100))
	h.expect("")
	v.SetWipe(true)
	h.drag(paint.Pt(202, 100), paint.Pt(102, 100))
	h.near("the wipe", v.Wipe(), 0.25)
	h.expect("view")
	if !slices.Equal(h.captions(), []string{"Before", "After"}) {
		t.Errorf("captions are %q", h.captions())
	}
	h.drag(paint.Pt(100, 100), paint.Pt(-50, 100))
	if v.Wipe() != 0 || !slices.Equal(h.captions(), []string{"After"}) {
		t.Errorf("at %v, captions are %q", v.Wipe(), h.captions())
	}
}

func TestViewerToolsReportPicturePixels(t *testing.T) {
	v, h := newViewerRig(t)
	v.OnDragTo = func(p image.Point) { h.note(fmt.Sprint(p)) }
	h.with(fyne.KeyModifierControl, func() {
		h.click(paint.Pt(10, 60))
		h.click(paint.Pt(10, 10)) // above the picture
	})
	h.expect("pick(21,21)")
	v.SetTool(ToolPick)
	h.click(paint.Pt(399, 249))
	h.key(fyne.KeyEscape)
	h.expect("pick(799,399) esc")
	v.SetTool(ToolLine)
	h.drag(paint.Pt(10, 60), paint.Pt(500, 100))
	h.expect("line(21,21) (799,101)")
	h.press(paint.Pt(10, 60))
	h.move(paint.Pt(50, 60))
	h.key(fyne.KeyEscape)
	h.release()
	h.expect("esc")
	v.SetTool(ToolDrag)
	h.drag(paint.Pt(10, 60), paint.Pt(30, 60))
	h.expect("(21,21) (41,21) (61,21) ended")
}

func TestAFrameIsShownPixelForPixel(t *testing.T) {
	v, h := newViewerRig(t)
	h.window.Canvas().(test.WindowlessCanvas).SetScale(2)
	h.window.Resize(fyne.NewSize(200, 150))
	frame := image.NewRGBA(image.Rect(0, 0, 6, 4))
	for i := range frame.Pix {
		frame.Pix[i] = uint8(i*37) | uint8(i%4/3*255)
	}
	v.SetFrame(frame, image.Pt(20, 30))
	shot := h.window.Canvas().Capture()
	for i := range 24 {
		if got, want := color.RGBAModel.Convert(shot.At(20+i%6, 30+i/6)), frame.At(i%6, i/6); got != want {
			t.Fatalf("pixel %d is %v, want %v", i, got, want)
		}
	}
}

func TestATextureIsStretchedCrisplyOverACheckerboard(t *testing.T) {
	studioApp(t)
	v, texture := NewTextureView(20), image.NewNRGBA(image.Rect(0, 0, 3, 1))
	texture.Pix = []uint8{255, 0, 0, 255, 0, 0, 255, 255, 0, 255, 0, 0}
	v.SetImage(texture)
	window := test.NewTempWindow(t, v)
	window.SetPadded(false)
	window.Resize(fyne.NewSize(90, 24))
	shot := window.Canvas().Capture()
	at := func(x int) color.NRGBA { return color.NRGBAModel.Convert(shot.At(x, 2)).(color.NRGBA) }
	if at(29) != texture.At(0, 0) || at(30) != texture.At(1, 0) || at(62) == at(68) || at(62).G != at(62).R {
		t.Errorf("shown as %v %v %v %v", at(29), at(30), at(62), at(68))
	}
}

func TestEscTakesAPanBack(t *testing.T) {
	v, h := newViewerRig(t)
	v.ActualSize()
	h.press(paint.Pt(100, 100))
	h.move(paint.Pt(130, 80))
	viewIs(t, v, ViewState{400, 300, 1, -170, -70})
	v.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	viewIs(t, v, ViewState{400, 300, 1, -200, -50})
}

func TestTheViewerReportsThePixelThatIsUnderThePointerNow(t *testing.T) {
	v, h := newViewerRig(t)
	var under image.Point
	v.OnHover = func(p image.Point, _ bool) { under = p }
	is := func(when string, want image.Point) {
		t.Helper()
		if under != want {
			t.Errorf("%s it is %v, want %v", when, under, want)
		}
	}
	h.hover(paint.Pt(100, 100))
	v.ActualSize()
	is("after a zoom", image.Pt(300, 150))
	h.press(paint.Pt(100, 100))
	h.move(paint.Pt(130, 80))
	is("in a pan", image.Pt(300, 150))
	h.key(fyne.KeyEscape)
	is("after Esc", image.Pt(330, 130))
	h.move(paint.Pt(140, 90))
	is("with the button still down", image.Pt(340, 140))
	h.release()
	v.SetWipe(true)
	h.press(paint.Pt(200, 100))
	h.move(paint.Pt(250, 120))
	is("in a drag of the wipe", image.Pt(450, 170))
	h.release()
	v.MouseOut()
	v.Fit()
	is("once it has left", image.Point{})
}

func TestAPictureComesBackZoomedAsItWasLeft(t *testing.T) {
	v, h := newViewerRig(t)
	v.ActualSize()
	h.drag(paint.Pt(100, 100), paint.Pt(130, 80))
	for _, want := range []ViewState{{400, 300, 1, -170, -70}, {400, 300, 0.5, 0, 50}} {
		v.SetPictureSize(image.Pt(200, 150))
		viewIs(t, v, ViewState{400, 300, 2, 0, 0})
		v.SetPictureSize(image.Pt(800, 400))
		viewIs(t, v, want)
		v.Fit()
	}
}
