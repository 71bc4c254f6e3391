package layer

import "looksmith/grading"

// Unclamped returns a layer's own function, with none of the stack's clamping or skipping.
func Unclamped(l Layer) grading.Func {
	if l.Type.compile == nil {
		return grading.Identity
	}
	return l.Type.compile(l)
}
