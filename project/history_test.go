package project_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"looksmith/grading"
	"looksmith/grading/gradingtest"
	"looksmith/project"
)

func TestUndoRestoresEveryEarlierFileAndRedoEveryLaterOne(t *testing.T) {
	for seed := range 20 {
		r := gradingtest.Seeded(seed)
		h := project.NewHistory(project.State{Document: randomDocument(r)})
		files := [][]byte{h.State().Document.Encode()}
		for range 30 {
			for range 1 + r.IntN(3) {
				h.Update("Edit", randomEdit(r, h.State().Document))
			}
			switch r.IntN(6) {
			case 0:
				h.Cancel()
			case 1:
				h.GoTo(h.Done() - 2)
			default:
				h.Commit()
				files = append(files[:h.Done()], h.State().Document.Encode())
			}
		}
		for _, step := range append(r.Perm(len(files)), 0) {
			if h.GoTo(step); h.Len() != len(files)-1 || !bytes.Equal(h.State().Document.Encode(), files[step]) {
				t.Fatalf("seed %d: step %d of %d is not as it was", seed, step, h.Len())
			}
		}
	}
}

func TestAGestureIsOneStepAndUndoRestoresTheSelection(t *testing.T) {
	h := project.NewHistory(project.State{})
	saved := h.Revision()
	h.Select(grading.Selection{1})
	h.Commit() // nothing is under way
	h.Update("Add key", project.New())
	h.Select(grading.Selection{2})
	h.Update("Move key", project.New())
	if !h.Busy() || h.Revision() == saved || h.Len() != 0 {
		t.Error("a gesture under way is a change, but not yet a step")
	}
	h.Commit()
	if h.GoTo(0); h.Len() != 1 || h.Label(1) != "Add key" || h.Revision() != saved || !slices.Equal(h.State().Selection, grading.Selection{1}) {
		t.Errorf("after undo: %+v", h.State())
	}
	h.Update("Abandoned", project.New())
	if h.GoTo(9); h.CanRedo() || h.Revision() == saved || !slices.Equal(h.State().Selection, grading.Selection{2}) {
		t.Errorf("after redo: %+v", h.State())
	}
}

func TestQuickNudgesOfOneSelectionMerge(t *testing.T) {
	h, now := project.NewHistory(project.State{}), time.Now()
	for i, c := range []struct {
		label     string
		wait      time.Duration
		selection grading.Selection
		steps     int
	}{
		{"Move", 0, grading.Selection{1}, 1}, {"Move", 700, grading.Selection{1}, 1}, {"Move", 700, grading.Selection{1}, 1},
		{"Move", 900, grading.Selection{1}, 2}, {"Turn", 1, grading.Selection{1}, 3}, {"Turn", 1, grading.Selection{2}, 4},
		{"Turn", 1, grading.Selection{2, 3}, 5},
	} {
		now = now.Add(c.wait * time.Millisecond)
		h.Select(c.selection)
		h.Update(c.label, project.New())
		if h.CommitNudge(now); h.Len() != c.steps {
			t.Fatalf("after nudge %d there are %d steps, want %d", i, h.Len(), c.steps)
		}
	}
}

func TestEarlierStepsFollowTheProjectToANewFolder(t *testing.T) {
	dir := t.TempDir()
	first, err := project.Decode([]byte(example), dir)
	must(t, err)
	h := project.NewHistory(project.State{Document: first})
	h.Update("Replace", project.New())
	h.Commit()
	h.MoveTo(filepath.Join(dir, "copy"))
	if h.GoTo(0); h.State().Document.Dir == dir || !slices.Equal(h.State().Document.LinkedFiles(), first.LinkedFiles()) {
		t.Errorf("got %v", h.State().Document.LinkedFiles())
	}
}

func TestALongHistoryDropsItsOldestSteps(t *testing.T) {
	h := project.NewHistory(project.State{})
	for range 25000 {
		h.Update("Edit", project.Document{})
		h.Commit()
	}
	if h.Len() != 20000 || h.Done() != h.Len() {
		t.Errorf("%d of %d steps", h.Done(), h.Len())
	}
}
