package diagnose

import (
	"math"
	"slices"

	"looksmith/grading"
)

// A lookup is one way that an engine might read a table, rightly or wrongly.
type lookup struct {
	flipped, decoded, wrap, nearest bool
	mobile                          bool // the nearest blue slice, which is no fault
	light                           light
	inset                           inset
}

// light is the encoding that a shader indexes the table in, and what then becomes of the result.
type light int

const (
	encoded        light = iota
	linearIn             // the result is shown as it is
	linearInAndOut       // the result is taken for linear light too
)

// inset is how a shader turns a colour into texture coordinates.
type inset struct {
	raw     bool // red and green go in as they are
	rawBlue bool // and blue, as in a 3D texture
	corner  bool // scaled to the nodes, but aimed at texels' corners
	strip   bool // red runs on into the next tile
}

var (
	rawVolume = inset{raw: true, rawBlue: true}
	// wrongInsets are the ways to lose the half texel.
	wrongInsets = []inset{
		rawVolume, {raw: true, strip: true}, {raw: true}, {raw: true, rawBlue: true, strip: true}, {corner: true, strip: true},
	}
)

// lookups lists sound, with and without the mobile shortcut, and with every one or two faults of
// sampling. Wrap comes free with the lost half texel that it needs.
func lookups(sound lookup) []lookup {
	all := []lookup{sound}
	vary := func(changes ...func(*lookup)) {
		for _, l := range all {
			for _, change := range changes {
				changed := l
				change(&changed)
				if len(changed.faults(sound)) <= 2 {
					all = append(all, changed)
				}
			}
		}
	}
	vary(func(l *lookup) { l.mobile = true })
	vary(func(l *lookup) { l.flipped = true })
	vary(func(l *lookup) { l.decoded = true })
	vary(func(l *lookup) { l.light = linearIn }, func(l *lookup) { l.light = linearInAndOut })
	vary(func(l *lookup) { l.nearest = true })
	if sound.inset == (inset{}) {
		var changes []func(*lookup)
		for _, wrong := range wrongInsets {
			changes = append(changes, func(l *lookup) { l.inset = wrong })
		}
		vary(changes...)
	}
	for _, l := range all {
		if l.inset != (inset{}) {
			l.wrap = true
			all = append(all, l)
		}
	}
	return all
}

// faults lists how l departs from the sound lookup.
func (l lookup) faults(sound lookup) []Fault {
	present := map[Fault]bool{
		GreenFlipped: l.flipped, SRGBImport: l.decoded, LinearLookup: l.light != encoded,
		HalfTexel: l.inset != sound.inset, Wrap: l.wrap, NearestFilter: l.nearest,
	}
	return slices.DeleteFunc(slices.Clone(Faults), func(f Fault) bool { return !present[f] })
}

// apply looks a colour up as a GPU would.
func (l lookup) apply(t *grading.Table, c grading.RGB) grading.RGB {
	if l.light != encoded {
		c = c.Map(grading.ToLinear)
	}
	n := float64(t.Size)
	at := c.Scale(n - 1)
	switch {
	case l.inset.raw:
		at.R, at.G = c.R*n-0.5, c.G*n-0.5
	case l.inset.corner:
		at.R, at.G = at.R-0.5, at.G-0.5
	}
	if l.inset.rawBlue {
		at.B = c.B*n - 0.5
	}
	if l.nearest {
		at.R, at.G = math.Floor(at.R+0.5), math.Floor(at.G+0.5)
	}
	if l.mobile {
		at.B = math.Floor(at.B + 0.5)
	}
	floor := at.Map(math.Floor)
	r, g, b, f := int(floor.R), int(floor.G), int(floor.B), minus(at, floor)
	row := func(g, b int) grading.RGB { return l.texel(t, r, g, b).Mix(l.texel(t, r+1, g, b), f.R) }
	slice := func(b int) grading.RGB { return row(g, b).Mix(row(g+1, b), f.G) }
	out := slice(b).Mix(slice(b+1), f.B)
	if l.light == linearInAndOut {
		return out.Map(grading.FromLinear)
	}
	return out
}

func (l lookup) texel(t *grading.Table, r, g, b int) grading.RGB {
	address := func(i, size int) int {
		if l.wrap {
			return (i + size) % size
		}
		return min(max(i, 0), size-1)
	}
	n := t.Size
	g, b = address(g, n), address(b, n)
	if l.inset.strip {
		x := address(b*n+r, n*n)
		r, b = x%n, x/n
	}
	if l.flipped {
		g = n - 1 - g
	}
	c := t.Nodes[t.Index(address(r, n), g, b)]
	if l.decoded {
		return c.Map(grading.ToLinear)
	}
	return c
}
