package format

// GIMP's curves come in two forms, both with the channels value, red, green, blue and alpha. The old
// one is a title and five lines of 17 pairs of input and output in 0..255, with -1 for an unused input.
// The new one is S-expressions: for each channel a curve with its points and its samples, either alone
// or in named presets.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"looksmith/grading"
)

const (
	oldGIMPCurves = "# GIMP Curves File"
	alphaIgnored  = "Ignored the alpha curve, because a look does not change opacity."
)

var gimpChannels = []string{"value", "red", "green", "blue"}

func readGIMPCurves(source string) (Content, error) {
	for l := (&lines{rest: source}); l.next() && l.line[0] == '#'; {
		if words := strings.Fields(l.line); isTitle(strings.Join(words[:min(len(words), 4)], " "), oldGIMPCurves) {
			return readOldGIMPCurves(l)
		}
	}
	file, err := parseExpressions(source)
	if err != nil {
		return Content{}, err
	}
	var c Content
	if err := c.readGIMPPreset("", file); err != nil {
		return c, err
	}
	for _, preset := range file.lists {
		if preset.word(0) == "GimpCurvesConfig" {
			if err := c.readGIMPPreset(preset.word(1), preset); err != nil {
				return c, err
			}
		}
	}
	return c, nil
}

func readOldGIMPCurves(l *lines) (Content, error) {
	var c Content
	var set Curves
	var alpha grading.Curve
	for _, curve := range append(set.each(), &alpha) {
		var points [34]float64
		if !l.nextData() && curve == &alpha {
			break
		}
		if !numbers(l.line, points[:]) {
			return c, l.expected("17 pairs of input and output")
		}
		for i := range points {
			points[i] /= 255
		}
		*curve = gimpSpline(points[:])
	}
	if !follows(alpha, []float64{0, 0.25, 0.5, 0.75, 1}) {
		c.note(alphaIgnored)
	}
	return c, c.addCurves(set)
}

// gimpSpline returns GIMP's curve through pairs of x and y. An inner point takes the slope between its
// neighbours, and an end point the one that leaves it no curvature.
func gimpSpline(points []float64) grading.Curve {
	var keys []grading.Key
	for i := 0; i+1 < len(points); i += 2 {
		if x := points[i]; x >= 0 && x <= 1 && (len(keys) == 0 || x > keys[len(keys)-1].X) {
			keys = append(keys, grading.Key{X: x, Y: points[i+1]})
		}
	}
	if last := len(keys) - 1; last >= 2 {
		secant := func(a, b int) float64 { return (keys[b].Y - keys[a].Y) / (keys[b].X - keys[a].X) }
		for i := 1; i < last; i++ {
			keys[i] = freeKey(keys[i].X, keys[i].Y, secant(i-1, i+1))
		}
		keys[0] = freeKey(keys[0].X, keys[0].Y, (3*secant(0, 1)-keys[1].In)/2)
		keys[last] = freeKey(keys[last].X, keys[last].Y, (3*secant(last-1, last)-keys[last-1].Out)/2)
	}
	return grading.NewCurve(keys...)
}

// follows reports whether a curve is within half a level of evenly spread samples.
func follows(curve grading.Curve, samples []float64) bool {
	at := curve.Compile()
	for i, want := range samples {
		if math.Abs(at(float64(i)/float64(len(samples)-1))-want) > level/2 {
			return false
		}
	}
	return true
}

func (c *Content) readGIMPPreset(name string, preset *expression) error {
	set, found := Curves{Name: name}, false
	linear := preset.find("linear").word(1) == "yes" || preset.find("trc").word(1) == "linear"
	channel := gimpChannels[0]
	for _, item := range preset.lists {
		switch item.word(0) {
		case "channel":
			channel = item.word(1)
		case "curve":
			curve, err := readGIMPCurve(item, linear)
			if err != nil {
				return err
			}
			if i := slices.Index(gimpChannels, channel); i >= 0 {
				*set.each()[i], found = curve, true
			} else if !follows(curve, []float64{0, 0.25, 0.5, 0.75, 1}) {
				c.note(alphaIgnored)
			}
		}
	}
	if !found {
		return nil
	}
	if linear {
		c.note("Curves that worked on linear light were fitted with keys that do the same to sRGB values.")
	}
	if err := c.addCurves(set); err != nil {
		return fmt.Errorf("line %d: %w", preset.line, err)
	}
	return nil
}

// readGIMPCurve keeps the artist's own points where they give the samples, which are what GIMP applies.
func readGIMPCurve(e *expression, linear bool) (grading.Curve, error) {
	points, err := e.find("points").numbers(2 * grading.MaxKeys)
	if err != nil {
		return nil, err
	}
	samples, err := e.find("samples").numbers(4096)
	if err != nil {
		return nil, err
	}
	curve := gimpSpline(points)
	f, steps := curve.Compile(), 4*255
	if len(samples) >= 2 && !follows(curve, samples) {
		rows := make([]grading.RGB, len(samples))
		for i, v := range samples {
			rows[i].R = v
		}
		table := grading.LUT{Shaper: rows}
		f, steps = func(x float64) float64 { return table.Apply(grading.RGB{R: x}).R }, 255
	} else if !linear {
		return curve, nil
	}
	if linear {
		return fitted(func(x float64) float64 { return grading.FromLinear(f(grading.ToLinear(x))) }, steps), nil
	}
	return fitted(f, steps), nil
}

// expression is a bracketed list. A nil one is empty.
type expression struct {
	line  int
	words []string
	lists []*expression
}

func (e *expression) word(i int) string {
	if e == nil || i >= len(e.words) {
		return ""
	}
	return e.words[i]
}

func (e *expression) find(name string) *expression {
	if i := slices.IndexFunc(e.lists, func(item *expression) bool { return item.word(0) == name }); i >= 0 {
		return e.lists[i]
	}
	return nil
}

// numbers reads a list of the form (name count values...).
func (e *expression) numbers(limit int) ([]float64, error) {
	if e == nil {
		return nil, nil
	}
	count, err := strconv.Atoi(e.word(1))
	if err != nil || count != len(e.words)-2 || count < 0 || count > limit {
		return nil, fmt.Errorf("line %d: expected a count, up to the limit of %d, and that many numbers after %q", e.line, limit, e.word(0))
	}
	values := make([]float64, count)
	for i, word := range e.words[2:] {
		var ok bool
		if values[i], ok = number(word); !ok {
			return nil, fmt.Errorf("line %d: expected a number, found %.40q", e.line, word)
		}
	}
	return values, nil
}

func parseExpressions(source string) (*expression, error) {
	const deepest = 16
	open := []*expression{{line: 1}}
	l := &lines{rest: source}
	for l.next() {
		for rest := l.line; rest != "" && rest[0] != '#'; rest = strings.TrimLeftFunc(rest, isBlank) {
			inner, length := open[len(open)-1], 1
			switch {
			case rest[0] == '(' && len(open) < deepest:
				open = append(open, &expression{line: l.number})
				inner.lists = append(inner.lists, open[len(open)-1])
			case len(open) == 1 || rest[0] == '(':
				return nil, l.expected("one of GIMP's curve settings, in brackets")
			case rest[0] == ')':
				open = open[:len(open)-1]
			case rest[0] == '"':
				quoted, err := strconv.QuotedPrefix(rest)
				if err != nil {
					return nil, l.expected("a closing quote")
				}
				word, _ := strconv.Unquote(quoted)
				inner.words, length = append(inner.words, word), len(quoted)
			default:
				if length = strings.IndexAny(rest, " \t()"); length < 0 {
					length = len(rest)
				}
				inner.words = append(inner.words, rest[:length])
			}
			rest = rest[length:]
		}
	}
	if len(open) > 1 {
		return nil, l.expected(fmt.Sprintf("a bracket to close the one on line %d", open[len(open)-1].line))
	}
	return open[0], nil
}
