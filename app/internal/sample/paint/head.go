package main

import "math"

// The head is modelled about its own centre.
func (m *mesh) head() {
	skull := joined(0.03,
		oval(vec{0, 0.018, -0.004}, vec{0.084, 0.092, 0.094}),
		oval(vec{0, -0.036, 0.022}, vec{0.063, 0.062, 0.066}),
		oval(vec{0, -0.08, 0.055}, vec{0.02, 0.018, 0.02}))
	nose := limb(vec{0, -0.006, 0.085}, vec{0, -0.033, 0.098}, 0.004, 0.008)
	ears := func(p vec) float64 {
		return oval(vec{0.082, -0.015, 0}, vec{0.008, 0.022, 0.014})(vec{math.Abs(p.x), p.y, p.z})
	}
	m.sculpt(joined(0.011, skull, nose, ears), 0.001, skin, features)
}

// features paints the face, in millimetres from between the eyes.
func features(p vec) vec {
	x, y := 1000*math.Abs(p.x), 1000*p.y+4
	color := complexion
	if p.z < 0.03 {
		return color
	}
	ink := func(hex int, inside float64) { color = color.mix(rgb(hex), ease(-0.6, 0.6, inside)) }
	color = color.mix(rgb(0xdd7c68), 0.5*ease(26, 4, math.Hypot(x-46, (y+29)*1.4)))

	along := (x - 37) / 18
	lid, lower := 10.5*(1-along*along)+1.5*along, -7.5*(1-along*along)+1.5*along
	open := min(lid-y, y-lower)
	gazeX := 1000*p.x - math.Copysign(37, p.x) + 1.5
	iris := math.Hypot(gazeX, (y-2)*0.9)
	ink(0xefe9e2, open)
	ink(0x4c3018, min(open, 9.3-iris))
	ink(0x16100e, min(open, 5.2-iris))
	ink(0xf4f4f4, 2.1-math.Hypot(gazeX+3, y-5))
	ink(0x241612, min(1.9+0.7*along-math.Abs(y-lid-0.8), 19.5-math.Abs(x-38.5)))
	ink(0x4a2818, min(2.1-0.7*along-math.Abs(y-27+4.5*square(along-0.15)), 19-math.Abs(x-38)))

	smile := -55 + 4.2*square(x/18)
	color = color.mix(rgb(0xc25c52), 0.85*ease(-0.8, 0.8, 4.6*(1-square(x/16))-math.Abs(y-smile+1)))
	ink(0x7a342c, min(0.75-math.Abs(y-smile), 18.5-x))
	return color
}

// hair is a cap under many locks: a fringe, side locks, the crown combed back, and a tail in the wind.
func (m *mesh) hair() {
	d, center, radii := seeded(9), vec{0, 0.022, -0.008}, vec{0.092, 0.099, 0.102}
	scalp := oval(center, radii)
	m.sculpt(func(p vec) float64 {
		return -blend(-scalp(p), p.y+0.012-0.85*p.z, 0.006)
	}, 0.003, glossy, plain(0x38190f))

	lock := func(path func(float64) vec, radius, tip float64) {
		look := vertex{color: rgb(0x421d10).mix(rgb(0x84401e), d.Float64()), material: glossy}
		m.tube(look, path, radius, tip, 24)
	}
	combed := func(lift float64, points ...vec) func(float64) vec {
		path := curve(points...)
		return func(t float64) vec {
			out := path(t).sub(center).div(radii)
			return center.add(out.unit().mul(radii).times(max(out.length(), 1+lift*math.Sin(math.Pi*t))))
		}
	}
	knot := vec{0.012, 0.062, -0.1}
	for range 150 {
		sin, cos := math.Sincos(d.between(-2.3, 2.3))
		root := center.add(vec{0.092 * sin, 0.062*cos - 0.012, 0.07*cos + 0.008})
		lock(combed(d.between(0.01, 0.08), root, center.add(vec{0.075 * sin, 0.08 * cos, -0.03}), knot), 0.005, 0.005)
	}
	parting := vec{-0.02, 0.108, 0.04}
	for range 130 {
		s := d.between(-0.9, 1)
		tip := vec{0.08 * s, 0.036 - 0.028*s*s + d.between(-0.006, 0.012), 0.094 - 0.045*s*s}
		lock(combed(d.between(0.08, 0.16), parting, vec{0.07*s - 0.025, 0.085, 0.1}, tip), 0.008, 0.0012)
	}
	for i := range 60 {
		side, back := float64(i%2*2-1), d.between(0, 0.04)
		tip := vec{0.074*side + 0.012, d.between(-0.095, -0.05), 0.03 - back}
		lock(combed(0.1, parting, vec{0.11 * side, 0.09, 0.07 - back}, vec{0.1 * side, -0.01, 0.05 - back}, tip), 0.009, 0.0012)
	}
	for range 110 {
		spread, reach := d.direction(), d.between(0.7, 1.1)
		along := func(out, rise, loose float64) vec {
			return knot.add(downwind.times(out * reach)).add(up.times(rise * reach)).add(spread.times(loose))
		}
		lock(curve(along(0, 0, 0.008), along(0.1, 0.1, 0.04), along(0.15, -0.17, 0.06), along(0.33, -0.07, 0.045)), 0.009, 0.0008)
	}
	m.sculpt(oval(knot.add(downwind.times(0.012)).add(up.times(0.008)), vec{0.025, 0.025, 0.022}), 0.003, matte, plain(0xe8a33d))
}
