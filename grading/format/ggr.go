package format

// A GIMP gradient is a title, a name, a count, and a line for each segment: its left, middle and right
// positions, its left and right RGBA, how it blends, in which colour model, and optionally whether its
// ends follow the foreground and background colours.

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"looksmith/grading"
)

// GIMP's numbers for blends and colour models.
const (
	blendLinear = iota
	blendCurved
	blendSine
	blendSphereRising
	blendSphereFalling
	blendStep

	modelRGB, modelAnticlockwise, modelClockwise = 0, 1, 2
)

type segment struct {
	left, middle, right float64
	from, to            rgba
	blend, model        int
}

func readGGR(source string) (Content, error) {
	var c Content
	l := &lines{rest: source}
	if !l.nextData() || !isTitle(l.line, "GIMP Gradient") {
		return c, l.expected(`"GIMP Gradient"`)
	}
	var name string
	for l.next() && (l.line[0] == '#' || startsWithLetter(l.line)) {
		if value, ok := headerField(l.line, "Name"); ok {
			name = value
		}
	}
	field, _ := cutField(l.line)
	count, err := strconv.Atoi(field)
	if err != nil || count < 1 {
		return c, l.expected("the number of segments")
	}
	var g grading.Gradient
	var end float64
	for i := range count {
		if max(count, len(g.Stops)/2, len(g.Alpha)/2) > grading.MaxKeys {
			return c, l.errorf("%w", errTooManyKeys)
		}
		if !l.nextData() {
			return c, l.errorf("expected %d segments, but the file ends after %d", count, i)
		}
		s, err := c.readSegment(l)
		if err != nil {
			return c, err
		}
		if s.left < end-1e-4 {
			return c, l.expected("a segment that starts where the last one ends")
		}
		s.left = max(s.left, end)
		if end = max(s.left, s.right); s.right > s.left && !s.addExactly(&g) {
			addShape(&g, s.left, s.right, s.at)
			c.note(shapeFitted)
		}
	}
	if len(g.Stops) == 0 {
		return c, l.errorf("expected segments that cover 0 to 1")
	}
	if l.nextData() {
		return c, l.errorf("expected the file to end after its %d segments", count)
	}
	if err := c.addRibbon(name, g); err != nil {
		return c, l.errorf("%w", err)
	}
	return c, nil
}

func isTitle(line, title string) bool {
	return strings.EqualFold(strings.Join(strings.Fields(line), " "), title)
}

// headerField returns the value on a line of the form "Key: value".
func headerField(line, key string) (string, bool) {
	found, value, ok := strings.Cut(line, ":")
	return strings.Join(strings.Fields(value), " "), ok && isTitle(found, key)
}

func (c *Content) readSegment(l *lines) (segment, error) {
	v := make([]float64, 15)
	if !numbers(l.line, v) && !numbers(l.line, v[:13]) {
		return segment{}, l.expected("a segment of 13 or 15 numbers")
	}
	if !slices.IsSorted([]float64{-1e-4, v[0], v[2], 1 + 1e-4}) {
		return segment{}, l.expected("a segment whose positions rise within 0 to 1")
	}
	if !integers(v[11:]) || v[11] < 0 || v[11] > blendStep || v[12] < 0 || v[12] > modelClockwise {
		return segment{}, l.errorf("expected a blend type of 0 to 5 and a colour model of 0 to 2, found %v and %v", v[11], v[12])
	}
	if v[13] != 0 || v[14] != 0 {
		c.note("Stops that followed the foreground or background colour keep the colour saved in the file.")
	}
	return segment{grading.Clamp(v[0]), v[1], grading.Clamp(v[2]), rgbaOf(v[3:]), rgbaOf(v[7:]), int(v[11]), int(v[12])}, nil
}

func (s segment) mid() float64 { return midpoint((s.middle - s.left) / (s.right - s.left)) }

// addExactly appends the segment's own stops, if they can hold its shape.
func (s segment) addExactly(g *grading.Gradient) bool {
	switch {
	case s.blend == blendStep:
		addStop(g, grading.Stop{At: s.left, Mode: grading.StopStep}, s.from)
		addStop(g, grading.Stop{At: max(s.left, min(s.middle, s.right))}, s.to)
	case s.blend == blendLinear && s.model == modelRGB:
		addStop(g, grading.Stop{At: s.left, Mid: s.mid()}, s.from)
	default:
		return false
	}
	addStop(g, grading.Stop{At: s.right}, s.to)
	return true
}

func (s segment) at(position float64) rgba {
	t := grading.Clamp((position - s.left) / (s.right - s.left))
	weight := grading.Stop{Mid: s.mid()}.Weight(t)
	switch s.blend {
	case blendCurved:
		weight = math.Pow(t, math.Log(0.5)/math.Log(s.mid()))
	case blendSine:
		weight = (1 - math.Cos(math.Pi*weight)) / 2
	case blendSphereRising:
		weight = math.Sqrt(grading.Clamp(1 - (weight-1)*(weight-1)))
	case blendSphereFalling:
		weight = 1 - math.Sqrt(grading.Clamp(1-weight*weight))
	}
	mixed := rgba{s.from.color.Mix(s.to.color, weight), grading.Mix(s.from.alpha, s.to.alpha, weight)}
	if s.model == modelRGB || weight == 0 || weight == 1 {
		return mixed
	}
	h0, s0, v0 := colorful.Color(s.from.color.Clamp()).Hsv()
	h1, s1, v1 := colorful.Color(s.to.color.Clamp()).Hsv()
	if s.model == modelAnticlockwise && h1 <= h0 { // equal hues go all the way round
		h1 += 360
	} else if s.model == modelClockwise && h1 >= h0 {
		h0 += 360
	}
	mixed.color = fromColorful(colorful.Hsv(math.Mod(grading.Mix(h0, h1, weight), 360), grading.Mix(s0, s1, weight), grading.Mix(v0, v1, weight)))
	return mixed
}
