package render

import (
	"image"

	"looksmith/grading"
)

// Pass is a grade made ready for the CPU. It may be used by several goroutines at once.
type Pass struct {
	shader Shader
	dither bool
}

// Compile readies the grade for pictures that come with a depth map, or for those that do not.
func (g Grade) Compile(depthMap bool) (*Pass, error) {
	size, err := g.Check()
	if err != nil {
		return nil, err
	}
	g = g.Simplified(depthMap)
	pass := &Pass{dither: g.Dither}
	pass.shader = g.shader(size, func(tables []Table) grading.Func { return blend(tables, g.Layout, size).Apply })
	return pass, nil
}

// row grades row y of a cut, mask included, and hands each pixel to put.
func (p *Pass) row(cut *Cut, y int, put func(x int, c grading.RGB)) {
	width := cut.Bounds.Dx()
	for x := range width {
		i := y*width + x
		original := cut.color(i)
		c, depth := original, 0.0
		if p.dither {
			c = dither(c, x, y)
		}
		if cut.Depth != nil {
			depth = fraction(cut.Depth[i])
		}
		if c = p.shader(c, depth).Clamp(); cut.Mask != nil {
			c = original.Mix(c, fraction(cut.Mask[i]))
		}
		put(x, c)
	}
}

// row8 is row, rounded into the 8-bit pixels of out, which keep the cut's alpha.
func (p *Pass) row8(out []uint8, cut *Cut, y int) {
	first := y * cut.Bounds.Dx()
	p.row(cut, y, func(x int, c grading.RGB) { store(out[4*x:], c, cut.alpha(first+x)) })
}

// Sample grades an even scattering of the frame's pixels, at most width by height of them, with no
// wipe or overlay. It is what scopes are made from.
func (f Frame) Sample(width, height int) (*image.NRGBA, error) {
	cut := f.Cut.scatter(width, height)
	pass, err := f.pass()
	if err != nil {
		return nil, err
	}
	img := image.NewNRGBA(cut.Bounds)
	for y := range cut.Bounds.Dy() {
		pass.row8(img.Pix[y*img.Stride:][:img.Stride], cut, y)
	}
	return img, nil
}

func (f Frame) pass() (*Pass, error) {
	if f.Map.Texels != nil {
		return &Pass{shader: f.Map.gradientMap()}, nil
	}
	return f.Grade.Compile(f.Cut.Depth != nil)
}

func fraction(v uint16) float64 { return float64(v) * (1.0 / 65535) }

func store(pixel []uint8, c grading.RGB, alpha uint8) {
	pixel[3], pixel[0], pixel[1], pixel[2] = alpha, level(c.R), level(c.G), level(c.B)
}

func level(v float64) uint8 { return uint8(grading.Quantise(v, 255)) }
