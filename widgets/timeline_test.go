package widgets

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"looksmith/grading"
	"looksmith/widgets/internal/paint"
)

type timelineRig struct {
	*hand
	line *Timeline
}

// newTimelineRig makes a timeline on which a unit is two minutes.
func newTimelineRig(t *testing.T, minutes ...int) timelineRig {
	studioApp(t)
	line := NewTimeline()
	r := timelineRig{newHand(t, &line.surface, 720+2*timelineMargin, 120), line}
	var keys []TimeKey
	for _, minute := range minutes {
		keys = append(keys, TimeKey{grading.NewID(), minute, "Look"})
	}
	line.SetKeys(keys)
	line.OnChanged = func(keys []TimeKey) { r.note("changed"); line.SetKeys(keys) }
	line.OnAddRequested = func(minute int) { r.note(fmt.Sprint("add", minute)) }
	return r
}

func inKeyLane(minute float64) paint.Point { return paint.Pt(timelineMargin+minute/2, 84) }

func onFilmstrip(minute float64) paint.Point { return paint.Pt(timelineMargin+minute/2, 50) }

func (r timelineRig) minutesAre(want ...int) {
	r.Helper()
	var got []int
	for _, k := range r.line.keys {
		got = append(got, k.Minute)
	}
	if !slices.Equal(got, want) {
		r.Errorf("keys are at %v, want %v", got, want)
	}
}

func TestTimeKeysDragThroughMidnightSnapAndNeverShareAMinute(t *testing.T) {
	r := newTimelineRig(t, 360, 1380)
	r.drag(inKeyLane(1380), inKeyLane(1500))
	r.minutesAre(60, 360)
	r.with(fyne.KeyModifierControl, func() { r.drag(inKeyLane(60), inKeyLane(200)) })
	r.minutesAre(195, 360)
	r.drag(inKeyLane(195), inKeyLane(360))
	r.minutesAre(360, 361)
	r.key(fyne.KeyLeft)
	r.minutesAre(359, 360)
	r.expect("changed ended changed ended changed ended changed ended")
}

func TestEscRestoresATimeKeyAndDeleteRemovesIt(t *testing.T) {
	r := newTimelineRig(t, 360, 720, 1080)
	r.press(inKeyLane(360))
	r.move(inKeyLane(500))
	r.key(fyne.KeyEscape)
	r.release()
	r.minutesAre(360, 720, 1080)
	r.key(fyne.KeyDelete)
	r.rightClick(inKeyLane(1080), "Delete")
	r.minutesAre(720)
	r.expect("changed cancelled changed ended changed ended")
}

func TestScrubbingLoopsAndIsNotAnEdit(t *testing.T) {
	r := newTimelineRig(t, 360)
	var minute float64
	r.line.OnScrubbed = func(to float64) { minute = to }
	r.drag(onFilmstrip(1300), onFilmstrip(1470))
	r.near("the time", minute, 30)
	r.click(inKeyLane(366))
	r.near("the time after a click on a key", minute, 360)
	r.expect("")
	if r.line.SetTime(-15); r.captions()[0] != "23:45" {
		t.Errorf("the clock shows %s", r.captions()[0])
	}
}

func TestEmptyTimeAsksForAKey(t *testing.T) {
	r := newTimelineRig(t, 360)
	r.doubleClick(inKeyLane(600))
	r.rightClick(inKeyLane(810), "Add a key at 13:30")
	r.doubleClick(onFilmstrip(360))
	r.expect("add600 add810 add361")
}

func TestTheFilmstripSpansTheDay(t *testing.T) {
	r := newTimelineRig(t)
	var thumbnails []*image.RGBA
	for _, level := range []uint8{10, 100, 200} {
		thumbnails = append(thumbnails, &image.RGBA{Pix: []uint8{level, 0, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
	}
	r.bitmap(2)
	r.line.SetThumbnails(thumbnails)
	for i, minute := range []float64{20, 500, 1400} {
		if got := r.pixel(onFilmstrip(minute)); got != thumbnails[i].RGBAAt(0, 0) {
			t.Errorf("minute %v shows %v", minute, got)
		}
	}
}
