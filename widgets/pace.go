package widgets

import (
	"time"

	"fyne.io/fyne/v2"
)

const (
	// slowRepaint is just over one of Fyne's ticks. A GPU repaints well within one.
	slowRepaint = 18 * time.Millisecond
	// longestWait is how long a drag holds still for a preview before it goes on without it.
	longestWait = 200 * time.Millisecond
	// restAfter is how long the pacer goes on ticking after a drag's last move.
	restAfter = time.Second
)

// repainter is the part of Fyne's desktop canvas that decides whether a tick repaints it. It is not
// in fyne.Canvas, so a canvas without it, such as the test driver's, is not paced.
type repainter interface {
	CheckDirtyAndClear() bool
	SetDirty()
}

// pacer makes at most one move of a drag in each of Fyne's ticks, between its reading the pointer
// and its repainting the window.
//
// Fyne repaints the whole window for any change, and reads no events meanwhile. Where that is slow,
// as without a GPU, a frame drawn during one repaint would reach the screen only after the next. So
// there the two take turns: a move, its frame, then one repaint for the handle and the picture.
// A frame that just misses a tick leaves the window idle until the next. To make that time up, the
// following move shares the frame's repaint. Sharing them all would leave the picture further behind the hand.
type pacer struct {
	window repainter
	ticker *fyne.Animation // nil at rest
	move   func()          // the newest that has not been made
	moved  time.Time

	collect   func()        // shows the frame, if it is finished
	awaiting  bool          // a frame is being drawn
	ready     time.Time     // when a frame was handed over, if one has been since the last move
	turn      bool          // the last move's repaint must come before another move
	withheld  bool          // the window needs a repaint
	repainted time.Time     // when the last tick began a repaint, if it did
	repaint   time.Duration // how long the last took
}

// pace belongs to the UI thread, as the one pointer does.
var pace pacer

// AwaitPreview tells drags that a frame is being drawn.
func AwaitPreview() { pace.awaiting = true }

// CollectPreviewWith has each tick of a drag call collect, which should show a frame if one is finished.
// When repaints fill the ticks, fyne.Do can wait through several.
func CollectPreviewWith(collect func()) { pace.collect = collect }

// PreviewShown tells drags that a frame is ready for the next repaint.
func PreviewShown() { pace.ready = time.Now() }

// paced makes a move of a drag on o in the next tick that has room for it, unless a newer one comes first.
func paced(o fyne.CanvasObject, move func()) {
	pace.move = move
	window, ok := canvasOf(o).(repainter)
	if !ok {
		catchUp()
	} else if pace.ticker == nil {
		pace.window = window
		pace.ticker = &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
			if !pace.tick(time.Now()) {
				pace.ticker.Stop()
				pace.ticker = nil
			}
		}}
		pace.ticker.Start()
	}
}

// catchUp must come before a drag ends, so that it ends where the pointer is.
func catchUp() { pace.makeMove() }

func (p *pacer) makeMove() {
	move := p.move
	p.move = nil
	fire(move)
}

// tick reports whether there is any need for another.
func (p *pacer) tick(now time.Time) bool {
	if !p.repainted.IsZero() {
		p.repaint, p.repainted = now.Sub(p.repainted), time.Time{}
	}
	fire(p.collect)
	idled := p.turn && !p.ready.IsZero() && now.Sub(p.ready) > p.repaint*2/5
	if p.move != nil && (!p.turn || idled) {
		p.moved, p.awaiting, p.ready = now, false, time.Time{}
		p.makeMove()
		p.turn = p.repaint > slowRepaint && p.awaiting && !idled
	}
	p.turn = p.turn && p.ready.IsZero() && now.Sub(p.moved) < longestWait
	if p.withheld = p.window.CheckDirtyAndClear() || p.withheld; p.withheld && !p.turn {
		p.window.SetDirty()
		p.withheld, p.repainted = false, now
	}
	return p.move != nil || now.Sub(p.moved) < restAfter
}
