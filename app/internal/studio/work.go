package studio

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// progressDelay keeps quick work from flashing its progress.
const progressDelay = 200 * time.Millisecond

// Task is slow work that the user asked for.
type Task struct {
	Doing  string // in the status bar, as in "Exporting"
	Failed string // the title over its error, as in "Could not export"
	// Run works away from the UI thread, so it must use snapshots and not the Studio. It may report
	// progress in 0..1. The function it returns, if any, then runs on the UI thread, where the
	// document may have been edited meanwhile. It is dropped if another project has been opened.
	Run func(ctx context.Context, progress func(float64)) (finish func(), err error)
	// Ended, if set, runs on the UI thread however the task ends, before its result is used.
	Ended func()
}

type running struct {
	doing   string
	cancel  context.CancelFunc
	percent atomic.Int32
	slow    bool
}

type tasks struct {
	active []*running
	wait   sync.WaitGroup
}

// Work starts a task. While it lasts, the status bar shows its progress and a way to cancel it.
func (st *Studio) Work(t Task) {
	ctx, cancel := context.WithCancel(context.Background())
	r, opened := &running{doing: t.Doing, cancel: cancel}, st.Session.Opened()
	st.work.active = append(st.work.active, r)
	timer := time.AfterFunc(progressDelay, func() { st.Do(func() { r.slow = true; st.showWork() }) })
	st.work.wait.Go(func() {
		finish, err := t.Run(ctx, func(done float64) {
			if percent := int32(100 * done); r.percent.Swap(percent) != percent {
				st.Do(st.showWork)
			}
		})
		timer.Stop()
		st.Do(func() {
			defer cancel()
			st.work.active = slices.DeleteFunc(st.work.active, func(other *running) bool { return other == r })
			st.showWork()
			if t.Ended != nil {
				t.Ended()
			}
			switch {
			case errors.Is(err, context.Canceled):
			case err != nil:
				st.Fail(t.Failed, err)
			case finish != nil && opened == st.Session.Opened():
				finish()
			}
		})
	})
}

// Working reports whether any task is under way.
func (st *Studio) Working() bool { return len(st.work.active) > 0 }

func (st *Studio) showWork() {
	i := slices.IndexFunc(st.work.active, func(r *running) bool { return r.slow })
	if i < 0 {
		st.Status.showTask(nil)
		return
	}
	st.Status.showTask(st.work.active[i])
}

func (t *tasks) stop() {
	for _, r := range t.active {
		r.cancel()
	}
	t.wait.Wait()
}
