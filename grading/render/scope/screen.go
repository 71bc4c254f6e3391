package scope

import (
	"image"
	"math"
	"sync"

	"looksmith/grading"
)

const groundLevel = 16

var (
	graticule = grading.Grey(0.55)
	// channelInks are the traces of red, green and blue. Where all three lie together they sum to white.
	channelInks = [3][3]int32{{225, 50, 45}, {15, 165, 50}, {15, 40, 160}}
)

// screen is an image being drawn on.
type screen struct{ *image.RGBA }

func newScreen(width, height int) screen {
	img := image.NewRGBA(image.Rect(0, 0, max(width, 0), max(height, 0)))
	for filled := copy(img.Pix, []uint8{groundLevel, groundLevel, groundLevel, 255}); filled < len(img.Pix); filled *= 2 {
		copy(img.Pix[filled:], img.Pix[:filled])
	}
	return screen{img}
}

// add brightens a pixel.
func (s screen) add(x, y int, r, g, b int32) {
	pixel := s.Pix[y*s.Stride+4*x:][:3]
	pixel[0] = uint8(min(int32(pixel[0])+r, 255))
	pixel[1] = uint8(min(int32(pixel[1])+g, 255))
	pixel[2] = uint8(min(int32(pixel[2])+b, 255))
}

// addChannels brightens a pixel by the three channels' inks, each by an amount in 0..255.
func (s screen) addChannels(x, y int, red, green, blue int32) {
	ink := &channelInks
	s.add(x, y, (red*ink[0][0]+green*ink[1][0]+blue*ink[2][0])>>8,
		(red*ink[0][1]+green*ink[1][1]+blue*ink[2][1])>>8, (red*ink[0][2]+green*ink[1][2]+blue*ink[2][2])>>8)
}

// plot adds a point of light, shared between the four pixels around it.
func (s screen) plot(x, y float64, c grading.RGB) {
	left, top := math.Floor(x), math.Floor(y)
	for i, share := range [4]float64{(left + 1 - x) * (top + 1 - y), (x - left) * (top + 1 - y), (left + 1 - x) * (y - top), (x - left) * (y - top)} {
		if at := image.Pt(int(left)+i%2, int(top)+i/2); at.In(s.Rect) {
			light := c.Scale(255 * share)
			s.add(at.X, at.Y, int32(light.R+0.5), int32(light.G+0.5), int32(light.B+0.5))
		}
	}
}

func (s screen) line(x0, y0, x1, y1 float64, c grading.RGB) {
	steps := max(int(math.Round(math.Hypot(x1-x0, y1-y0))), 1)
	for i := range steps {
		t := float64(i) / float64(steps)
		s.plot(grading.Mix(x0, x1, t), grading.Mix(y0, y1, t), c)
	}
}

func (s screen) circle(x, y, radius float64, c grading.RGB) {
	steps := int(2*math.Pi*radius) + 1
	for i := range steps {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(steps))
		s.plot(x+radius*cos, y+radius*sin, c)
	}
}

// glow is a trace's brightness by its density: it rises quickly, so that a few pixels show, and
// never quite flattens, so that dense parts keep their shape.
type glow [1024]int32

var phosphor = sync.OnceValue(func() *glow {
	var g glow
	for i := range g {
		g[i] = int32(255 * math.Pow(math.Log1p(float64(i)/8)/math.Log1p(float64(len(g))/8), 0.9))
	}
	return &g
})

func (g *glow) at(density float32) int32 { return g[min(int(density), len(g)-1)] }
