package bake

import (
	"container/list"
	"sync"
	"unsafe"

	"looksmith/grading"
)

const nodeBytes = int(unsafe.Sizeof(grading.RGB{}))

// shelf holds values up to a budget in bytes, and drops the least recently used. The newest stays
// whatever its size.
type shelf[Value any] struct {
	lock         sync.Mutex
	budget, used int
	byName       map[string]*list.Element
	recent       list.List // of shelved[Value], newest first
}

type shelved[Value any] struct {
	name  string
	value Value
	bytes int
}

func newShelf[Value any](budget int) *shelf[Value] {
	return &shelf[Value]{budget: budget, byName: map[string]*list.Element{}}
}

func (s *shelf[Value]) get(name string) (value Value, ok bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	e, ok := s.byName[name]
	if ok {
		s.recent.MoveToFront(e)
		value = e.Value.(shelved[Value]).value
	}
	return value, ok
}

func (s *shelf[Value]) put(name string, value Value, bytes int) {
	const overhead = 1 << 10 // so that a great many tiny values are bounded too
	s.lock.Lock()
	defer s.lock.Unlock()
	if e, ok := s.byName[name]; ok {
		s.drop(e)
	}
	s.byName[name] = s.recent.PushFront(shelved[Value]{name, value, bytes + overhead})
	s.used += bytes + overhead
	for s.used > s.budget && s.recent.Len() > 1 {
		s.drop(s.recent.Back())
	}
}

func (s *shelf[Value]) drop(e *list.Element) {
	item := s.recent.Remove(e).(shelved[Value])
	s.used -= item.bytes
	delete(s.byName, item.name)
}
