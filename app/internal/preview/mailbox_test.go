package preview

import (
	"context"
	"slices"
	"testing"
)

func TestTheNewestJobAndTheNewestResultWin(t *testing.T) {
	ui := make(chan func(), 10)
	m := NewMailbox(func(f func()) { ui <- f })
	var ran, shown []int
	started, release, finished := make(chan struct{}), make(chan struct{}), make(chan struct{})
	job := func(n int) Job {
		return func(ctx context.Context) func() {
			if ran = append(ran, n); n == 1 {
				close(started)
				<-ctx.Done() // a newer job is waiting
				<-release
			}
			return func() { shown = append(shown, n) }
		}
	}
	m.Post(job(1))
	<-started
	m.Post(job(2))
	m.Post(func(ctx context.Context) func() {
		m.Post(func(context.Context) func() { close(finished); return nil })
		return job(3)(ctx)
	})
	close(release)
	<-finished
	for len(ui) > 0 {
		(<-ui)()
	}
	if !slices.Equal(ran, []int{1, 3}) || !slices.Equal(shown, []int{3}) {
		t.Errorf("ran %v and showed %v", ran, shown)
	}
	m.Close()
	m.Post(job(4))
	if m.Close(); len(ran) != 2 {
		t.Error("a job ran after Close")
	}
}
