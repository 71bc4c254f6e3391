package main

import (
	"image"
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"
)

// The frame, in pixels. The camera is level, with its lens shifted to put the horizon where it is wanted.
const (
	width, height = 1920, 1080
	horizon       = 590
	focalLength   = 1660
)

var camera = vec{0, 24, 0}

// A plate is a linear picture with one colour a pixel.
type plate []vec

func expose(rows int, colorAt func(x, y float64) vec) plate {
	p := make(plate, width*rows)
	inParallel(rows, func(y int) {
		for x := range width {
			p[y*width+x] = colorAt(float64(x)+0.5, float64(y)+0.5)
		}
	})
	return p
}

func (p plate) at(x, y float64) vec {
	return p[min(max(int(y), 0), len(p)/width-1)*width+min(max(int(x), 0), width-1)]
}

// A view is the world as rasterised from one eye.
type view struct {
	raster
	eye     vec
	samples float64
	props   []prop
	shadows shadows
	sky     plate
}

func (v view) from(eye vec, rows, samples int) *view {
	v.eye, v.samples = eye, float64(samples)
	v.raster = raster{width: width * samples, height: rows * samples, hits: make([]hit, width*rows*samples*samples)}
	v.draw(v.props, func(p vec) vec {
		if p = p.sub(eye); p.z < 0.5 {
			return vec{}
		}
		return vec{(width/2 + focalLength*p.x/p.z) * v.samples, (horizon - focalLength*p.y/p.z) * v.samples, 1 / p.z}
	})
	return &v
}

func rayAt(x, y float64) vec { return vec{x - width/2, horizon - y, focalLength}.unit() }

// A sample is what the camera records at one point of the frame.
type sample struct {
	color    vec
	distance float64
	figure   bool
}

func (v *view) see(x, y float64) sample {
	i := int(y*v.samples)*v.width + int(x*v.samples)
	if v.nearness[i] == 0 {
		return sample{color: v.sky.at(x, y), distance: math.Inf(1)}
	}
	p, ray := &v.props[v.hits[i].prop], rayAt(x, y)
	point := p.surface(v.hits[i].triangle, v.eye, ray)
	return sample{v.shadows.shade(point, ray), point.at.sub(v.eye).length(), p.figure}
}

// develop renders the three pictures, with samples x samples points in each pixel.
func develop(props []prop, samples int) (scene *image.NRGBA, depth, mask *image.Gray) {
	world := view{props: props, shadows: castShadows(props), sky: sky()}
	below := world.from(vec{camera.x, -camera.y, camera.z}, horizon, 1)
	mirror := expose(horizon, func(x, y float64) vec { return below.see(x, y).color })
	above := world.from(camera, height, samples)

	frame := image.Rect(0, 0, width, height)
	scene, depth, mask = image.NewNRGBA(frame), image.NewGray(frame), image.NewGray(frame)
	share := 1 / float64(samples*samples)
	inParallel(height, func(row int) {
		for column := range width {
			var light vec
			var far, graded float64
			for i := range samples * samples {
				x := float64(column) + (float64(i%samples)+0.5)/float64(samples)
				y := float64(row) + (float64(i/samples)+0.5)/float64(samples)
				s := above.see(x, y)
				if toLake := -camera.y / rayAt(x, y).y; y > horizon && toLake < s.distance {
					s = sample{color: lake(x, y, mirror, world.shadows), distance: toLake}
				}
				light = light.add(toned(s.color).times(share))
				far += share * clamp(math.Log(s.distance/3)/math.Log(15000/3))
				if !s.figure {
					graded += share
				}
			}
			scene.SetNRGBA(column, row, encoded(light, chance(column, row)-0.5))
			depth.SetGray(column, row, color.Gray{Y: level(far)})
			mask.SetGray(column, row, color.Gray{Y: level(graded)})
		}
	})
	return scene, depth, feathered(mask)
}

// toned rolls highlights off as film does, so that only the sun reaches white.
func toned(c vec) vec {
	const knee = 0.5
	roll := func(v float64) float64 {
		if v < knee {
			return max(v, 0)
		}
		return knee + 1.04*(1-knee)*(v-knee)/(v+1-2*knee)
	}
	return vec{roll(c.x), roll(c.y), roll(c.z)}
}

// encoded rounds to sRGB. A little dither keeps the sky from banding under a steep curve.
func encoded(c vec, dither float64) color.NRGBA {
	s, nudge := colorful.LinearRgb(c.x, c.y, c.z), dither*0.6/255
	return color.NRGBA{level(s.R + nudge), level(s.G + nudge), level(s.B + nudge), 255}
}

func level(v float64) uint8 { return uint8(255*clamp(v) + 0.5) }

// feathered softens a mask's edge by about a pixel; more would show as a halo round the figure.
func feathered(mask *image.Gray) *image.Gray {
	out := image.NewGray(mask.Rect)
	weights := [3]int{1, 2, 1}
	for i := range out.Pix {
		sum := 0
		for n := range 9 {
			x, y := min(max(i%width+n%3-1, 0), width-1), min(max(i/width+n/3-1, 0), height-1)
			sum += weights[n%3] * weights[n/3] * int(mask.GrayAt(x, y).Y)
		}
		out.Pix[i] = uint8((sum + 8) / 16)
	}
	return out
}
