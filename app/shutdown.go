package app

import "fyne.io/fyne/v2"

// dropStopHook leaves Fyne nothing to run as it stops. It queues that work just as it closes the
// queue, and now and then waits for it for ever. Its own hook only saves Fyne's preferences, which
// the studio does not use. Anything given to SetOnStopped would bring the hang back.
func dropStopHook(l fyne.Lifecycle) {
	if hooked, ok := l.(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		hooked.SetOnStoppedHookExecuted(nil)
	}
}
