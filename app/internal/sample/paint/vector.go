package main

import (
	"math"

	"github.com/lucasb-eyer/go-colorful"
)

// A vec is a point, a direction or a linear RGB colour.
type vec struct{ x, y, z float64 }

var up = vec{0, 1, 0}

func (a vec) add(b vec) vec            { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec            { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) mul(b vec) vec            { return vec{a.x * b.x, a.y * b.y, a.z * b.z} }
func (a vec) div(b vec) vec            { return vec{a.x / b.x, a.y / b.y, a.z / b.z} }
func (a vec) times(k float64) vec      { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float64        { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length() float64          { return math.Sqrt(a.dot(a)) }
func (a vec) unit() vec                { return a.times(1 / (a.length() + 1e-30)) }
func (a vec) mix(b vec, t float64) vec { return a.add(b.sub(a).times(t)) }

func (a vec) cross(b vec) vec {
	return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// turned rotates about the vertical, so that +z swings towards +x.
func (a vec) turned(angle float64) vec {
	sin, cos := math.Sincos(angle)
	return vec{a.x*cos + a.z*sin, a.y, a.z*cos - a.x*sin}
}

// around is the level unit vector at a fraction of a full turn from +z.
func around(fraction float64) vec { return vec{0, 0, 1}.turned(2 * math.Pi * fraction) }

// across returns two unit vectors at right angles to a direction and to each other.
func across(direction vec) (vec, vec) {
	side := direction.cross(vec{0.31, 0.12, 0.94}).unit()
	return side, side.cross(direction).unit()
}

// curve is the Bezier curve of its control points.
func curve(points ...vec) func(t float64) vec {
	if len(points) == 1 {
		return func(float64) vec { return points[0] }
	}
	from, to := curve(points[:len(points)-1]...), curve(points[1:]...)
	return func(t float64) vec { return from(t).mix(to(t), t) }
}

// rgb decodes an sRGB colour written as 0xRRGGBB.
func rgb(hex int) vec { return vec{linear[hex>>16], linear[hex>>8&255], linear[hex&255]} }

var linear = func() (levels [256]float64) {
	for i := range levels {
		levels[i], _, _ = colorful.Color{R: float64(i) / 255}.LinearRgb()
	}
	return levels
}()

func clamp(v float64) float64     { return min(max(v, 0), 1) }
func mix(a, b, t float64) float64 { return a + (b-a)*t }
func square(v float64) float64    { return v * v }

// ease rises smoothly from 0 to 1 as v goes from one value to the other.
func ease(from, to, v float64) float64 {
	t := clamp((v - from) / (to - from))
	return t * t * (3 - 2*t)
}

// blend is the smaller of two values, with the crease between them rounded over a width.
func blend(a, b, width float64) float64 {
	return min(a, b) - square(max(width-math.Abs(a-b), 0))/(4*width)
}
