package main

import "math"

// lake is the colour of the water at a point of the frame. mirror is the view from as far below the surface
// as the camera is above it.
func lake(x, y float64, mirror plate, all shadows) vec {
	ray := rayAt(x, y)
	p := camera.add(ray.times(-camera.y / ray.y))
	breeze := ease(-0.05, 0.45, fractal(p.x/150+2, p.z/45, 3))
	ripple := fractal(p.x/3.2, p.z/1.1, 3) * ease(900, 100, p.z)
	swell := noise(p.x/7+5, p.z/2.4)

	// Ripples smear a reflection up and down much more than sideways.
	const taps = 6
	var reflected vec
	for i := range taps {
		smear := (float64(i)/(taps-1)-0.5)*mix(5, 26, breeze) + ripple*mix(12, 30, breeze)
		reflected = reflected.add(mirror.at(x+4*swell+3*ripple, 2*horizon-y+smear*ease(horizon, horizon+200, y)).times(1.0 / taps))
	}
	reflected = reflected.mix(rgb(0xa9cbe8), 0.3*breeze)

	shallows := ease(-5, 0.5, shore(p.x, p.z))
	body := rgb(0x0b6480).mix(rgb(0x46b9ac), shallows).times(mix(0.55, 1, all.sunAt(p, up)) * (1 + 0.25*ripple))
	fresnel := 0.22 + 0.7*math.Pow(1+ray.y, 6)
	return hazed(body, p, ray).mix(reflected.mul(vec{0.8, 0.95, 0.98}), fresnel*(1-0.35*shallows))
}
