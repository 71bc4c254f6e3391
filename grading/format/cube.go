package format

// A .cube file is keywords, then rows of three numbers, red fastest and blue slowest. Adobe's dialect
// holds a 1D or a 3D table, with DOMAIN_MIN and DOMAIN_MAX for its input. Resolve's may hold both, the
// 1D rows first, each with an INPUT_RANGE. A range rescales the input, never the output.

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"looksmith/grading"
)

// shortestRow is the fewest bytes that a row of three numbers takes, with the line break before it.
const shortestRow = len("\n0 0 0")

var unitDomain = grading.Domain{Max: grading.Grey(1)}

type cubeHeader struct {
	rows, size           int // of the 1D and the 3D table, or zero
	domain, shaper, cube grading.Domain
	domainLine           int
}

func readCube(source string) (Content, error) {
	var c Content
	h := cubeHeader{domain: unitDomain, shaper: unitDomain, cube: unitDomain}
	l := &lines{rest: source}
	var values []grading.RGB
	var row [3]float64
	for l.nextData() {
		if len(values) == 0 && startsWithLetter(l.line) {
			if err := h.readKeyword(l, &c); err != nil {
				return c, err
			}
			continue
		}
		switch {
		case h.count() == 0:
			return c, l.expected("LUT_3D_SIZE or LUT_1D_SIZE before the table")
		case !numbers(l.line, row[:]):
			return c, l.expected("three numbers")
		case len(values) == h.count():
			return c, l.errorf("expected the table to end after the %d rows that its size calls for", h.count())
		case values == nil:
			values = make([]grading.RGB, 0, min(h.count(), 1+len(l.rest)/shortestRow+1))
		}
		values = append(values, grading.RGB{R: row[0], G: row[1], B: row[2]})
	}
	if h.count() == 0 {
		return c, l.expected("LUT_3D_SIZE or LUT_1D_SIZE")
	}
	if len(values) < h.count() {
		return c, l.errorf("expected %d rows, but the file ends after %d", h.count(), len(values))
	}
	if low, high := h.domain.Min, h.domain.Max; low.R >= high.R || low.G >= high.G || low.B >= high.B {
		return c, fmt.Errorf("line %d: expected DOMAIN_MAX to be above DOMAIN_MIN in every channel", h.domainLine)
	}
	if h.rows == 0 && h.shaper != unitDomain {
		c.note("Ignored %s, because the file has no table of that kind.", "LUT_1D_INPUT_RANGE")
	}
	if h.size == 0 && h.cube != unitDomain {
		c.note("Ignored %s, because the file has no table of that kind.", "LUT_3D_INPUT_RANGE")
	}
	c.Tables = []*grading.LUT{h.table(values)}
	return c, nil
}

func (h *cubeHeader) count() int { return h.rows + h.size*h.size*h.size }

func (h *cubeHeader) readKeyword(l *lines, c *Content) (err error) {
	keyword, rest := cutField(l.line)
	switch keyword = strings.ToUpper(keyword); keyword {
	case "TITLE":
	case "LUT_1D_SIZE":
		h.rows, err = readSize(l, rest, grading.MaxRows, "rows in a 1D table")
	case "LUT_3D_SIZE":
		h.size, err = readSize(l, rest, grading.MaxTableSize, "nodes a side in a 3D table")
	case "LUT_1D_INPUT_RANGE":
		h.shaper, err = readRange(l, rest)
	case "LUT_3D_INPUT_RANGE":
		h.cube, err = readRange(l, rest)
	case "DOMAIN_MIN", "DOMAIN_MAX":
		var v [3]float64
		if !numbers(rest, v[:]) {
			return l.expected("three numbers after " + keyword)
		}
		end := &h.domain.Min
		if keyword == "DOMAIN_MAX" {
			end = &h.domain.Max
		}
		*end, h.domainLine = grading.RGB{R: v[0], G: v[1], B: v[2]}, l.number
	case "NAN", "INF":
		return l.expected("three numbers")
	default:
		c.note("Ignored line %s, which is not understood: %s", l.number, fmt.Sprintf("%.40q", l.line))
	}
	return err
}

func readSize(l *lines, field string, limit int, unit string) (int, error) {
	size, err := strconv.Atoi(strings.TrimSpace(field))
	switch {
	case err != nil || size < 2:
		return 0, l.expected(fmt.Sprintf("a whole size from 2 to the limit of %d", limit))
	case size > limit:
		return 0, l.errorf("the size %d is past the limit of %d %s", size, limit, unit)
	}
	return size, nil
}

func readRange(l *lines, fields string) (grading.Domain, error) {
	var v [2]float64
	if !numbers(fields, v[:]) || v[0] >= v[1] {
		return grading.Domain{}, l.expected("a range of two numbers, the lower first")
	}
	return grading.Domain{Min: grading.Grey(v[0]), Max: grading.Grey(v[1])}, nil
}

func (h *cubeHeader) table(values []grading.RGB) *grading.LUT {
	switch {
	case h.domain == unitDomain:
	case h.rows > 0:
		h.shaper = h.domain
	default:
		h.cube = h.domain
	}
	lut := new(grading.LUT)
	if h.rows > 0 {
		lut.Shaper = values[:h.rows:h.rows]
		if h.shaper != unitDomain {
			lut.ShaperDomain = h.shaper
		}
	}
	if h.size > 0 {
		lut.Cube = &grading.Table{Size: h.size, Nodes: values[h.rows:]}
		if h.cube != unitDomain {
			lut.CubeDomain = h.cube
		}
	}
	return lut
}

// EncodeCube returns a table as the .cube that every reader takes: 3D only, over 0..1, with single
// spaces. Values outside 0..1 are kept.
func EncodeCube(t *grading.Table, title string) []byte {
	out := make([]byte, 0, 64+len(title)+len(t.Nodes)*len("0.000000 0.000000 0.000000\n"))
	title = strings.Join(strings.FieldsFunc(title, func(r rune) bool { return r == '"' || r == '#' || r == ' ' || !unicode.IsPrint(r) }), " ")
	if title != "" {
		out = fmt.Appendf(out, "TITLE \"%s\"\n", title)
	}
	out = fmt.Appendf(out, "LUT_3D_SIZE %d\n", t.Size)
	for _, n := range t.Nodes {
		out = append(strconv.AppendFloat(out, n.R, 'f', 6, 64), ' ')
		out = append(strconv.AppendFloat(out, n.G, 'f', 6, 64), ' ')
		out = append(strconv.AppendFloat(out, n.B, 'f', 6, 64), '\n')
	}
	return out
}

func writeCube(t *grading.Table, title string) ([]byte, []Note) { return EncodeCube(t, title), nil }
