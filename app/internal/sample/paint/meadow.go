package main

import "math"

// meadow is the grass and flowers on the knoll, built where they stand.
func meadow() *mesh {
	d, m := seeded(7), &mesh{}
	somewhere := func() vec {
		z := d.between(2.4, 10.5)
		x := d.between(-0.62, 0.62) * (z + 0.5)
		return vec{x, knoll(x, z), z}
	}
	for range 120000 {
		m.blade(d, somewhere())
	}
	for range 5200 {
		root := somewhere()
		switch drift := noise(root.x*0.9+2, root.z*0.7); {
		case trodden(root) > 0.2:
		case drift > 0.2 && d.IntN(2) == 0:
			m.flower(d, root, 9, 0.02, rgb(0xf1efe6), rgb(0xe8b020))
		case drift < -0.3 && d.IntN(7) == 0:
			m.flower(d, root, 5, 0.028, rgb(0xd8321e), rgb(0x2a1a1a))
		case d.IntN(16) == 0:
			m.flower(d, root, 5, 0.013, rgb(0xf0c524), rgb(0xe09a18))
		}
	}
	for _, patch := range []vec{{-2.15, 0, 3.9}, {-2.9, 0, 5.3}, {2.15, 0, 4.2}, {-3.3, 0, 6.4}} {
		for range 11 {
			x, z := patch.x+0.2*d.NormFloat64(), patch.z+0.2*d.NormFloat64()
			m.lupin(d, vec{x, knoll(x, z), z})
		}
	}
	return m
}

// trodden is 1 where the traveller stands, so that the grass does not hide her boots.
func trodden(p vec) float64 {
	return ease(0.95, 0.3, math.Hypot(p.x-travellerAt.x-0.1, (p.z-travellerAt.z+0.4)*0.7))
}

func (m *mesh) blade(d dice, root vec) {
	tuft := noise(root.x*2.6, root.z*2.6)
	tall := (0.17 + 0.13*tuft) * d.between(0.55, 1.35) * mix(1, 0.35, trodden(root))
	lean := around(d.Float64()).times(0.5).add(vec{-0.35 + 0.4*noise(root.x, root.z+8), 0, 0}).times(tall)
	path := curve(root, root.add(up.times(0.75*tall)), root.add(lean).add(up.times(tall)))
	side := around(d.between(0.15, 0.35)).times(d.between(0.003, 0.0055))
	tip := rgb(0x588c36).mix(rgb(0xb8b856), clamp(0.4+0.9*noise(root.x*0.7+5, root.z*1.1)+0.3*tuft+d.between(-0.2, 0.2)))
	// The nearest grass is darker, which leads the eye into the picture.
	tip = tip.mul(vec{0.3, 0.42, 0.5}.mix(vec{1, 1, 1}, ease(3.1, 4.3, root.z-0.16*math.Abs(root.x)+0.5*noise(root.x*1.3, root.z*2))))
	normal := up.add(d.direction().times(0.4)).unit()
	m.sheet(1, 3, func(u, t float64) vertex {
		return vertex{
			at: path(t).add(side.times((2*u - 1) * (1 - t*t))), normal: normal, material: leafy,
			color: rgb(0x24461f).mix(tip, t), shelter: float32(0.6 * (1 - t)),
		}
	})
}

var stem = vertex{color: rgb(0x4d7a2a), normal: up, material: leafy, shelter: 0.2}

func (m *mesh) flower(d dice, root vec, petals int, size float64, color, heart vec) {
	head := root.add(vec{d.between(-0.06, 0.02), d.between(0.18, 0.33), 0})
	m.tube(stem, curve(root, root.add(up.times(0.15)), head), 0.0016, 0.0012, 3)
	facing := vec{0.3, 0.8, -0.6}.add(d.direction().times(0.45)).unit()
	a, b := across(facing)
	var disc []vec
	for i := range petals {
		spoke := around(float64(i) / float64(petals))
		out := a.times(spoke.x).add(b.times(spoke.z))
		look := vertex{color: color, normal: facing.sub(out.times(0.4)).unit(), material: leafy}
		m.leaf(look, head, head.add(out.add(facing.times(0.3)).times(size)), out.cross(facing).times(2.2*size/float64(petals)))
		disc = append(disc, head.add(out.times(0.27*size)).add(facing.times(0.15*size)))
	}
	m.face(vertex{color: heart, normal: facing}, disc...)
}

func (m *mesh) lupin(d dice, root vec) {
	tall := d.between(0.36, 0.6)
	path := curve(root, root.add(up.times(0.6*tall)), root.add(vec{d.between(-0.1, 0.05), tall, 0}))
	m.tube(stem, path, 0.003, 0.002, 5)
	color := rgb(0x5b4fc4).mix(rgb(0xb25cb8), square(d.Float64()))
	const florets = 90
	for i := range florets {
		t, out := float64(i)/florets, around(float64(i)/math.Phi)
		look := vertex{color: color.mix(rgb(0xdcd0f0), 0.5*t*d.Float64()), normal: out.add(up).unit(), material: leafy}
		stalk := path(mix(0.5, 1, t))
		m.leaf(look, stalk, stalk.add(out.add(up.times(0.3)).times(mix(0.03, 0.008, t))), out.cross(up).add(up).times(0.005))
	}
}
