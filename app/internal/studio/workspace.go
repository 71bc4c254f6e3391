package studio

import "fyne.io/fyne/v2"

// Workspace is one tab of the window: what it puts in each of the three columns.
type Workspace struct {
	Title string
	// List goes at the top left, Toolbar and Below over and under the viewer, Inspector on the right.
	List, Toolbar, Below, Inspector fyne.CanvasObject
	// Sync brings the workspace and the viewer up to date. It is called after every change while the
	// workspace is in front, in mid-drag too.
	Sync func()
}

// The workspaces, in the order of their tabs.
const (
	LooksTab = iota
	RampsTab
	DayTab
)

// ShowTab brings a workspace to the front.
func (st *Studio) ShowTab(tab int) {
	if !st.InTab(tab) {
		st.Window.Canvas().Unfocus()
		st.Settings.Workspace = tab
		st.Session.Notify()
	}
}

// InTab reports whether a workspace is in front.
func (st *Studio) InTab(tab int) bool { return st.Settings.Workspace == tab }
