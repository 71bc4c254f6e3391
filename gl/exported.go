package gl

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"looksmith/grading/render"
	"looksmith/grading/texture"
)

// exported keeps the textures of recent grades on the GPU, so that a day plays with no uploads.
type exported struct{ uploads []*upload } // the latest used last

type upload struct {
	slot
	texels *texture.Texture
	layout texture.Layout // empty for a flat texture
}

// find returns the upload of some texels, which is empty if they are new.
func (e *exported) find(texels *texture.Texture, layout texture.Layout) *upload {
	u := &upload{texels: texels, layout: layout}
	if i := slices.IndexFunc(e.uploads, func(old *upload) bool { return old.texels == texels && old.layout == layout }); i >= 0 {
		u = e.uploads[i]
		e.uploads = slices.Delete(e.uploads, i, i+1)
	}
	e.uploads = append(e.uploads, u)
	return u
}

// trim drops what has gone longest unused. It runs between frames.
func (e *exported) trim(inUse int) {
	const most, budget = 128, 48 * 32 * 32 * 32 // textures, and their texels
	total := 0
	for _, u := range e.uploads {
		total += u.texels.Width * u.texels.Height
	}
	for len(e.uploads) > inUse && (len(e.uploads) > most || total > budget) {
		u := e.uploads[0]
		total -= u.texels.Width * u.texels.Height
		gl.DeleteTextures(1, &u.name)
		e.uploads = slices.Delete(e.uploads, 0, 1)
	}
}

// formatOf keeps 16 bits even for 8-bit texels, which a driver may filter in no more than 8.
func formatOf(p texture.Precision) format {
	if p == texture.Half {
		return rgbaHalf
	}
	return rgba16
}

func (e *exported) flat(t *texture.Texture) *slot {
	u := e.find(t, "")
	u.fill(shape{size: image.Pt(t.Width, t.Height), format: formatOf(t.Precision)}, address(t.Pix))
	return &u.slot
}

// table uploads a table's texels as a volume, whatever their layout.
func (e *exported) table(t *texture.Texture, layout texture.Layout, size int) *slot {
	u := e.find(t, layout)
	if u.name != 0 {
		return &u.slot
	}
	nodes := make([]uint16, 0, len(t.Pix))
	for run := range size * size {
		x, y := layout.Texel(size, 0, run%size, run/size)
		nodes = append(nodes, t.Pix[4*(y*t.Width+x):][:4*size]...)
	}
	u.fill(shape{image.Pt(size, size), size, formatOf(t.Precision)}, address(nodes))
	u.holds = nil
	return &u.slot
}

// blend is a volume in which tables are mixed.
type blend struct {
	slot
	tables []render.Table // what it holds
	layout texture.Layout
}

// mixed returns the volume that holds a side's tables, mixing them node by node if there are several.
func (d *device) mixed(b *blend, tables []render.Table, layout texture.Layout, size int) (*slot, error) {
	if len(tables) == 1 {
		return d.exported.table(tables[0].Texels, layout, size), nil
	}
	if layout == b.layout && slices.Equal(tables, b.tables) {
		return &b.slot, nil
	}
	b.tables = nil
	p, err := d.use([]stage{{gl.VERTEX_SHADER, "cover"}, {gl.GEOMETRY_SHADER, "layers"}, {gl.FRAGMENT_SHADER, "blend"}}, nil)
	if err != nil {
		return nil, err
	}
	if err := b.aim(shape{image.Pt(size, size), size, rgba16}); err != nil {
		return nil, err
	}
	for _, t := range tables {
		p.unit = 0
		p.texture("table", d.exported.table(t.Texels, layout, size))
		p.number("weight", t.Weight)
		gl.DrawArraysInstanced(gl.TRIANGLES, 0, 3, int32(size))
		gl.Enable(gl.BLEND) // the first replaces, and the rest add
	}
	gl.Disable(gl.BLEND)
	b.tables, b.layout = tables, layout
	return &b.slot, nil
}
