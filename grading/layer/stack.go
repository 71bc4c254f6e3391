package layer

import (
	"fmt"
	"slices"

	"looksmith/grading"
)

// maxSteps is the most layers that one look may come to, counting those of the looks it is built on
// as often as they are used. Looks that each use another twice double the work at every level.
const maxSteps = 4096

// Links finds what layers refer to outside themselves.
type Links interface {
	// Table reads a linked file. layout is empty unless the user overruled the guess.
	Table(file, layout string) (*grading.LUT, error)
	// Look compiles another look, and refuses a cycle.
	Look(name string) (Stack, error)
}

// Stack is a compiled list of layers. The zero value changes nothing.
type Stack struct {
	steps []*Step
	cost  int // in layers, those inside its steps included
}

// Step is one compiled layer.
type Step struct {
	Apply      grading.Func // clamped, with the strength mixed in
	PerChannel bool         // each output channel depends on the same input channel alone
	Digest     Digest       // equal for steps that do the same
	layer      Layer
}

// Compile turns the enabled layers into a grade. links may be nil if no layer refers to anything.
func Compile(layers []Layer, links Links) (Stack, error) {
	var whole Stack
	for _, l := range layers {
		s, err := l.stack(links)
		if err != nil {
			return Stack{}, err
		}
		if whole.cost += s.cost; whole.cost > maxSteps {
			return Stack{}, fmt.Errorf("with the looks it is built on, it is over the limit of %d layers", maxSteps)
		}
		whole.steps = append(whole.steps, s.steps...)
	}
	return whole, nil
}

func (l Layer) stack(links Links) (Stack, error) {
	switch {
	case l.idle():
		return Stack{}, nil
	case l.Type.link != nil:
		return l.Type.link(l, links)
	default:
		return l.single(l.Type.compile(l), l.Type.perChannel, l.settingsDigest()), nil
	}
}

// single returns the stack whose one step is f at the layer's strength. content identifies f.
func (l Layer) single(f grading.Func, perChannel bool, content Digest) Stack {
	apply := func(c grading.RGB) grading.RGB { return f(c).Clamp() }
	if strength := l.Strength; strength < 1 && l.Type.Name != saturation.Name {
		apply = func(c grading.RGB) grading.RGB { return c.Mix(f(c).Clamp(), strength) }
	}
	digest := content.Then(record(l.Type.Name).numbers(l.Strength).digest())
	return Stack{[]*Step{{apply, perChannel, digest, l}}, 1}
}

// Steps returns the layers that have an effect, in order. The caller must not change them.
func (s Stack) Steps() []*Step { return s.steps }

// Apply grades one colour exactly.
func (s Stack) Apply(c grading.RGB) grading.RGB {
	for _, step := range s.steps {
		c = step.Apply(c)
	}
	return c
}

// Then returns the stack that applies s and then next.
func (s Stack) Then(next Stack) Stack {
	return Stack{slices.Concat(s.steps, next.steps), s.cost + next.cost}
}

// Standalone returns layers that grade as the stack does and refer to nothing outside themselves.
// Linked tables are stored, and a base look at part strength becomes a table.
func (s Stack) Standalone() []Layer {
	const size = 33
	sixteenBits := func(v float64) float64 { return float64(grading.Quantise(v, 65535)) / 65535 } // packs well
	var layers []Layer
	for _, step := range s.steps {
		l := step.layer
		if l.Type == look {
			table := grading.NewTable(size, func(c grading.RGB) grading.RGB { return step.Apply(c).Map(sixteenBits) })
			l = lut.New().With("table", Value{Table: &grading.LUT{Cube: table}})
		}
		layers = append(layers, l)
	}
	return layers
}
