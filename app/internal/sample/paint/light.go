package main

import "math"

var (
	// The light comes from further round than the sun is drawn, as a film crew would cheat it, so that it
	// falls on the face and models the mountains.
	toSun    = vec{0.8, 0.55, -0.16}.unit()
	sunlight = vec{1.62, 1.5, 1.3}
	skylight = vec{0.34, 0.44, 0.62}
	bounce   = vec{0.24, 0.24, 0.16}
)

// A shadowMap records what the sun sees within a radius of a point.
type shadowMap struct {
	raster
	center, right, above vec
	radius               float64
}

// shadows holds maps of ever greater reach.
type shadows []*shadowMap

func castShadows(props []prop) shadows {
	const side = 3072
	all := shadows{
		{center: travellerAt.add(up), radius: 1.5},
		{center: vec{-1, 24, 6}, radius: 9},
		{center: vec{25, 10, 130}, radius: 150},
		{center: vec{0, 50, 800}, radius: 900},
		{center: vec{0, 500, 5000}, radius: 5500},
	}
	inParallel(len(all), func(i int) {
		s := all[i]
		s.width, s.height = side, side
		s.right, s.above = across(toSun)
		s.draw(props, s.project)
	})
	return all
}

func (s *shadowMap) project(p vec) vec {
	p = p.sub(s.center).times(float64(s.width) / 2 / s.radius)
	half := float64(s.width) / 2
	return vec{half + p.dot(s.right), half + p.dot(s.above), 20*half + p.dot(toSun)}
}

// sunAt is how much of the sun reaches a point, 0..1.
func (all shadows) sunAt(p, normal vec) float64 {
	for i, s := range all {
		texel := 2 * s.radius / float64(s.width)
		softness := 1.6
		if i == 0 {
			softness = 6
		}
		q := s.project(p.add(normal.times(1.2 * softness * texel)))
		if edge := float64(s.width) - 8; min(q.x, q.y) < 8 || max(q.x, q.y) > edge || p.sub(s.center).length() > 2*s.radius {
			continue
		}
		lit := 0.0
		for _, tap := range penumbra {
			blocker := s.nearness[int(q.y+tap.z*softness)*s.width+int(q.x+tap.x*softness)]
			lit += clamp(2 + (q.z-float64(blocker))/softness)
		}
		return lit / float64(len(penumbra))
	}
	return 1
}

// penumbra spreads taps evenly over a disc, by the golden angle.
var penumbra = func() (taps [14]vec) {
	for i := range taps {
		taps[i] = around(float64(i) / math.Phi).times(math.Sqrt((float64(i) + 0.5) / float64(len(taps))))
	}
	return taps
}()

// cloudShade dapples the distant land, which sets its layers apart.
func cloudShade(p vec) float64 {
	return 1 - 0.8*ease(350, 700, p.z)*ease(3800, 2800, p.z)*ease(0, 0.3, fractal(p.x/700+4.2, p.z/600+1.4, 3))
}

func (all shadows) shade(v vertex, ray vec) vec {
	facing, open := v.normal.dot(toSun), 1-float64(v.shelter)
	sun := all.sunAt(v.at, v.normal) * cloudShade(v.at)
	ambient := bounce.mix(skylight, 0.55+0.45*v.normal.y).times(open)
	direct := sunlight.times(clamp(facing) * sun)
	var shine vec
	switch v.material {
	case leafy:
		direct = sunlight.times(clamp((facing+0.35)/1.35) * mix(0.1*open, 1, sun))
		ambient = ambient.add(vec{0.08, 0.09, 0}.times(open))
	case skin:
		wrapped := vec{clamp((facing + 0.5) / 1.5), clamp((facing + 0.25) / 1.25), clamp((facing + 0.18) / 1.18)}
		direct = sunlight.mul(wrapped).mul(vec{math.Pow(sun, 0.6), sun, sun}).times(0.72)
		ambient = ambient.mix(vec{0.6, 0.5, 0.46}.times(open), 0.7)
	case glossy:
		shine = sunlight.times(0.07 * sun * math.Pow(clamp(v.normal.dot(toSun.sub(ray).unit())), 24))
	case matte:
	}
	return hazed(v.color.mul(direct.add(ambient)).add(shine), v.at, ray)
}

// hazed adds the air between a point and the camera. It scatters blue first, and lies thickest on the lake.
func hazed(color, p, ray vec) vec {
	air := p.sub(camera).length() * (1 + 1.1*math.Exp(-max(p.y, 0)/170) + 3*math.Exp(-max(p.y, 0)/70)*ease(900, 2600, p.z)) / 11000
	through := vec{math.Exp(-0.62 * air), math.Exp(-0.86 * air), math.Exp(-1.3 * air)}
	haze := vec{0.5, 0.63, 0.8}.mix(vec{0.86, 0.86, 0.86}, square(ease(-0.1, 0.6, ray.x)))
	return color.mul(through).add(haze.mul(vec{1, 1, 1}.sub(through)))
}
