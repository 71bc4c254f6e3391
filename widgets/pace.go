package widgets

import "time"

// longestWait is how long a drag holds still for a preview before it goes on without it.
const longestWait = 250 * time.Millisecond

// pace keeps drags in step with the preview. It belongs to the UI thread, as the one pointer does.
//
// Fyne repaints the whole window for any change. If a handle moved while its frame was being drawn,
// each frame would cost several repaints, which without a GPU come out of the same cores.
var pace struct {
	until time.Time
	move  func() // the newest that has been held back
}

// AwaitPreview holds the moves of a drag back until PreviewShown. Call it on starting to draw a frame.
func AwaitPreview() { pace.until = time.Now().Add(longestWait) }

// PreviewShown makes the newest move that was held back, so that one repaint shows both.
func PreviewShown() {
	pace.until = time.Time{}
	catchUp()
}

// paced makes a move now, or when the awaited preview is shown.
func paced(move func()) {
	if pace.move = move; time.Now().After(pace.until) {
		catchUp()
	}
}

// catchUp must come before a drag ends, so that it ends where the pointer is.
func catchUp() {
	move := pace.move
	pace.move = nil
	fire(move)
}
