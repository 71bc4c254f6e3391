package app

import (
	"testing"

	"fyne.io/fyne/v2/test"
)

// The hook is not in fyne.Lifecycle, so a new Fyne could move it unnoticed.
func TestFyneIsLeftNothingToRunAsItStops(t *testing.T) {
	lifecycle := test.NewTempApp(t).Lifecycle()
	inner, ok := lifecycle.(interface {
		SetOnStoppedHookExecuted(func())
		OnStopped() func()
	})
	if !ok {
		t.Fatal("Fyne's lifecycle has changed: see whether dropStopHook is still needed")
	}
	inner.SetOnStoppedHookExecuted(func() {})
	if dropStopHook(lifecycle); inner.OnStopped() != nil {
		t.Error("the hook is still there")
	}
}
