package main

// A shape gives the distance to its surface, negative inside.
type shape func(vec) float64

// oval is an ellipsoid. Its distance is close to true near the surface.
func oval(center, radii vec) shape {
	return func(p vec) float64 {
		q := p.sub(center).div(radii)
		return q.length() * (q.length() - 1) / (q.div(radii).length() + 1e-12)
	}
}

// limb is a rod with round ends that tapers from one radius to another.
func limb(a, b vec, from, to float64) shape {
	axis := b.sub(a)
	return func(p vec) float64 {
		t := clamp(p.sub(a).dot(axis) / axis.dot(axis))
		return p.sub(a.mix(b, t)).length() - mix(from, to, t)
	}
}

// joined melts shapes together over a width.
func joined(width float64, shapes ...shape) shape {
	return func(p vec) float64 {
		distance := shapes[0](p)
		for _, s := range shapes[1:] {
			distance = blend(distance, s(p), width)
		}
		return distance
	}
}

func (s shape) normal(p vec) vec {
	const h = 2e-4
	at := s(p)
	return vec{s(p.add(vec{h, 0, 0})) - at, s(p.add(vec{0, h, 0})) - at, s(p.add(vec{0, 0, h})) - at}.unit()
}

// settle moves a nearby point onto the surface.
func (s shape) settle(p vec) vec { return p.sub(s.normal(p).times(s(p))) }

func plain(hex int) func(vec) vec { return func(vec) vec { return rgb(hex) } }

// sculpt adds a shape that lies within two metres of the origin, by surface nets: one vertex in each grid
// cell that the surface crosses, and a quad round each crossed edge.
func (m *mesh) sculpt(s shape, cell float64, kind material, paint func(vec) vec) {
	made := map[vec]int32{}
	vertexIn := func(corner vec) int32 {
		if _, ok := made[corner]; !ok {
			made[corner] = int32(len(m.vertices))
			p := s.settle(corner.add(vec{0.5, 0.5, 0.5}).times(cell))
			m.vertices = append(m.vertices, vertex{at: p, normal: s.normal(p), color: paint(p), material: kind})
		}
		return made[corner]
	}
	axes := [3]vec{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	var search func(corner vec, cells float64)
	search = func(corner vec, cells float64) {
		distance := s(corner.add(vec{cells, cells, cells}.times(0.5)).times(cell))
		if max(distance, -distance) > 1.3*cells*cell {
			return
		}
		if cells > 1 {
			for i := range 8 {
				search(corner.add(vec{float64(i & 1), float64(i >> 1 & 1), float64(i >> 2)}.times(cells/2)), cells/2)
			}
			return
		}
		inside := s(corner.times(cell)) < 0
		for i, axis := range axes {
			if u, v := axes[(i+1)%3], axes[(i+2)%3]; inside != (s(corner.add(axis).times(cell)) < 0) {
				a, b, c, d := vertexIn(corner), vertexIn(corner.sub(u)), vertexIn(corner.sub(u).sub(v)), vertexIn(corner.sub(v))
				m.triangles = append(m.triangles, [3]int32{a, b, c}, [3]int32{a, c, d})
			}
		}
	}
	search(vec{-2048, -2048, -2048}, 4096)
}
