// Package jsontree reads JSON that people write, with errors that give the line and the path, and
// writes JSON that diffs well.
//
// A reader never stops early: each getter returns its fallback for an absent or bad node, the first
// failure is kept, and the caller asks Err once at the end.
package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/tidwall/gjson"
	"github.com/tidwall/jsonc"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

type source struct {
	text string
	err  error
}

func (s *source) locate(offset int, path string, err error) error {
	place := fmt.Sprintf("line %d", 1+strings.Count(s.text[:min(offset, len(s.text))], "\n"))
	if path != "" {
		place += ": " + path
	}
	return fmt.Errorf("%s: %w", place, err)
}

func fieldPath(path, name string) string {
	return strings.TrimPrefix(fmt.Sprintf("%s.%.60s", path, name), ".")
}

func itemPath(path string, i int) string { return fmt.Sprintf("%s[%d]", path, i) }

// Node is a value in a parsed document, or the place of one that is absent.
type Node struct {
	source *source
	value  gjson.Result
	path   string
}

// Parse checks the syntax and returns the root. A byte order mark, comments and trailing commas
// are allowed. data must not change while the nodes are in use.
func Parse(data []byte) (Node, error) {
	return ParseWithin(data, func(string) Limit { return Limit{Items: math.MaxInt} })
}

// ParseWithin is Parse for a text that may be huge. It first checks every list against the limit for
// the field that holds it.
func ParseWithin(data []byte, limitOf func(field string) Limit) (Node, error) {
	if !utf8.Valid(data) {
		var err error
		if data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data); err != nil {
			return Node{}, fmt.Errorf("not text: %w", err)
		}
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	s := &source{text: view(data)}
	if err := s.survey(limitOf); err != nil {
		return Node{}, err
	}
	if !gjson.Valid(s.text) {
		data = jsonc.ToJSON(data)
		s.text = view(data)
		var syntax *json.SyntaxError
		if errors.As(json.Unmarshal(data, new(struct{})), &syntax) {
			return Node{}, s.locate(max(int(syntax.Offset)-1, 0), "", fmt.Errorf("not valid JSON: %w", syntax))
		}
	}
	return Node{source: s, value: gjson.Parse(s.text)}, nil
}

// view spares a copy of what may be 256 MiB. Nothing that a Node returns points into it.
func view(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// Err returns the first failure anywhere in the node's document.
func (n Node) Err() error { return n.source.err }

// Check records err, if there is one, as a failure at this node.
func (n Node) Check(err error) {
	if err != nil && n.source.err == nil {
		n.source.err = n.source.locate(n.value.Index, n.path, err)
	}
}

// Fail records a failure at this node.
func (n Node) Fail(message string) { n.Check(errors.New(message)) }

// Present reports whether the node is there and not null.
func (n Node) Present() bool { return n.value.Type != gjson.Null }

// IsString reports whether the node is a string.
func (n Node) IsString() bool { return n.value.Type == gjson.String }

// is reports whether the node can be read as what it should be, and records a failure if it is
// something else.
func (n Node) is(right bool, expected string) bool {
	if n.Present() && !right {
		found, _, _ := strings.Cut(n.value.Raw, "\n")
		n.Check(fmt.Errorf("expected %s, found %.40s", expected, strings.TrimSpace(found)))
	}
	return right
}

// String reads a string.
func (n Node) String(fallback string) string {
	if !n.is(n.IsString(), "text in quotes") {
		return fallback
	}
	return strings.Clone(n.value.Str) // so that a name does not keep the whole file alive
}

// Bool reads true or false.
func (n Node) Bool(fallback bool) bool {
	if !n.is(n.value.IsBool(), "true or false") {
		return fallback
	}
	return n.value.Bool()
}

// Number reads a number in low..high.
func (n Node) Number(fallback, low, high float64) float64 {
	if !n.is(n.value.Type == gjson.Number, "a number") {
		return fallback
	}
	if v := n.value.Num; v < low || v > high {
		n.Check(fmt.Errorf("%.40s is out of range: the limits are %s and %s", n.value.Raw, Number(low), Number(high)))
		return fallback
	}
	return n.value.Num
}

// Int reads a whole number in low..high.
func (n Node) Int(fallback, low, high int) int {
	v := n.Number(float64(fallback), float64(low), float64(high))
	if !n.is(v == math.Trunc(v), "a whole number") {
		return fallback
	}
	return int(v)
}

// Choice reads one of the options, in any letter case, and returns its index. Absent means the first.
func (n Node) Choice(options ...string) int {
	text := n.String(options[0])
	i := slices.IndexFunc(options, func(option string) bool { return strings.EqualFold(option, text) })
	n.is(i >= 0, "one of "+strings.Join(options, ", "))
	return max(i, 0)
}

// Items reads a list. One longer than limit fails with a message that names the limit and what it counts.
func (n Node) Items(limit int, what string) []Node {
	if !n.is(n.value.IsArray(), "a list") || n.Err() != nil {
		return nil
	}
	var items []Node
	n.value.ForEach(func(_, value gjson.Result) bool {
		items = append(items, Node{n.source, value, itemPath(n.path, len(items))})
		if item := items[len(items)-1]; !item.Present() {
			item.Fail("null cannot stand in a list")
		}
		return len(items) <= limit
	})
	if len(items) > limit {
		n.Check(Limit{limit, what}.exceeded())
		return nil
	}
	return items
}
