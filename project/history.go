package project

import (
	"time"

	"looksmith/grading"
)

const (
	// maxSteps bounds the history's memory. Steps share what they did not change, so each is small.
	maxSteps = 20000
	// mergeWindow is how soon a repeated nudge must follow to join the step before it.
	mergeWindow = 800 * time.Millisecond
)

// State is what undo restores: the document, and what was selected in it.
type State struct {
	Document  Document
	Selection grading.Selection
}

// Revision identifies one state of the document, so that a caller can tell whether it is the saved one.
type Revision grading.ID

type step struct {
	label    string
	state    State
	before   grading.Selection // what was selected when the step began
	revision Revision
	made     time.Time
}

// History is the undo history. A gesture is any number of calls to Update and then Commit or Cancel,
// and makes at most one step.
type History struct {
	steps   []step // steps[0] is the document as opened
	at      int
	current State
	gesture *step
}

// NewHistory starts a history at a state.
func NewHistory(start State) *History {
	return &History{steps: []step{{state: start, revision: Revision(grading.NewID())}}, current: start}
}

// State returns the present state, with any unfinished gesture applied.
func (h *History) State() State { return h.current }

// Revision identifies the present document.
func (h *History) Revision() Revision {
	if h.gesture != nil {
		return h.gesture.revision
	}
	return h.steps[h.at].revision
}

// Select changes the selection, which is not a step.
func (h *History) Select(s grading.Selection) { h.current.Selection = s }

// Update shows a document as part of a gesture, beginning one if none is under way.
func (h *History) Update(label string, d Document) {
	if h.gesture == nil {
		h.gesture = &step{label: label, before: h.current.Selection}
	}
	h.gesture.revision = Revision(grading.NewID())
	h.current.Document = d
}

// Commit ends the gesture as one step, which replaces whatever could be redone.
func (h *History) Commit() {
	if h.gesture == nil {
		return
	}
	h.gesture.state = h.current
	h.steps = append(h.steps[max(0, h.at+1-maxSteps):h.at+1], *h.gesture)
	h.at, h.gesture = len(h.steps)-1, nil
}

// CommitNudge is Commit for a small edit that is repeated, as by a held arrow key: it joins the
// step before if that was the same nudge, on the same selection, a moment ago.
func (h *History) CommitNudge(now time.Time) {
	if h.gesture == nil {
		return
	}
	last := h.steps[h.at]
	if h.at > 0 && !h.CanRedo() && last.label == h.gesture.label && now.Sub(last.made) < mergeWindow &&
		len(last.state.Selection) == len(h.current.Selection) && len(last.state.Selection.Without(h.current.Selection...)) == 0 {
		h.gesture.before = last.before
		h.at--
	}
	h.gesture.made = now
	h.Commit()
}

// Cancel ends the gesture as if it had not begun.
func (h *History) Cancel() {
	if h.gesture != nil {
		h.current, h.gesture = State{h.steps[h.at].state.Document, h.gesture.before}, nil
	}
}

// Busy reports whether a gesture is under way.
func (h *History) Busy() bool { return h.gesture != nil }

// Len returns the number of steps, those that were undone included.
func (h *History) Len() int { return len(h.steps) - 1 }

// Done returns how many steps are in effect.
func (h *History) Done() int { return h.at }

// Label returns the label of step n, counting from 1.
func (h *History) Label(n int) string { return h.steps[n].label }

// CanRedo reports whether a step has been undone.
func (h *History) CanRedo() bool { return h.at < h.Len() }

// GoTo undoes or redoes until n steps are in effect, or as far as it can. It cancels a gesture.
func (h *History) GoTo(n int) {
	h.Cancel()
	if n = min(max(n, 0), h.Len()); n == h.at {
		return
	}
	h.current = h.steps[n].state
	if n < h.at {
		h.current.Selection = h.steps[n+1].before
	}
	h.at = n
}

// MoveTo rebases every state on another folder, after the project has been saved there.
func (h *History) MoveTo(dir string) { h.Amend(func(d Document) Document { return d.MovedTo(dir) }) }

// Amend changes every state alike, for a fact that undo must not take back.
func (h *History) Amend(change func(Document) Document) {
	for i := range h.steps {
		h.steps[i].state.Document = change(h.steps[i].state.Document)
	}
	h.current.Document = change(h.current.Document)
}
