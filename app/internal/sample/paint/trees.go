package main

import "math"

var bark = vertex{color: rgb(0x5a4636), shelter: 0.25}

// spruce is a conifer of unit height: drooping boughs, each a row of sprays.
func spruce(seed uint64, boughs, sprays int) *mesh {
	d, m := seeded(seed), &mesh{}
	m.tube(bark, curve(vec{}, up), 0.014, 0.001, 1)
	for i := range boughs {
		along := math.Pow(float64(i)/float64(boughs), 0.85)
		root, out := up.times(mix(0.13, 0.99, along)), around(float64(i)/math.Phi)
		reach := (0.23*(1-along) + 0.012) * d.between(0.7, 1.15)
		bough := curve(root, root.add(out.times(0.6*reach)).sub(up.times(0.42*reach)), root.add(out.times(reach)).sub(up.times(0.3*reach)))
		size := (0.3*reach + 0.02) * 3.2 / math.Sqrt(float64(sprays))
		for range sprays {
			t := math.Sqrt(d.Float64())
			stalk := bough(t).add(out.cross(up).times(d.between(-0.3, 0.3) * reach * (1.05 - t)))
			heading := out.add(d.direction().times(0.75)).sub(up.times(0.45)).unit()
			look := vertex{
				normal: out.add(up.times(0.7)).add(d.direction().times(0.4)).unit(), material: leafy,
				color: rgb(0x1c3d2a).mix(rgb(0x4a7438), t*t*d.between(0.5, 1)), shelter: float32(0.75 * (1 - t)),
			}
			side := heading.cross(look.normal).unit().times(0.24 * size)
			m.face(look, stalk.add(side), stalk.add(heading.times(size)), stalk.sub(side))
		}
	}
	return m
}

// fir is a conifer of unit height for the distance: a stack of cones.
func fir() *mesh {
	m := &mesh{}
	for tier := range 3 {
		base := 0.05 + 0.27*float64(tier)
		m.sheet(5, 1, func(u, v float64) vertex {
			out := around(u + 0.1*float64(tier))
			return vertex{
				at: out.times((1 - v) * 0.24 * (1 - base)).add(up.times(base + 0.42*v)), material: leafy,
				normal: out.add(up.times(0.5)).unit(), color: rgb(0x2c5432), shelter: float32(0.5 * (1 - base)),
			}
		})
	}
	return m
}

// clump adds a ball of leaves that is lit as one mass, the way a painter would block it in.
func (m *mesh) clump(d dice, center vec, radius float64, leaves int, size float64, dark, light vec) {
	for range leaves {
		out, depth := d.direction(), math.Pow(d.Float64(), 0.3)
		stalk := center.add(out.mul(vec{1, 0.68, 1}).times(radius * depth))
		heading := d.direction().add(out.times(0.6)).sub(up.times(0.4)).unit()
		look := vertex{
			normal: out.add(up.times(0.35)).add(d.direction().times(0.45)).unit(), material: leafy,
			color: dark.mix(light, clamp(0.45+0.4*out.y+d.between(-0.25, 0.25))), shelter: float32(clamp(0.95 - 0.7*depth - 0.25*out.y)),
		}
		m.leaf(look, stalk, stalk.add(heading.times(size)), heading.cross(d.direction()).unit().times(0.27*size))
	}
}

// broadleaf is a round-crowned tree of unit height.
func broadleaf(seed uint64, leaves int, dark, light vec) *mesh {
	d, m := seeded(seed), &mesh{}
	m.tube(bark, curve(vec{}, up.times(0.6)), 0.03, 0.015, 1)
	for range 20 {
		center := up.times(0.56).add(d.direction().mul(vec{0.27, 0.3, 0.27}))
		m.clump(d, center, d.between(0.12, 0.19), leaves, 0.6/math.Sqrt(float64(leaves)), dark, light)
	}
	return m
}

// oak is the tree that frames the left of the picture, built where it stands.
func oak() *mesh {
	d, m := seeded(12), &mesh{}
	trunk := curve(vec{-4.25, 22.9, 7.6}, vec{-3.85, 24.2, 7.6}, vec{-4.55, 25.3, 7.7}, vec{-4.0, 27.4, 7.8})
	m.sheet(500, 600, func(u, t float64) vertex {
		out := around(u)
		furrow := ridges(u*34+0.7*noise(u*20, t*25), t*14, 5)
		radius := mix(0.27, 0.14, t) + 0.25*math.Exp(-9*t) + 0.03*furrow
		return vertex{at: trunk(t).add(out.times(radius)), color: rgb(0x1c1612).mix(rgb(0x77654f), furrow), shelter: 0.3}
	})
	for _, limb := range []struct {
		from float64
		tip  vec
	}{
		{0.55, vec{-2.75, 26.15, 7.3}}, {0.68, vec{-1.75, 26.75, 7.7}}, {0.7, vec{-2.7, 26.8, 8.3}},
		{0.55, vec{-3.6, 25.95, 6.7}}, {0.5, vec{-4.9, 25.9, 8.8}}, {0.8, vec{-3.7, 27, 8.4}},
	} {
		root := trunk(limb.from)
		path := curve(root, root.mix(limb.tip, 0.3).add(up.times(0.45)), root.mix(limb.tip, 0.7).sub(up.times(0.1)), limb.tip)
		m.tube(bark, path, 0.085, 0.012, 20)
		for range 9 {
			fork := path(d.between(0.4, 1))
			end := fork.add(d.direction().mul(vec{0.5, 0.33, 0.5})).add(up.times(0.12))
			m.tube(bark, curve(fork, fork.mix(end, 0.5).sub(up.times(0.06)), end), 0.014, 0.004, 5)
			m.clump(d, end, d.between(0.22, 0.36), 260, 0.085, rgb(0x264c24), rgb(0x739a38))
		}
	}
	return m
}

func woods() []prop {
	d := seeded(4)
	props := []prop{{mesh: oak(), scale: 1}}
	plant := func(kind *mesh, x, z, tall float64) {
		warmth, shade := d.between(-0.2, 0.35), d.between(-0.2, 0.2)
		props = append(props, prop{
			mesh: kind, at: vec{x, ground(x, z) - 0.05*tall, z}, turn: d.between(0, 6), scale: tall,
			tint: vec{shade + warmth, shade + 0.3*warmth, shade},
		})
	}

	near, middle, far := spruce(1, 190, 260), spruce(2, 60, 12), fir()
	plant(near, 19.5, 35, 21)
	plant(near, 22.5, 47, 18.5)
	plant(near, 20.5, 52, 12)

	green, gold := broadleaf(1, 110, rgb(0x35621f), rgb(0x7fa531)), broadleaf(2, 110, rgb(0xb0651c), rgb(0xe3ad32))
	for _, t := range []struct {
		kind       *mesh
		x, z, tall float64
	}{
		{gold, -22, -6, 12}, {green, -15, 6, 14}, {middle, -25, 3, 15}, {green, -14, -12, 7}, {middle, -19, 9, 19},
		{green, 21, -5, 12}, {gold, 25, 2, 11}, {middle, 18, 8, 21}, {middle, 23, 9, 16}, {green, 12, -14, 6},
		{gold, 4, -15, 5}, {green, -5, -16, 5}, {green, 27, -4, 7},
	} {
		plant(t.kind, islandAt.x+t.x, islandAt.z+t.z, t.tall)
	}

	farGreen, farGold := broadleaf(3, 14, rgb(0x3d6824), rgb(0x7c9f35)), broadleaf(4, 14, rgb(0xa8721f), rgb(0xd0a838))
	for range 42000 {
		z := mix(200, 2600, math.Pow(d.Float64(), 1.35))
		x := d.between(-0.62, 0.66) * z
		p := vec{x, ground(x, z), z}
		if p.y < 1.2 || p.sub(islandAt).length() < 60 || d.Float64() > (wooded(p)+0.015)*mix(0.4, 1, ease(300, 900, z)) {
			continue
		}
		switch grove := noise(x/45, z/45) + d.between(-0.3, 0.3); {
		case z < 1000 && grove > 0.62:
			plant(farGold, x, z, d.between(9, 14))
		case z < 1000 && grove > 0.3:
			plant(farGreen, x, z, d.between(9, 14))
		case z < 620:
			plant(middle, x, z, d.between(11, 21))
		default:
			plant(far, x, z, d.between(13, 23))
		}
	}
	return props
}
