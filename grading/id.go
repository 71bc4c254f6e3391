package grading

import (
	"slices"
	"sync/atomic"
)

// ID names a key, stop, layer or any other editable thing for as long as the program runs, so that
// it stays itself when it moves or crosses another. IDs are not saved. Zero means none.
type ID uint64

var lastID atomic.Uint64

// NewID returns an ID that has not been used before.
func NewID() ID { return ID(lastID.Add(1)) }

// Selection is an immutable set of IDs, in the order they were chosen.
type Selection []ID

// Has reports whether id is selected.
func (s Selection) Has(id ID) bool { return slices.Contains(s, id) }

// With returns the set with ids added as the most recently chosen.
func (s Selection) With(ids ...ID) Selection { return append(s.Without(ids...), ids...) }

// Without returns the set with ids removed.
func (s Selection) Without(ids ...ID) Selection {
	kept := make(map[ID]bool, len(s)) // of s, because ids may be every stop of a ramp
	for _, id := range s {
		kept[id] = true
	}
	for _, id := range ids {
		delete(kept, id)
	}
	return slices.DeleteFunc(slices.Clone(s), func(id ID) bool { return !kept[id] })
}
