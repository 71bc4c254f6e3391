package texture

import (
	"fmt"
	"math"

	"looksmith/grading"
)

// Layout is a way to arrange a 3D table's nodes in an image, by its name on the command line.
// In all but Hald, red runs right within a tile and blue picks the tile.
type Layout string

// The layouts.
const (
	StripUp       Layout = "strip-up"       // tiles in a row, green rising: Unity, Amplify
	StripDown     Layout = "strip-down"     // tiles in a row, green running down: Unreal, Godot, ReShade
	StripVertical Layout = "strip-vertical" // tiles in a column, green running down
	Tiles         Layout = "tiles"          // a square of tiles, green running down: OBS
	TilesUp       Layout = "tiles-up"       // Tiles, upside down
	Hald          Layout = "hald"           // nodes in reading order, red fastest
)

// Layouts lists every layout.
var Layouts = []Layout{StripUp, StripDown, StripVertical, Tiles, TilesUp, Hald}

// Bounds returns the image size for a table of the given size. The square layouts hold only sizes
// that are themselves squares.
func (l Layout) Bounds(size int) (width, height int, err error) {
	switch l {
	case StripUp, StripDown:
		return size * size, size, nil
	case StripVertical:
		return size, size * size, nil
	case Tiles, TilesUp, Hald:
		if across := root(size); across*across == size {
			return size * across, size * across, nil
		}
		return 0, 0, fmt.Errorf("the %s layout needs a size that is a square, such as 16, 36 or 64, not %d", l, size)
	default:
		return 0, 0, fmt.Errorf("unknown layout %q", string(l))
	}
}

// Size returns the size of the table that fills an image in this layout, if there is one.
func (l Layout) Size(width, height int) (size int, ok bool) {
	size = int(math.Round(math.Cbrt(float64(width * height))))
	w, h, err := l.Bounds(size)
	return size, err == nil && w == width && h == height && size >= 2 && size <= grading.MaxTableSize
}

func root(n int) int { return int(math.Sqrt(float64(n))) }

// Texel returns where node (r, g, b) of a table of the given size lies.
func (l Layout) Texel(size, r, g, b int) (x, y int) {
	switch l {
	case StripUp:
		return b*size + r, size - 1 - g
	case StripDown:
		return b*size + r, g
	case StripVertical:
		return r, b*size + g
	case Hald:
		i, side := r+size*(g+size*b), size*root(size)
		return i % side, i / side
	default:
		across := root(size)
		x, y = b%across*size+r, b/across*size+g
		if l == TilesUp {
			y = across*size - 1 - y
		}
		return x, y
	}
}

// FromTable lays a table out.
func FromTable(table *grading.Table, l Layout, p Precision) (*Texture, error) {
	width, height, err := l.Bounds(table.Size)
	if err != nil {
		return nil, err
	}
	t := New(width, height, p)
	l.eachRun(table.Size, func(first, x, y int) { t.setRun(x, y, table.Nodes[first:][:table.Size]) })
	return t, nil
}

// Table reads the texels as a table in the given layout.
func (t *Texture) Table(l Layout) (*grading.Table, error) {
	size, ok := l.Size(t.Width, t.Height)
	if !ok {
		return nil, fmt.Errorf("a %dx%d image is not a table in the %s layout", t.Width, t.Height, l)
	}
	table := &grading.Table{Size: size, Nodes: make([]grading.RGB, size*size*size)}
	l.eachRun(size, func(first, x, y int) {
		for r := range size {
			table.Nodes[first+r], _ = t.At(x+r, y)
		}
	})
	return table, nil
}

// eachRun gives the first node and texel of each run along red, which in every layout is a run of texels.
func (l Layout) eachRun(size int, visit func(first, x, y int)) {
	for run := range size * size {
		x, y := l.Texel(size, 0, run%size, run/size)
		visit(run*size, x, y)
	}
}
