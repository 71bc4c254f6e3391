package jsontree

import (
	"fmt"
	"strings"
)

// Limit is the most items that a list may have, and what they are.
type Limit struct {
	Items int
	What  string
}

func (l Limit) exceeded() error { return fmt.Errorf("over the limit of %d %s", l.Items, l.What) }

// maxDepth is far past any real document, and keeps recursive parsers off the end of the stack.
const maxDepth = 64

// level is a list or an object that the survey is inside.
type level struct {
	start  int
	list   bool
	commas int
	field  string // of an object, the one being read
	limit  Limit  // of a list
}

// survey refuses a text that is nested too deeply or has a list that is too long. It takes one pass
// and no memory, so a huge file is refused before any of it is built. Syntax errors are left to the parser.
func (s *source) survey(limitOf func(field string) Limit) error {
	levels, text, lastString := make([]level, 1, maxDepth), s.text, ""
	top := &levels[0]
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case ' ', '\t', '\r', '\n':
			continue
		case '/':
			i = commentEnd(text, i)
			continue
		case ']', '}':
			levels = levels[:max(len(levels)-1, 1)]
			top = &levels[len(levels)-1]
			continue
		case ',':
			top.commas++
			continue
		}
		if top.list && top.commas >= top.limit.Items {
			return s.locate(top.start, pathOf(levels[1:len(levels)-1]), top.limit.exceeded())
		}
		switch c := text[i]; c {
		case '"':
			start := i + 1
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			lastString = text[start:min(i, len(text))]
		case ':':
			top.field = lastString
		case '[', '{':
			if len(levels) == maxDepth {
				return s.locate(i, "", Limit{maxDepth, "levels of nesting"}.exceeded())
			}
			inner := level{start: i, list: c == '['}
			if inner.list {
				inner.limit = limitOf(top.field)
			}
			levels = append(levels, inner)
			top = &levels[len(levels)-1]
		}
	}
	return nil
}

// commentEnd returns the last byte of the comment that starts at i, or i if none does.
func commentEnd(text string, i int) int {
	var closer string
	switch {
	case strings.HasPrefix(text[i:], "//"):
		closer = "\n"
	case strings.HasPrefix(text[i:], "/*"):
		closer = "*/"
	default:
		return i
	}
	_, rest, _ := strings.Cut(text[i+2:], closer)
	return len(text) - len(rest) - 1
}

func pathOf(levels []level) string {
	path := ""
	for _, l := range levels {
		if l.list {
			path = itemPath(path, l.commas)
		} else {
			path = fieldPath(path, l.field)
		}
	}
	return path
}
