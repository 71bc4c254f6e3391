package app

import (
	"runtime"

	"fyne.io/fyne/v2"
)

// steadyCaret turns Fyne's own animations off, for which it has no setter. A blinking caret repaints
// the whole window many times a second, and with software OpenGL that takes a third of a core.
func steadyCaret(a fyne.App) {
	if runtime.GOOS == "linux" { // on macOS, Fyne asserts that the settings are of its own type
		fyne.SetCurrentApp(unanimatedApp{a})
	}
}

type unanimatedApp struct{ fyne.App }

func (a unanimatedApp) Settings() fyne.Settings { return unanimated{a.App.Settings()} }

type unanimated struct{ fyne.Settings }

func (unanimated) ShowAnimations() bool { return false }
