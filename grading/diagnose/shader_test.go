package diagnose_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"os/exec"
	"testing"

	"looksmith/grading/gradingtest"
	"looksmith/grading/picture"
)

// shader is a game's lookup, written from the sampling rules of OpenGL and sharing nothing with the
// doctor's simulation. It reads a green-up strip in texture coordinates, in single precision.
type shader struct {
	strip                                    *image.NRGBA
	off, flip, srgb, linear, raw, repeat     bool
	point, mobile, volume, encodeOnTheWayOut bool
}

type vec [3]float32

func mix(a, b vec, t float32) vec {
	return vec{a[0] + (b[0]-a[0])*t, a[1] + (b[1]-a[1])*t, a[2] + (b[2]-a[2])*t}
}

func floor(v float32) float32 { return float32(math.Floor(float64(v))) }

func decode(c vec) vec {
	for i, v := range c {
		if c[i] = v / 12.92; v > 0.04045 {
			c[i] = float32(math.Pow((float64(v)+0.055)/1.055, 2.4))
		}
	}
	return c
}

func encode(c vec) vec {
	for i, v := range c {
		if c[i] = v * 12.92; v > 0.0031308 {
			c[i] = float32(1.055*math.Pow(float64(v), 1/2.4) - 0.055)
		}
	}
	return c
}

// filter is one axis of a sampler. Hardware keeps eight bits of the weight.
func (s shader) filter(u float32, size int, fetch func(int) vec) vec {
	at := func(i float32) vec {
		if s.repeat {
			return fetch((int(i) + size) % size)
		}
		return fetch(min(max(int(i), 0), size-1))
	}
	if s.point {
		return at(floor(u * float32(size)))
	}
	x := u*float32(size) - 0.5
	return mix(at(floor(x)), at(floor(x)+1), floor((x-floor(x))*256+0.5)/256)
}

func (s shader) fetch(x, row int) vec {
	if !s.flip {
		row = s.strip.Rect.Dy() - 1 - row
	}
	p := s.strip.NRGBAAt(x, row)
	c := vec{float32(p.R) / 255, float32(p.G) / 255, float32(p.B) / 255}
	if s.srgb {
		return decode(c)
	}
	return c
}

func (s shader) run(c vec) vec {
	if s.off {
		return c
	}
	if s.linear {
		c = decode(c)
	}
	size := s.strip.Rect.Dy()
	n, uv := float32(size), c
	if !s.raw {
		uv = mix(vec{0.5, 0.5, 0.5}, c, (n-1)/n)
	}
	tile := func(slice float32) vec {
		return s.filter(uv[1], size, func(y int) vec {
			return s.filter((slice+uv[0])/n, size*size, func(x int) vec { return s.fetch(x, y) })
		})
	}
	var out vec
	switch blue := c[2] * (n - 1); {
	case s.volume:
		out = s.filter(uv[2], size, func(z int) vec {
			return s.filter(uv[1], size, func(y int) vec {
				return s.filter(uv[0], size, func(x int) vec { return s.fetch(z*size+x, y) })
			})
		})
	case s.mobile:
		out = tile(floor(blue + 0.5))
	default:
		out = mix(tile(floor(blue)), tile(min(floor(blue)+1, n-1)), blue-floor(blue))
	}
	if s.linear && s.encodeOnTheWayOut {
		return encode(out)
	}
	return out
}

// draw runs the shader over a whole picture.
func (s shader) draw(img *image.NRGBA) *image.NRGBA {
	out, done := image.NewNRGBA(img.Rect), map[uint32][4]uint8{}
	for i := 0; i < len(img.Pix); i += 4 {
		key := binary.LittleEndian.Uint32(img.Pix[i:])
		p, ok := done[key]
		if !ok {
			c := s.run(vec{float32(img.Pix[i]) / 255, float32(img.Pix[i+1]) / 255, float32(img.Pix[i+2]) / 255})
			p = [4]uint8{uint8(c[0]*255 + 0.5), uint8(c[1]*255 + 0.5), uint8(c[2]*255 + 0.5), 255}
			done[key] = p
		}
		copy(out.Pix[i:], p[:])
	}
	return out
}

// bc1 puts a texture through one of ImageMagick's two DXT1 encoders.
func bc1(tb testing.TB, img image.Image, clusterFit bool) *image.NRGBA {
	tb.Helper()
	var file bytes.Buffer
	if err := picture.Encode(&file, img, ".bmp", nil); err != nil {
		tb.Fatal(err)
	}
	fit := "dds:cluster-fit=false"
	if clusterFit {
		fit = "dds:cluster-fit=true"
	}
	data := file.Bytes()
	for _, args := range [][]string{
		{"bmp:-", "-define", "dds:compression=dxt1", "-define", "dds:mipmaps=0", "-define", fit, "dds:-"}, {"dds:-", "png24:-"},
	} {
		cmd := exec.Command(gradingtest.Tool(tb, "convert"), args...)
		cmd.Stdin, cmd.Env = bytes.NewReader(data), append(cmd.Environ(), "MAGICK_THREAD_LIMIT=1") // its threads spin on a busy machine
		data = must(cmd.Output())
	}
	return must(picture.Decode(data, "compressed.png")).(*image.NRGBA)
}
