package app

import (
	"os"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"looksmith/widgets"
)

// BenchmarkDragCallbacks times what runs on the UI thread in a drag of a curve's middle key: the press,
// each move, each result that the workers hand back, and the release. LOOKSMITH_BENCH names a project.
func BenchmarkDragCallbacks(b *testing.B) {
	var args []string
	if path := os.Getenv("LOOKSMITH_BENCH"); path != "" {
		args = append(args, path)
	}
	d := openDesk(b, deskOptions{}, args...)
	d.studio.Window.Resize(fyne.NewSize(1854, 966))
	d.until("a frame", func() bool { return d.frame() != nil })
	editor := all[*widgets.CurveEditor](d)[0]
	at := func(up int) fyne.PointEvent {
		return fyne.PointEvent{Position: fyne.NewPos(editor.Size().Width/2, editor.Size().Width/2-float32(up))}
	}
	var taken []time.Duration
	timed := func(callback func()) {
		start := time.Now()
		callback()
		taken = append(taken, time.Since(start))
		time.Sleep(8 * time.Millisecond)
	}
	before := d.Revision()
	timed(func() { editor.MouseDown(&desktop.MouseEvent{PointEvent: at(0), Button: desktop.MouseButtonPrimary}) })
	for i := 0; b.Loop(); i++ {
		timed(func() { editor.Dragged(&fyne.DragEvent{PointEvent: at(1 + min(i%100, 100-i%100))}) })
		timed(d.pump)
	}
	if timed(editor.DragEnd); d.Revision() == before {
		b.Fatal("the drag missed the curve")
	}
	b.ReportMetric(slices.Max(taken).Seconds()*1000, "ms-longest")
}
