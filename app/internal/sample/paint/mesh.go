package main

// A material says how a surface takes the light.
type material uint8

const (
	matte material = iota
	leafy          // thin, so that it glows when lit from behind; its normals are those of the whole clump
	skin           // light spreads under it and reddens the edge of shadow
	glossy
)

type vertex struct {
	at, normal, color vec
	// shelter is how much of the sky is hidden from this point, 0..1.
	shelter  float32
	material material
}

type mesh struct {
	vertices  []vertex
	triangles [][3]int32
}

// A prop is a mesh placed in the world.
type prop struct {
	mesh        *mesh
	at          vec
	turn, scale float64
	// tint brightens (above 0) or darkens each channel, to vary copies of one mesh.
	tint   vec
	figure bool
}

// placer returns the function that takes the mesh's points to the world.
func (p *prop) placer() func(vec) vec {
	x, z := vec{p.scale, 0, 0}.turned(p.turn), vec{0, 0, p.scale}.turned(p.turn)
	return func(v vec) vec {
		return vec{p.at.x + v.x*x.x + v.z*z.x, p.at.y + v.y*p.scale, p.at.z + v.x*x.z + v.z*z.z}
	}
}

// fan adds a convex polygon.
func (m *mesh) fan(corners ...vertex) {
	first := int32(len(m.vertices))
	m.vertices = append(m.vertices, corners...)
	for i := range int32(len(corners) - 2) {
		m.triangles = append(m.triangles, [3]int32{first, first + i + 1, first + i + 2})
	}
}

// face adds a flat polygon with the look of one vertex, and its own normal if that has none.
func (m *mesh) face(look vertex, corners ...vec) {
	if look.normal == (vec{}) {
		look.normal = corners[1].sub(corners[0]).cross(corners[2].sub(corners[0])).unit()
	}
	vertices := make([]vertex, len(corners))
	for i, corner := range corners {
		vertices[i], vertices[i].at = look, corner
	}
	m.fan(vertices...)
}

// sheet adds a smooth surface over u and v in 0..1, working out any normals that point leaves unset.
func (m *mesh) sheet(columns, rows int, point func(u, v float64) vertex) {
	first, stride := len(m.vertices), columns+1
	for row := range rows + 1 {
		for column := range stride {
			m.vertices = append(m.vertices, point(float64(column)/float64(columns), float64(row)/float64(rows)))
		}
	}
	grid := m.vertices[first:]
	at := func(column, row int) vec { return grid[min(max(row, 0), rows)*stride+min(max(column, 0), columns)].at }
	for i := range grid {
		column, row := i%stride, i/stride
		if grid[i].normal == (vec{}) {
			grid[i].normal = at(column, row+1).sub(at(column, row-1)).cross(at(column+1, row).sub(at(column-1, row))).unit()
		}
		if a, b := int32(first+i), int32(first+i+stride); column < columns && row < rows {
			m.triangles = append(m.triangles, [3]int32{a, a + 1, b}, [3]int32{a + 1, b + 1, b})
		}
	}
}

// tube adds a round stem along a path, tapering from one radius to another.
func (m *mesh) tube(look vertex, path func(float64) vec, from, to float64, segments int) {
	m.sheet(8, segments, func(u, t float64) vertex {
		a, b := across(path(t + 0.01).sub(path(t - 0.01)))
		spoke := around(u)
		look.normal = a.times(spoke.x).add(b.times(spoke.z))
		look.at = path(t).add(look.normal.times(mix(from, to, t)))
		return look
	})
}

// leaf adds a pointed blade from its stalk to its tip, as wide as side to either hand.
func (m *mesh) leaf(look vertex, stalk, tip, side vec) {
	near, far := stalk.mix(tip, 0.3), stalk.mix(tip, 0.68)
	m.face(look, stalk, near.add(side), far.add(side.times(0.85)), tip, far.sub(side.times(0.85)), near.sub(side))
}
