package main

import "math"

// The traveller is modelled facing +z with her soles at y = 0. Her +x side is nearer the camera.
var (
	travellerAt = vec{-0.98, knoll(-0.98, 4.05), 4.05}
	downwind    = vec{0.74, 0, -0.67}
	complexion  = rgb(0xd8a484)
)

func traveller() prop {
	m := &mesh{}
	m.torso()
	m.arms()
	m.skirt()
	m.legs()
	m.scarf()

	// The head is a little large, as in most stylised games, and looks out over the lake.
	first := len(m.vertices)
	m.head()
	m.hair()
	for i := first; i < len(m.vertices); i++ {
		v := &m.vertices[i]
		v.at, v.normal = v.at.times(1.08).turned(0.03).add(vec{0, 1.535, 0.012}), v.normal.turned(0.03)
	}
	return prop{mesh: m, at: travellerAt, turn: 2.4, scale: 1, figure: true}
}

var (
	nearShoulder, nearElbow, nearWrist = vec{0.138, 1.318, -0.005}, vec{0.295, 1.135, -0.08}, vec{0.17, 1.005, 0.02}
	farShoulder, farElbow, farWrist    = vec{-0.135, 1.318, 0}, vec{-0.245, 1.11, 0.075}, vec{-0.3, 1.2, 0.285}

	chest = joined(0.06,
		oval(vec{0, 1.245, 0.012}, vec{0.125, 0.125, 0.1}),
		oval(vec{0, 1.08, 0.005}, vec{0.103, 0.12, 0.08}),
		limb(vec{-0.095, 1.33, -0.008}, vec{0.095, 1.33, -0.008}, 0.04, 0.04))
)

func (m *mesh) torso() {
	sleeve := func(shoulder, elbow vec) shape {
		arm, cuff := limb(shoulder, shoulder.mix(elbow, 0.42), 0.044, 0.051), shoulder.mix(elbow, 0.45)
		return func(p vec) float64 { return -blend(-arm(p), -p.sub(cuff).dot(elbow.sub(shoulder).unit()), 0.012) }
	}
	blouse := joined(0.02, chest, sleeve(nearShoulder, nearElbow), sleeve(farShoulder, farElbow))
	m.sculpt(func(p vec) float64 {
		return blouse(p) + 0.004*noise(38*(p.x+p.z)+14*p.y, 9*p.y)
	}, 0.003, matte, plain(0xe2d8c4))

	// A laced bodice, and a belt over it.
	m.sculpt(func(p vec) float64 {
		return -blend(0.008-chest(p), 1.205+0.25*math.Abs(p.x)-p.y, 0.006)
	}, 0.002, matte, func(p vec) vec {
		lace := math.Abs(math.Abs(math.Mod(p.y, 0.036)-0.018)-math.Abs(p.x)) < 0.003
		if p.z > 0 && math.Abs(p.x) < 0.018 && lace {
			return rgb(0xdcc9a0)
		}
		return rgb(0x3a2c2c)
	})
	m.sculpt(func(p vec) float64 {
		return -blend(0.124-math.Hypot(p.x, (p.z-0.005)*1.22), 0.019-math.Abs(p.y-1.03-0.08*p.x), 0.006)
	}, 0.002, glossy, func(p vec) vec {
		if p.z > 0 && math.Abs(p.x) < 0.02 {
			return rgb(0xe0b04a)
		}
		return rgb(0x8a5630)
	})
}

func (m *mesh) arms() {
	arm := func(shoulder, elbow, wrist vec) shape {
		swell := elbow.mix(wrist, 0.28)
		return joined(0.008, limb(shoulder, elbow, 0.04, 0.029), limb(elbow, swell, 0.028, 0.031), limb(swell, wrist, 0.031, 0.019))
	}
	grip := farWrist.add(vec{0, 0.022, 0.062})
	fist := []shape{limb(farWrist, grip.add(vec{-0.018, 0, -0.015}), 0.019, 0.029), limb(farWrist.add(vec{0.008, 0.015, 0.015}), grip.add(vec{0.022, 0.034, 0}), 0.014, 0.009)}
	knuckles := vec{0.128, 0.985, 0.07}
	hand := []shape{limb(nearWrist, knuckles, 0.019, 0.024)}
	for i := range 4 {
		drop := up.times(0.024 - 0.0175*float64(i))
		tip := grip.add(drop).add(vec{0.005, 0, 0.022})
		fist = append(fist, limb(grip.add(drop).add(vec{-0.026, 0, 0.005}), tip, 0.01, 0.0095), limb(tip, grip.add(drop).add(vec{0.023, 0, 0.002}), 0.0095, 0.008))
		hand = append(hand, limb(knuckles.add(drop.times(0.75)), vec{0.078, 0.965, 0.112}.add(drop).add(vec{0.004, 0, 0.004}.times(float64(i))), 0.0095, 0.0075))
	}
	flesh := func(vec) vec { return complexion }
	m.sculpt(joined(0.008, arm(farShoulder, farElbow, farWrist), joined(0.003, fist...)), 0.002, skin, flesh)
	m.sculpt(joined(0.008, arm(nearShoulder, nearElbow, nearWrist), joined(0.003, hand...)), 0.002, skin, flesh)
	m.sculpt(limb(vec{0, 1.35, -0.005}, vec{0, 1.48, 0.005}, 0.042, 0.036), 0.003, skin, flesh)

	foot := vec{grip.x - 0.03, -0.1, grip.z + 0.05}
	top := foot.mix(grip, 1.36)
	wood := vertex{color: rgb(0x8a6238), material: glossy}
	m.tube(wood, curve(foot, top), 0.011, 0.015, 4)
	hook := downwind.times(-0.13)
	m.tube(wood, curve(top, top.add(up.times(0.15)), top.add(hook).add(up.times(0.16)), top.add(hook).add(up.times(0.01)), top.add(hook.times(0.6))), 0.015, 0.008, 24)
}

func (m *mesh) skirt() {
	m.sheet(260, 120, func(u, t float64) vertex {
		out := around(u)
		fold := math.Sin(22*math.Pi*u + 3.2*noise(out.x*2+t, out.z*2))
		lee := out.dot(downwind)
		radius := 0.112 + 0.06*ease(-0.05, 0.25, t) + 0.11*t + (0.004+0.024*t)*fold
		at := out.mul(vec{1, 0, 0.84}).times(radius).add(downwind.times(t * t * (0.11 + 0.06*lee)))
		at.y = 1.03 - t*(0.59-0.06*lee+0.008*fold)
		color := rgb(0x2b5a82)
		if t > 0.86 && t < 0.92 || t > 0.94 && t < 0.955 {
			color = rgb(0xe8a33d)
		}
		return vertex{at: at, color: color, shelter: float32(0.2 - 0.2*fold)}
	})
}

func (m *mesh) legs() {
	for _, leg := range []struct{ knee, ankle, toe vec }{
		{vec{0.075, 0.52, 0}, vec{0.1, 0.07, -0.04}, vec{0.135, 0.03, 0.08}},
		{vec{-0.075, 0.52, 0.07}, vec{-0.105, 0.07, 0.09}, vec{-0.135, 0.03, 0.215}},
	} {
		calf, cuff := leg.knee.mix(leg.ankle, 0.35), leg.knee.mix(leg.ankle, 0.46)
		m.sculpt(joined(0.01, limb(leg.knee, calf, 0.043, 0.046), limb(calf, leg.ankle, 0.046, 0.026)), 0.004, skin, func(vec) vec { return complexion })
		boot := joined(0.03, limb(cuff, leg.ankle, 0.052, 0.036), limb(leg.ankle.sub(up.times(0.035)), leg.toe, 0.04, 0.034))
		m.sculpt(joined(0.004, boot, oval(cuff.add(up.times(0.01)), vec{0.061, 0.032, 0.063})), 0.003, glossy, plain(0x5c3822))
	}
}

func (m *mesh) scarf() {
	red := vertex{color: rgb(0xc22f26)}
	for turn := range 3 {
		level := float64(turn)
		m.tube(red, func(t float64) vec {
			out := around(t)
			return out.times(0.076 - 0.012*level).add(vec{0, 1.372 + 0.018*level - (0.028-0.008*level)*out.z + 0.008*out.x*(level-1), 0.008})
		}, 0.021, 0.021, 40)
	}
	for i, tail := range []vec{{0.72, 0.03, 0}, {0.52, -0.1, 0}} {
		m.sheet(10, 70, func(u, t float64) vertex {
			wave := t * math.Sin(11*t+2.4*float64(i)+1.2*u)
			red.at = vec{0.03, 1.405, -0.05}.add(downwind.times(tail.x * t)).add(downwind.cross(up).times(0.075*wave + 0.007*math.Sin(7*u) + 0.07*t*(u-0.5)))
			red.at.y += tail.y*t + 0.04*wave + (u-0.5)*(0.035+0.06*math.Sqrt(t))*(1+0.25*math.Cos(9*t))
			return red
		})
	}
}
