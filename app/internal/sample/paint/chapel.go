package main

import "math"

var (
	plaster = vertex{color: rgb(0xf6ead2)}
	stone   = vertex{color: rgb(0xa2988a), shelter: 0.1}
	glass   = vertex{color: rgb(0x232a36), shelter: 0.3}
)

// wall adds weathered masonry between two points on the ground, with arched windows at the given heights.
func (m *mesh) wall(look vertex, from, to vec, tall float64, windows int, sills ...float64) {
	m.sheet(24, 24, func(u, v float64) vertex {
		out := look
		out.at = from.mix(to, u).add(up.times(v * tall))
		out.color = look.color.times(0.93 + 0.14*fractal(out.at.x+out.at.z, out.at.y*0.5, 3))
		out.shelter += float32(0.3*ease(0.25, 0, v) + 0.35*ease(tall-1.2, tall, v*tall))
		return out
	})
	along := to.sub(from).unit()
	arch := func(look vertex, sill vec, half, proud float64) {
		sill = sill.add(up.cross(along).times(proud))
		corners := []vec{sill.sub(along.times(half)), sill.add(along.times(half))}
		for i := range 9 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 8)
			corners = append(corners, sill.add(along.times(half*cos)).add(up.times(1.7+half*sin)))
		}
		m.face(look, corners...)
	}
	for _, y := range sills {
		for i := range windows {
			sill := from.mix(to, (float64(i)+0.75)/(float64(windows)+0.5)).add(up.times(y))
			arch(stone, sill, 0.68, 0.04)
			arch(glass, sill.add(up.times(0.1)), 0.48, 0.08)
		}
	}
}

// block adds four walls round a point on the ground. Its size is half its length, its height and half its depth.
func (m *mesh) block(look vertex, at, size vec, spacing float64, sills ...float64) {
	corners := []vec{{-size.x, 0, -size.z}, {size.x, 0, -size.z}, {size.x, 0, size.z}, {-size.x, 0, size.z}}
	for i, from := range corners {
		to := corners[(i+1)%4]
		m.wall(look, at.add(from), at.add(to), size.y, int(to.sub(from).length()/spacing), sills...)
	}
}

func tiles(u, v float64) vec {
	return rgb(0x9c3c26).mix(rgb(0xc96a3c), 0.6*chance(int(u*40), int(v*14))+0.4*clamp(0.5+noise(u*5, v*3)))
}

// house adds a block with gables and a tiled roof whose ridge runs along x.
func (m *mesh) house(look vertex, at, size vec, sills ...float64) {
	m.block(look, at, size, 2.9, sills...)
	eaves := at.add(up.times(size.y))
	for _, side := range []float64{-1, 1} {
		end := eaves.add(vec{side * size.x, 0, 0})
		m.face(look, end.add(vec{0, 0, -size.z}), end.add(vec{0, 0, size.z}), end.add(up.times(size.z*1.1)))
		m.sheet(40, 14, func(u, v float64) vertex {
			run := v * (size.z + 0.6)
			return vertex{at: eaves.add(vec{(2*u - 1) * (size.x + 0.5), (size.z-run)*1.1 + 0.15, side * run}), color: tiles(u, v)}
		})
	}
}

// spire adds a four-sided roof that flares at its eaves.
func (m *mesh) spire(at vec, half, tall float64) {
	for side := range 4 {
		out := around(float64(side) / 4)
		m.sheet(12, 20, func(u, v float64) vertex {
			reach := half * (1 - v) * (0.72 + 0.28*math.Exp(-9*v))
			return vertex{at: at.add(out.add(out.cross(up).times(2*u - 1)).times(reach)).add(up.times(v * tall)), color: tiles(u/3, v)}
		})
	}
	m.tube(vertex{color: rgb(0xd9a63a)}, curve(at.add(up.times(tall-0.5)), at.add(up.times(tall+2))), 0.16, 0.05, 1)
}

func chapel() prop {
	m := &mesh{}
	m.block(stone, vec{1, -5, -1}, vec{15, 5.6, 8.5}, 99)
	m.house(plaster, vec{2, 0, 0}, vec{9, 9, 4.6}, 4.2)
	m.house(vertex{color: rgb(0xe2bd78)}, vec{11, 0, -4.5}, vec{4.2, 5, 3}, 1.8)

	tower := vec{-8.5, 0, -2}
	m.block(plaster, tower, vec{2.9, 17, 2.9}, 5, 5, 11.5)
	m.block(stone, tower.add(up.times(16.6)), vec{3.15, 0.6, 3.15}, 99)
	m.block(plaster, tower.add(up.times(17)), vec{2.7, 5.2, 2.7}, 2.5, 1.3)
	m.spire(tower.add(up.times(22)), 3.6, 10.5)
	return prop{mesh: m, at: islandAt.add(up.times(6)), turn: -0.62, scale: 1}
}

func boat() prop {
	m := &mesh{}
	m.sheet(16, 8, func(u, v float64) vertex {
		sin, cos := math.Sincos(v * math.Pi)
		beam := math.Sqrt(max(math.Sin(u*math.Pi), 0))
		return vertex{at: vec{mix(-2.8, 3, u), 0.65 + 0.3*square(2*u-1) - 0.8*sin*beam, cos * beam}, color: rgb(0x7a4226)}
	})
	m.tube(bark, curve(vec{0.6, 0, 0}, vec{0.6, 8, 0}), 0.07, 0.04, 1)
	for _, clew := range []vec{{-2.9, 1.4, 0.4}, {3, 1.1, 0}} {
		m.sheet(8, 8, func(u, v float64) vertex {
			at := vec{0.6 + 0.05*clew.x, 1.4, 0}.mix(clew, u).mix(vec{0.6, 7.7, 0}, v)
			return vertex{at: at.add(vec{0, 0, 0.6 * math.Sin(u*math.Pi) * (1 - v)}), color: rgb(0xf4efe2)}
		})
	}
	return prop{mesh: m, at: vec{0, 0, 186}, turn: -0.7, scale: 1}
}
