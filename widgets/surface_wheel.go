package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"looksmith/widgets/internal/paint"
)

// wheelNotches returns how far the wheel turned; away from the user is positive.
func wheelNotches(e *fyne.ScrollEvent) float64 {
	const notch = 25 // Fyne's scroll speed on Windows and Linux
	return min(max(float64(e.Scrolled.DY)/notch, -3), 3)
}

// meansZoom tells a turn of the wheel that is meant for a view from one that is scrolling past it.
func (s *surface) meansZoom(e *fyne.ScrollEvent, view paint.Window) bool {
	return s.aimed && (e.Scrolled.DY > 0 || view.Span() < 1)
}

// scrollsPanel hands the wheel to the panel that the surface scrolls in, unless it means zoom. Fyne
// gives it only to the innermost taker, so an editor would otherwise stop its panel dead.
func (s *surface) scrollsPanel(e *fyne.ScrollEvent, view paint.Window) bool {
	c := canvasOf(s.self)
	if c == nil || s.meansZoom(e, view) || s.ctrlDown() {
		return false
	}
	panel, _ := scrollAround(s.self, c.Content())
	if panel == nil || panel.Content.MinSize().Height <= panel.Size().Height {
		return false
	}
	s.aimed = false
	panel.Scrolled(e)
	return true
}

// scrollAround returns the innermost scroll container between root and o, and whether o is in root at all.
func scrollAround(o, root fyne.CanvasObject) (inner *container.Scroll, found bool) {
	switch root := root.(type) {
	case *container.Scroll:
		if inner, found = scrollAround(o, root.Content); found && inner == nil {
			inner = root
		}
		return inner, found
	case *fyne.Container:
		for _, child := range root.Objects {
			if inner, found = scrollAround(o, child); found {
				return inner, true
			}
		}
	}
	return nil, root == o
}
