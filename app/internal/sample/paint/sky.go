package main

import "math"

// The sky is laid out in the frame's pixels, with z into the picture.
var sunAt = vec{1640, 128, 0}

// A cloud is a heap of puffs on a flat base.
type cloud struct {
	base  float64
	puffs []puff
}

type puff struct {
	center vec
	radius float64
}

// heap piles puffs into a cloud that is tallest near its middle.
func heap(seed uint64, x, base, reach, tall float64) cloud {
	d, c := seeded(seed), cloud{base: base}
	for i := range 26 {
		along := d.between(-1, 1)
		// The first few make the base, and the rest tower above it.
		rise := d.between(0.15, 1) * math.Pow(1-math.Abs(along), 0.9)
		if i < 10 {
			along, rise = float64(i)/4.5-1, 0.04
		}
		radius := tall * d.between(0.17, 0.3) * (1 - 0.5*math.Abs(along))
		center := vec{x + along*reach, base - 0.3*radius - rise*tall, (rise*0.5 + d.between(-0.4, 0.1)) * tall}
		c.puffs = append(c.puffs, puff{center, radius})
	}
	return c
}

// outside is the distance from a point to the cloud's smooth outline, negative within it.
func (c cloud) outside(p vec) float64 {
	distance := 1e9
	for _, f := range c.puffs {
		distance = blend(distance, p.sub(f.center).length()-f.radius, 12)
	}
	return distance
}

func (c cloud) density(p vec, lumps *billows) float64 {
	edge := c.outside(p)
	if edge > 22 {
		return 0
	}
	edge += 34*lumps.at(p.times(1.0/62)) + 15*lumps.at(p.times(1.0/24)) + 6*lumps.at(p.times(1.0/9)) - 22
	return clamp(-edge/7) * square(ease(c.base+8, c.base-34, p.y+8*noise(p.x/70, p.z/40)))
}

// over marches through the cloud, and lays it over what is behind.
func (c cloud) over(behind vec, x, y float64, lumps *billows) vec {
	const step = 3
	towardsSun := vec{0.7, -0.69, -0.16}
	var light vec
	through := 1.0
	for p := (vec{x, y, -220}); p.z < 220 && through > 0.02 && y < c.base+16; p.z += step {
		if gap := c.outside(p) - 22; gap > step {
			p.z += math.Floor(gap/step) * step
			continue
		}
		density := c.density(p, lumps)
		if density == 0 {
			continue
		}
		cover := 0.0
		for _, reach := range [...]float64{6, 16, 36, 70} {
			cover += c.density(p.add(towardsSun.times(reach)), lumps)
		}
		shade := rgb(0x9db3d6).mix(rgb(0xbccbe4), ease(c.base-10, c.base-150, y))
		stopped := through * (1 - math.Exp(-0.5*density))
		light = light.add(shade.mix(vec{2.1, 1.95, 1.7}, math.Exp(-1.05*cover)).times(stopped))
		through -= stopped
	}
	return behind.mix(light.add(behind.times(through)), mix(0.92, 0.5, ease(250, 560, y)))
}

func sky() plate {
	lumps := newBillows()
	clouds := []cloud{
		heap(8, 1585, 368, -235, 128),
		heap(8, 590, 292, 290, 190),
		heap(5, 1330, 200, 120, 66),
		heap(11, 1890, 250, 130, 70),
	}
	return expose(horizon, func(x, y float64) vec {
		high := 1 - y/horizon
		color := rgb(0xd9e6ee).mix(rgb(0x86b9ea), ease(-0.05, 0.62, high)).mix(rgb(0x3a7cd2), ease(0.25, 1.15, high))

		drift := y + 0.16*x + 40*noise(x/420, y/260)
		cirrus := ease(0, 0.9, fractal(x/420, drift/46, 6)+0.5*noise(x/600+3, y/200)) * ease(400, 120, y)
		color = color.mix(vec{0.95, 0.96, 1}, 0.24*cirrus)

		fromSun := vec{x, y, 0}.sub(sunAt).length()
		color = color.mix(vec{0.8, 0.98, 1.2}, 0.7*math.Exp(-fromSun/260))
		for _, c := range clouds {
			color = c.over(color, x, y, lumps)
		}
		glare := 40*square(ease(38, 22, fromSun)) + 6*math.Exp(-fromSun/26)*(1+0.25*math.Cos(8*math.Atan2(y-sunAt.y, x-sunAt.x)))
		return color.add(vec{1, 0.8, 0.42}.times(glare))
	})
}
