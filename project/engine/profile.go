// Package engine describes each export target: how it wants its texels laid out, its import
// settings, and the runtime code that reads them.
package engine

import (
	"slices"

	"looksmith/grading/texture"
)

// Profile is everything that differs between targets.
type Profile struct {
	Name  string // in project files and on the command line
	Label string // in the window

	Size             int // of the table
	MinSize, MaxSize int // the sizes that an export may choose instead
	Layout           texture.Layout
	CurveRows        texture.CurveRows
}

// Profiles lists every target. The first is the default.
var Profiles = []Profile{
	{Name: "generic", Label: "Generic", Size: 32, MinSize: 2, MaxSize: 128, Layout: texture.StripUp},
}

// Names returns the targets' names in order.
func Names() []string {
	names := make([]string, len(Profiles))
	for i, p := range Profiles {
		names[i] = p.Name
	}
	return names
}

// Find returns the named profile, or the default and false.
func Find(name string) (Profile, bool) {
	i := slices.Index(Names(), name)
	return Profiles[max(i, 0)], i >= 0
}
