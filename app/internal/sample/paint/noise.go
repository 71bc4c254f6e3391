package main

import (
	"math"
	"math/rand/v2"
)

// dice gives each part of the scene its own sequence, so that changing one leaves the others alone.
type dice struct{ *rand.Rand }

func seeded(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1))} }

func (d dice) between(low, high float64) float64 { return mix(low, high, d.Float64()) }

func (d dice) direction() vec { return vec{d.NormFloat64(), d.NormFloat64(), d.NormFloat64()}.unit() }

func hash(x, y int) uint32 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return h ^ h>>15
}

// chance is a fixed number in 0..1 for a pair of integers.
func chance(x, y int) float64 { return float64(hash(x, y)) / (1 << 32) }

// noise is gradient noise of about -1..1 with features one unit apart.
func noise(x, y float64) float64 {
	left, top := math.Floor(x), math.Floor(y)
	i, j, u, v := int(left), int(top), x-left, y-top
	slope := func(h uint32, u, v float64) float64 {
		return (float64(int16(h))*u + float64(int16(h>>16))*v) / 18000
	}
	s, t := u*u*(3-2*u), v*v*(3-2*v)
	return mix(
		mix(slope(hash(i, j), u, v), slope(hash(i+1, j), u-1, v), s),
		mix(slope(hash(i, j+1), u, v-1), slope(hash(i+1, j+1), u-1, v-1), s), t)
}

// fractal sums ever finer and fainter noise.
func fractal(x, y float64, octaves int) float64 {
	sum, weight := 0.0, 0.6
	for range octaves {
		sum += weight * noise(x, y)
		x, y, weight = 1.6*x-1.2*y+7.3, 1.2*x+1.6*y+1.9, weight/2
	}
	return sum
}

// ridges is noise of about 0..1 folded into sharp crests, rough on top and smooth in the valleys.
func ridges(x, y float64, octaves int) float64 {
	sum, weight, roughness := 0.0, 0.55, 1.0
	for range octaves {
		crest := square(1 - math.Abs(noise(x, y)))
		sum += weight * crest * roughness
		roughness = clamp(0.25 + 1.3*crest*roughness)
		x, y, weight = 1.68*x-1.26*y+3.1, 1.26*x+1.68*y+8.7, weight*0.5
	}
	return sum
}

const billowSide = 64

// billows is a repeating block of rounded lumps, eight to a side: the distance to the nearest of scattered points.
type billows [billowSide * billowSide * billowSide]float32

func newBillows() *billows {
	const lump = billowSide / 8
	var b billows
	for i := range b {
		x, y, z := i%billowSide, i/billowSide%billowSide, i/billowSide/billowSide
		nearest := math.Inf(1)
		for n := range 27 {
			cx, cy, cz := x/lump+n%3-1, y/lump+n/3%3-1, z/lump+n/9-1
			id := cx&7 | cy&7<<3 | cz&7<<6
			center := vec{float64(cx) + chance(id, 1), float64(cy) + chance(id, 2), float64(cz) + chance(id, 3)}
			gap := center.sub(vec{float64(x), float64(y), float64(z)}.times(1.0 / lump))
			nearest = min(nearest, gap.dot(gap))
		}
		b[i] = float32(nearest)
	}
	return &b
}

// at is 0 in the middle of a lump and nears 1 in the creases. Lumps are one unit apart.
func (b *billows) at(p vec) float64 {
	p = p.times(billowSide / 8).add(vec{1 << 16, 1 << 16, 1 << 16})
	x, y, z := int(p.x), int(p.y), int(p.z)
	u, v, w := p.x-float64(x), p.y-float64(y), p.z-float64(z)
	line := func(y, z int) float64 {
		row := (z%billowSide*billowSide + y%billowSide) * billowSide
		return mix(float64(b[row+x%billowSide]), float64(b[row+(x+1)%billowSide]), u)
	}
	return mix(mix(line(y, z), line(y+1, z), v), mix(line(y, z+1), line(y+1, z+1), v), w)
}
