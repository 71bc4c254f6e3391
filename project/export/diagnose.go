package export

import (
	"looksmith/grading"
	"looksmith/grading/diagnose"
)

// Subject returns a look's exported texels, for the doctor to compare a capture with.
func (s Source) Subject(look string) (diagnose.Subject, error) {
	stack, err := s.Baker.Stack(s.Document, look)
	if err != nil {
		return diagnose.Subject{}, err
	}
	p := s.Export.Profile()
	subject := diagnose.Subject{Layout: p.Layout, Exact: stack.Apply}
	if subject.Table, err = s.Table(look); err != nil {
		return subject, err
	}
	if p.Volume {
		if subject.Volume, err = s.volume(look); err != nil {
			return subject, err
		}
	}
	texels, form, err := s.Curves(look)
	if err == nil && len(form.LeftOut) == 0 {
		curves := texels.Curves()
		subject.Curves = func(c grading.RGB) grading.RGB {
			return curves.Apply(c).Saturate(form.Saturation, form.Weights).Clamp()
		}
	}
	return subject, err
}

// Cost measures what a look loses in this export, on a picture.
func (s Source) Cost(look string, on *diagnose.Sample) (diagnose.Cost, error) {
	stack, err := s.Baker.Stack(s.Document, look)
	if err != nil {
		return diagnose.Cost{}, err
	}
	return on.Measure(stack.Apply, s.Export.Profile().Size, s.Export.Precision()), nil
}
