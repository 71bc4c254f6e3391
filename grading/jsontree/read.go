// Package jsontree reads JSON that people write, with errors that give the line and the path, and
// writes JSON that diffs well.
//
// A reader never stops early: each getter returns its fallback for an absent or bad node, the first
// failure is kept, and the caller asks Err once at the end.
package jsontree

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/jsonc"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

type source struct {
	text   string
	err    error
	counts map[string]int
}

func (s *source) line(offset int) int {
	return 1 + strings.Count(s.text[:min(offset, len(s.text))], "\n")
}

// Node is a value in a parsed document, or the place of one that is absent.
type Node struct {
	source *source
	value  gjson.Result
	path   string
}

// Parse checks the syntax and returns the root. A byte order mark, comments and trailing commas
// are allowed.
func Parse(data []byte) (Node, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return Node{}, fmt.Errorf("not text: %w", err)
	}
	data = jsonc.ToJSONInPlace(data)
	s := &source{text: string(data), counts: map[string]int{}}
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(data, new(struct{})), &syntax) {
		return Node{}, fmt.Errorf("line %d: not valid JSON: %w", s.line(max(int(syntax.Offset)-1, 0)), syntax)
	}
	return Node{source: s, value: gjson.Parse(s.text)}, nil
}

// Err returns the first failure anywhere in the node's document.
func (n Node) Err() error { return n.source.err }

// Check records err, if there is one, as a failure at this node.
func (n Node) Check(err error) {
	if err == nil || n.source.err != nil {
		return
	}
	place := fmt.Sprintf("line %d", n.source.line(n.value.Index))
	if n.path != "" {
		place += ": " + n.path
	}
	n.source.err = fmt.Errorf("%s: %w", place, err)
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
		items = append(items, Node{n.source, value, fmt.Sprintf("%s[%d]", n.path, len(items))})
		return len(items) <= limit
	})
	if len(items) > limit {
		n.Check(fmt.Errorf("over the limit of %d %s", limit, what))
		return nil
	}
	return items
}

// Count adds to a tally that is kept over the whole document, and fails once that is past limit.
func (n Node) Count(more, limit int, what string) {
	if n.source.counts[what] += more; n.source.counts[what] > limit {
		n.Check(fmt.Errorf("over the limit of %d %s", limit, what))
	}
}
