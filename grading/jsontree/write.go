package jsontree

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
)

// Text is a finished JSON value.
type Text string

// String quotes s.
func String(s string) Text {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes, and a Builder never fails
	return Text(strings.TrimSuffix(out.String(), "\n"))
}

// Number writes the shortest form that reads back as v.
func Number(v float64) Text {
	format := byte('f')
	if v != 0 && math.Abs(v) < 1e-6 {
		format = 'e'
	}
	return Text(strconv.FormatFloat(v+0, format, -1, 64)) // adding zero turns -0 into 0
}

// Int writes a whole number.
func Int(v int) Text { return Text(strconv.Itoa(v)) }

// Bool writes true or false.
func Bool(v bool) Text { return Text(strconv.FormatBool(v)) }

// Numbers writes a list of numbers on one line.
func Numbers(values ...float64) Text {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = string(Number(v))
	}
	return Text("[" + strings.Join(parts, ", ") + "]")
}

// List writes one item a line.
func List[T any](items []T, write func(T) Text) Text {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = string(write(item))
	}
	return indented("[", parts, "]")
}

// Fields is an object under construction. Its fields keep the order they were added in.
type Fields []string

// Add appends a field.
func (f *Fields) Add(name string, value Text) { *f = append(*f, string(String(name)+": "+value)) }

// AddIf appends a field that is left out at its default.
func (f *Fields) AddIf(wanted bool, name string, value Text) {
	if wanted {
		f.Add(name, value)
	}
}

// Line writes the object on one line.
func (f Fields) Line() Text { return Text("{" + strings.Join(f, ", ") + "}") }

// Block writes the object with one field a line.
func (f Fields) Block() Text { return indented("{", f, "}") }

func indented(open string, parts []string, shut string) Text {
	if len(parts) == 0 {
		return Text(open + shut)
	}
	return Text(open + strings.ReplaceAll("\n"+strings.Join(parts, ",\n"), "\n", "\n  ") + "\n" + shut)
}
