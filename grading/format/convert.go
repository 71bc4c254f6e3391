package format

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"looksmith/grading"
	"looksmith/grading/picture"
	"looksmith/grading/texture"
)

// Options say how to write a table. The zero value keeps the table's size where it can, and lays an
// image out as an 8-bit strip with green rising.
type Options struct {
	Layout    Layout
	Size      int
	Precision texture.Precision
}

// WritableLayouts lists the layouts that Write takes.
func WritableLayouts() []Layout { return append(Layouts()[:len(texture.Layouts)], CurveRows, Row) }

// CheckOptions says why a file of this name cannot be written with the options, whatever the table.
func CheckOptions(name string, o Options) error {
	ending := extension(name)
	_, isText := textWriter(name)
	switch {
	case ending == ".jpg" || ending == ".jpeg":
		return errors.New("JPEG would damage the table: write a .png")
	case !isText && !picture.CanEncode(ending):
		return fmt.Errorf("cannot write a table as %q: use .cube, .3dl, .png, .tga, .tif or .bmp", ending)
	case isText && o.Layout != "":
		return fmt.Errorf("a %s file has no layout", ending)
	case o.Precision != texture.Bits8 && !slices.Contains([]string{".png", ".tif", ".tiff"}, ending):
		return errors.New("only .png and .tif can be written with 16 bits")
	case o.Layout != "" && !slices.Contains(WritableLayouts(), o.Layout):
		return fmt.Errorf("cannot write the layout %.40q; expected %s", o.Layout, either(WritableLayouts()))
	case o.Size == 0:
		return nil
	case o.Layout == CurveRows && o.Size != texture.CurveWidth:
		return fmt.Errorf("the curves layout is always %d wide", texture.CurveWidth)
	case o.Layout == Row && (o.Size < 2 || o.Size > picture.MaxSide):
		return fmt.Errorf("the size %d is outside the limit of 2 to %d texels in a row", o.Size, picture.MaxSide)
	case o.flat():
		return nil
	case o.Size < 2 || o.Size > grading.MaxTableSize:
		return fmt.Errorf("the size %d is outside the limit of 2 to %d nodes a side", o.Size, grading.MaxTableSize)
	case isText:
		return nil
	}
	return o.holds(o.Size)
}

func textWriter(name string) (format, bool) {
	f, ok := identify(nil, name)
	return f, ok && f.write != nil
}

func (o Options) flat() bool { return o.Layout == CurveRows || o.Layout == Row }

func (o Options) layout() texture.Layout {
	if o.Layout == "" {
		return texture.StripUp
	}
	return texture.Layout(o.Layout)
}

// holds says why an image in the layout cannot hold a table of this size.
func (o Options) holds(size int) error {
	width, height, err := o.layout().Bounds(size)
	if err == nil && max(width, height) > picture.MaxSide {
		return fmt.Errorf("a strip of size %d is past the limit of %d pixels a side; use the tiles or hald layout", size, picture.MaxSide)
	}
	return err
}

// Write returns a table as a file of the format that name's ending gives, resampled over 0..1 with both
// ends kept, and notes on what was lost.
func Write(source *grading.LUT, name string, o Options) ([]byte, []Note, error) {
	if err := CheckOptions(name, o); err != nil {
		return nil, nil, err
	}
	var c Content
	domain := source.CubeDomain
	if len(source.Shaper) > 0 {
		domain = source.ShaperDomain
	}
	if domain.Min.Clamp() != domain.Min || domain.Max.Clamp() != domain.Max {
		c.note("The source takes inputs outside 0 to 1. That part of it was clipped.")
	}
	f, isText := textWriter(name)
	var texels *texture.Texture
	if o.flat() {
		texels = c.flatten(source, o)
	} else {
		table := c.resample(source, o, isText)
		if extension(name) != ".cube" {
			c.noteClipping(table.Nodes)
		}
		if isText {
			data, notes := f.write(table, strings.TrimSuffix(name, path.Ext(name)))
			return data, append(c.Notes, notes...), nil
		}
		var err error
		if texels, err = texture.FromTable(table, o.layout(), o.Precision); err != nil {
			return nil, nil, err
		}
	}
	var out bytes.Buffer
	err := picture.Encode(&out, texels.Image(), extension(name), nil)
	return out.Bytes(), c.Notes, err
}

func (c *Content) resample(source *grading.LUT, o Options, anySize bool) *grading.Table {
	allowed := func(size int) int { // the nearest larger size that the layout holds, else the largest
		if anySize || o.holds(size) == nil {
			return size
		}
		if o.holds(grading.MaxTableSize) != nil {
			return int(math.Sqrt(picture.MaxSide))
		}
		across := int(math.Ceil(math.Sqrt(float64(size))))
		return across * across
	}
	plain := len(source.Shaper) == 0 && source.CubeDomain == grading.Domain{}
	var sizes []int
	switch {
	case o.Size != 0:
		sizes = []int{o.Size}
	case plain:
		sizes = []int{source.Cube.Size}
	case source.Cube != nil: // a shaper or a domain puts detail between the nodes
		sizes = []int{source.Cube.Size, max(source.Cube.Size, 33), max(source.Cube.Size, 64)}
	default:
		sizes = []int{33, 64}
	}
	if plain && allowed(sizes[0]) == source.Cube.Size {
		return source.Cube
	}
	var table *grading.Table
	var worst float64
	for _, size := range sizes {
		table = grading.NewTable(allowed(size), source.Apply)
		if worst = difference(source.Apply, table.Apply); worst <= level {
			break
		}
	}
	c.note("Resampled to %s nodes a side. Largest difference found, in levels of 255: %s.", table.Size, levels(worst))
	return table
}

func (c *Content) flatten(source *grading.LUT, o Options) *texture.Texture {
	width := texture.CurveWidth
	if o.Size != 0 {
		width = o.Size
	} else if rows := len(source.Shaper); o.Layout == Row && source.Cube == nil {
		width = max(width, min(rows, picture.MaxSide))
	}
	flat := &grading.LUT{Shaper: make([]grading.RGB, width)}
	texels := texture.New(width, 1, o.Precision)
	for x := range width {
		flat.Shaper[x] = source.Apply(grading.Grey(float64(x) / float64(width-1)))
		texels.Set(x, 0, flat.Shaper[x], 1)
	}
	if worst := difference(source.Apply, flat.Apply); worst > level {
		c.note("A 1D layout holds only what the table does to greys. Largest difference found, in levels of 255: %s.", levels(worst))
	}
	c.noteClipping(flat.Shaper)
	if o.Layout == CurveRows {
		return texture.FromCurves(source.Apply, texture.GreyRows, o.Precision)
	}
	return texels
}

// difference probes two grades at colours spread evenly but off any grid (Roberts's R3 sequence), and
// along the greys, and returns their largest visible difference.
func difference(a, b grading.Func) (worst float64) {
	stride := grading.RGB{R: 0.8191725134, G: 0.6710436067, B: 0.5497004779}
	for i := range 1 << 15 {
		c := stride.Scale(float64(i)).Map(func(v float64) float64 { return v - math.Floor(v) })
		if i < 256 {
			c = grading.Grey(float64(i) / 255)
		}
		worst = max(worst, a(c).Clamp().Distance(b(c).Clamp()))
	}
	return worst
}

func (c *Content) noteClipping(values []grading.RGB) {
	count, low, high := 0, 0.0, 1.0
	for _, v := range values {
		if v.Distance(v.Clamp()) > 1e-6 {
			count, low, high = count+1, min(low, v.R, v.G, v.B), max(high, v.R, v.G, v.B)
		}
	}
	if count > 0 {
		c.note("%s of %s colours were clipped to 0 to 1; their values ran from %s to %s.", count, len(values), fmt.Sprintf("%.4g", low), fmt.Sprintf("%.4g", high))
	}
}
