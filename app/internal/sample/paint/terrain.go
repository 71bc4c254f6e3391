package main

import (
	"math"
	"slices"
)

var islandAt = vec{46, 0, 215}

// peaks places each mountain's summit; its foot spreads to the given radius.
var peaks = []struct {
	top    vec
	radius float64
}{
	{vec{-900, 330, 1750}, 950},
	{vec{1150, 300, 1900}, 1000},
	{vec{-1500, 640, 3300}, 1700},
	{vec{1750, 470, 3400}, 1500},
	{vec{300, 1440, 5200}, 2100},
	{vec{60, 800, 4350}, 1150},
	{vec{-450, 960, 5000}, 1700},
	{vec{1150, 950, 5600}, 1800},
	{vec{-2500, 1350, 8500}, 3300},
	{vec{3100, 1250, 9000}, 3200},
	{vec{5200, 1500, 9500}, 3200},
	{vec{-4800, 1500, 9000}, 3200},
}

// knoll is the ground under the camera, which falls away to the lake.
func knoll(x, z float64) float64 {
	beyond := max(math.Hypot(max(x+1, 0)*0.7, z)-5.6+0.35*max(min(x, 0), -6), 0)
	return 22.93 - 0.085*max(x+1, -8) - 0.42*(math.Hypot(beyond, 1.2)-1.2) + 0.05*noise(x*0.8, z*0.8)
}

// shore is the height of the low land: the knoll, the island and the headlands. The lake bed is negative.
func shore(x, z float64) float64 {
	mound := func(cx, cz, rx, rz, tall float64) float64 {
		d := math.Hypot((x-cx)/rx, (z-cz)/rz) + 0.16*fractal(x*2.2/rz, z*2.2/rz, 4)
		return max(tall*(1-d)*min(1+d, 1.6), -12)
	}
	return max(knoll(x, z),
		min(mound(islandAt.x, islandAt.z, 33, 22, 9), 6),
		mound(-215, 290, 150, 85, 42),
		mound(-400, 640, 330, 150, 85),
		mound(400, 560, 250, 130, 62),
		mound(520, 1000, 430, 180, 90),
		min((z-1250+420*fractal(x/260, 0.5, 3))/25, 20))
}

func ground(x, z float64) float64 {
	low := shore(x, z)
	if z < 750 {
		return low
	}
	wx, wz := x+170*fractal(x/900, z/900, 2), z+170*fractal(x/900+9, z/900, 2)
	mass := 0.0
	for _, p := range peaks {
		if inward := 1 - math.Hypot(wx-p.top.x, wz-p.top.z)/p.radius; inward > 0 {
			mass = max(mass, p.top.y*inward*(0.55+0.45*inward))
		}
	}
	return low + mass*0.8 + (ridges(wx/1050+1.7, wz/1050+4.4, 8)-0.3)*min(mass*0.8, 300)
}

// wooded is how thickly trees grow at a point, 0..1.
func wooded(p vec) float64 {
	return ease(-0.22, -0.05, fractal(p.x/130+3, p.z/170, 3)) * ease(430, 260, p.y)
}

func cover(p, normal vec) vec {
	if p.z < 60 {
		return rgb(0x33501c)
	}
	grain := fractal(p.x/60, p.z/60+p.y/25, 4)
	color := rgb(0x5c8438).mix(rgb(0x8c9a4c), clamp(0.4+grain+0.3*noise(p.x/4, p.z/4)))
	color = color.mix(rgb(0x234628), wooded(p)*ease(240, 500, p.z))

	rock := rgb(0x55565e).mix(rgb(0x8c8479), clamp(0.5+fractal(p.x/500, (p.y+0.25*p.x)/45, 4)))
	bare := max(ease(0.72, 0.6, normal.y+0.1*grain), ease(330, 560, p.y+120*grain))
	color = color.mix(rock, bare)
	snow := ease(0, 0.06, normal.y+0.25*fractal(p.x/260, p.z/260, 3)-mix(1.15, 0.5, ease(340, 880, p.y)))
	return color.mix(rgb(0xf4f5f8), snow).mix(rgb(0xb5a988), ease(0.9, 0.4, p.y)*ease(700, 300, p.z))
}

// terrain is a grid that fans out from the camera, so that its cells are of like size in the frame.
func terrain() *mesh {
	m := &mesh{}
	// The rows are shared evenly among these spans, so that most go to the mountain's face.
	depths := []float64{1.5, 150, 330, 900, 1900, 3400, 4100, 4700, 5300, 6200, 11000}
	m.sheet(1500, 2200, func(u, v float64) vertex {
		span, t := math.Modf(v * (float64(len(depths)-1) - 1e-9))
		z := depths[int(span)] * math.Pow(depths[int(span)+1]/depths[int(span)], t)
		x := mix(-0.62, 0.7, u) * (z + 3)
		return vertex{at: vec{x, max(ground(x, z), -0.2), z}}
	})
	for i := range m.vertices {
		v := &m.vertices[i]
		v.color = cover(v.at, v.normal)
		if v.at.z < 60 {
			v.shelter = 0.5
		}
	}
	// Without a lake bed, the view from under the water is the reflection.
	m.triangles = slices.DeleteFunc(m.triangles, func(t [3]int32) bool {
		return max(m.vertices[t[0]].at.y, m.vertices[t[1]].at.y, m.vertices[t[2]].at.y) < 0
	})
	return m
}

// boulder is a ball of unit size, chipped by random planes, with moss on top.
func boulder(seed uint64) *mesh {
	d, m := seeded(seed), &mesh{}
	var chips []vec
	for range 34 {
		chips = append(chips, d.direction().times(d.between(0.95, 1.6)))
	}
	m.sheet(420, 210, func(u, v float64) vertex {
		out := around(u).times(math.Sin(v * math.Pi)).add(up.times(math.Cos(v * math.Pi)))
		steepest := -1.0
		for _, chip := range chips {
			steepest = blend(steepest, -chip.dot(out), 0.025)
		}
		p := out.times(-1 / steepest)
		mottle := func(scale float64) float64 {
			q := p.times(scale)
			return (fractal(q.x, q.y, 4) + fractal(q.y+5, q.z, 4) + fractal(q.z+9, q.x, 4)) / 1.7
		}
		color := rgb(0x66645f).mix(rgb(0x9e978a), clamp(0.5+mottle(3)+0.6*mottle(22)))
		color = color.mix(rgb(0x62742f), 0.9*ease(0.62, 0.78, 0.7*out.y+mottle(2.2)+0.3*mottle(17)))
		at := p.add(out.times(0.035*mottle(3.5) + 0.004*mottle(20))).mul(vec{1.2, 0.9, 1})
		return vertex{at: at, color: color, shelter: float32(0.6 * ease(0.5, -0.3, out.y))}
	})
	return m
}

func rocks() []prop {
	d, kinds := seeded(21), []*mesh{boulder(1), boulder(2), boulder(3)}
	var props []prop
	put := func(x, z, size float64) {
		props = append(props, prop{mesh: kinds[len(props)%len(kinds)], at: vec{x, max(ground(x, z), 0) + 0.25*size, z}, turn: d.between(0, 6), scale: size})
	}
	put(2.0, 5.3, 0.56)
	put(1.4, 4.8, 0.27)
	put(-2.45, 5.5, 0.5)
	for range 30 {
		p := islandAt.add(around(d.Float64()).mul(vec{32, 0, 21}).times(d.between(0.9, 1.03)))
		put(p.x, p.z, d.between(1, 3.4))
	}
	return props
}
