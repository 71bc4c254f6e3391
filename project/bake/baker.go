// Package bake turns a document's looks into grades and tables. It resolves the files and other
// looks that layers refer to.
package bake

import (
	"errors"
	"fmt"

	"looksmith/grading"
	"looksmith/grading/layer"
	"looksmith/project"
)

// Baker bakes looks. It is safe for use by several goroutines. Its results are shared: do not change them.
type Baker struct{}

// New returns a Baker.
func New() *Baker { return &Baker{} }

// Stack compiles the named looks, to be applied one after another.
func (b *Baker) Stack(d project.Document, looks ...string) (layer.Stack, error) {
	var whole layer.Stack
	for _, name := range looks {
		if err := d.CheckBases(name); err != nil {
			return layer.Stack{}, err
		}
		s, err := links{d}.Look(name)
		if err != nil {
			return layer.Stack{}, err
		}
		whole = whole.Then(s)
	}
	return whole, nil
}

// Table bakes the named looks, applied one after another, at the given size.
func (b *Baker) Table(d project.Document, size int, looks ...string) (*grading.Table, error) {
	s, err := b.Stack(d, looks...)
	if err != nil {
		return nil, err
	}
	return grading.NewTable(size, s.Apply), nil
}

type links struct{ document project.Document }

func (l links) Look(name string) (layer.Stack, error) {
	look, _ := l.document.Look(name)
	s, err := layer.Compile(look.Layers, l)
	if err != nil {
		return layer.Stack{}, fmt.Errorf("look %q: %w", name, err)
	}
	return s, nil
}

func (links) Table(string, string) (*grading.LUT, error) { return nil, errors.ErrUnsupported }
