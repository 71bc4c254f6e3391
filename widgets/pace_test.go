package widgets

import (
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"looksmith/widgets/internal/paint"
)

func TestADragKeepsInStepWithThePreviewAndEndsAtThePointer(t *testing.T) {
	test.NewTempApp(t)
	t.Cleanup(PreviewShown)
	var moves []float64
	s := new(surface)
	s.held = &drag{move: func(to paint.Point) {
		moves = append(moves, to.X)
		AwaitPreview()
		pace.until = pace.until.Add(time.Hour) // however slow the machine
	}}
	moveTo := func(xs ...float32) {
		for _, x := range xs {
			s.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(x, 0)}})
		}
	}
	moveTo(1, 2, 3)
	PreviewShown()
	pace.until = time.Now().Add(-time.Millisecond) // a preview that is late
	moveTo(4, 5, 6)
	s.DragEnd()
	PreviewShown()
	if want := []float64{1, 3, 4, 6}; !slices.Equal(moves, want) {
		t.Errorf("the moves were %v, want %v", moves, want)
	}
}
