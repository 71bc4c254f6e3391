package layer

import (
	"slices"

	"looksmith/grading"
)

// Links finds what layers refer to outside themselves.
type Links interface {
	// Table reads a linked file. layout is empty unless the user overruled the guess.
	Table(file, layout string) (*grading.LUT, error)
	// Look compiles another look, and refuses a cycle.
	Look(name string) (Stack, error)
}

// Stack is a compiled list of layers. The zero value changes nothing.
type Stack struct{ steps []step }

type step struct {
	layer      Layer
	apply      grading.Func // clamped, with the strength mixed in
	perChannel bool
}

// Compile turns the enabled layers into a grade. links may be nil if no layer refers to anything.
func Compile(layers []Layer, _ Links) (Stack, error) {
	var s Stack
	for _, l := range layers {
		if l.Enabled && l.Strength > 0 {
			s.steps = append(s.steps, step{l, finish(l, l.Type.compile(l)), l.Type.perChannel})
		}
	}
	return s, nil
}

func finish(l Layer, f grading.Func) grading.Func {
	if strength := l.Strength; strength < 1 && l.Type != saturation {
		return func(c grading.RGB) grading.RGB { return c.Mix(f(c).Clamp(), strength) }
	}
	return func(c grading.RGB) grading.RGB { return f(c).Clamp() }
}

// Apply grades one colour exactly.
func (s Stack) Apply(c grading.RGB) grading.RGB {
	for i := range s.steps {
		c = s.steps[i].apply(c)
	}
	return c
}

// Then returns the stack that applies s and then next.
func (s Stack) Then(next Stack) Stack { return Stack{slices.Concat(s.steps, next.steps)} }

// CurveForm is as much of a stack as a curves texture and a saturation factor can hold.
type CurveForm struct {
	Channels   grading.Func // the per-channel layers
	Saturation float64
	Weights    grading.RGB
	LeftOut    []string // the labels of the layers that it cannot hold
}

// CurveForm keeps the per-channel layers and a final saturation.
func (s Stack) CurveForm() CurveForm {
	form := CurveForm{Saturation: 1, Weights: grading.Rec709}
	var kept Stack
	for i, st := range s.steps {
		switch {
		case st.perChannel:
			kept.steps = append(kept.steps, st)
		case st.layer.Type == saturation && i == len(s.steps)-1:
			form.Saturation, form.Weights = saturationOf(st.layer)
		default:
			form.LeftOut = append(form.LeftOut, st.layer.Type.Label)
		}
	}
	form.Channels = kept.Apply
	return form
}

// Apply grades one colour as the curves shader does, before any rounding.
func (f CurveForm) Apply(c grading.RGB) grading.RGB {
	return f.Channels(c).Saturate(f.Saturation, f.Weights).Clamp()
}
