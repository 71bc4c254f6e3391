package render

import (
	"image"
	"math"
	"sync"
)

type sample interface{ uint8 | uint16 }

// plane is a tightly packed image of one channel or four.
type plane[T sample] struct {
	size     image.Point
	channels int
	pix      []T
}

func (p plane[T]) row(y int) []T { return p.pix[y*p.size.X*p.channels:][:p.size.X*p.channels] }

// pyramid is a plane at its own size and, once a view needs them, at a half, a quarter and so on.
type pyramid[T sample] struct {
	mu     sync.Mutex
	levels []plane[T]
}

func newPyramid[T sample](size image.Point, channels int, pix []T) *pyramid[T] {
	if pix == nil {
		return nil
	}
	return &pyramid[T]{levels: []plane[T]{{size, channels, pix}}}
}

// level returns the smallest plane that is at least as large as shown.
func (p *pyramid[T]) level(shown [2]float64) plane[T] {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i := 0; ; i++ {
		size := p.levels[i].size
		half := image.Pt((size.X+1)/2, (size.Y+1)/2)
		if half == size || float64(half.X) < shown[0] || float64(half.Y) < shown[1] {
			return p.levels[i]
		}
		if i+1 == len(p.levels) {
			whole := func(n int) axis { return axis{count: n, length: float64(n)} }
			p.levels = append(p.levels, p.levels[i].resample(whole(half.X), whole(half.Y)))
		}
	}
}

// cut returns the pixels that a view shows, or nil for a pyramid that is not there.
func (p *pyramid[T]) cut(across, down axis) []T {
	if p == nil {
		return nil
	}
	return p.level([2]float64{across.detail(), down.detail()}).resample(across, down).pix
}

// axis says which part of a picture's width, or height, a run of screen pixels shows.
type axis struct {
	count  int     // screen pixels
	start  float64 // where the first begins, in screen pixels from the picture's edge
	length float64 // of the whole picture, in screen pixels
	snap   int     // if not zero, the picture's length in its own pixels, whose centres alone are read
}

func (a axis) detail() float64 {
	if a.snap != 0 {
		return float64(a.snap)
	}
	return a.length
}

const (
	weightBits = 8
	weightOne  = 1 << weightBits
)

// tap reads between two neighbouring pixels.
type tap struct {
	first, second int
	weight        uint32 // of the second
}

// taps places the axis on a plane that is size pixels long. same says that each pixel reads itself.
func (a axis) taps(size int) (taps []tap, same bool) {
	taps, same = make([]tap, a.count), a.count == size
	for i := range taps {
		at := (a.start + float64(i) + 0.5) / a.length
		if n := float64(a.snap); n != 0 {
			at = (math.Floor(at*n) + 0.5) / n
		}
		fixed := min(max(int(math.Round((at*float64(size)-0.5)*weightOne)), 0), (size-1)*weightOne)
		taps[i] = tap{fixed >> weightBits, min(fixed>>weightBits+1, size-1), uint32(fixed % weightOne)}
		same = same && fixed == i*weightOne
	}
	return taps, same
}

// resample filters bilinearly, which is enough because a level is never shrunk by more than half.
func (p plane[T]) resample(across, down axis) plane[T] {
	columns, sameColumns := across.taps(p.size.X)
	rows, sameRows := down.taps(p.size.Y)
	if sameColumns && sameRows {
		return p
	}
	out := plane[T]{image.Pt(len(columns), len(rows)), p.channels, make([]T, p.channels*len(columns)*len(rows))}
	inBands(out.size, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			if y > top && rows[y] == rows[y-1] {
				copy(out.row(y), out.row(y-1))
				continue
			}
			mixRows(out.row(y), p.row(rows[y].first), p.row(rows[y].second), rows[y].weight, columns, p.channels)
		}
	})
	return out
}

func mixRows[T sample](out, upper, lower []T, down uint32, columns []tap, channels int) {
	const half = 1 << (2*weightBits - 1)
	for x, t := range columns {
		d := t.weight * down
		b, c := t.weight*weightOne-d, down*weightOne-d
		a := weightOne*weightOne - b - c - d
		mix := func(p, q, r, s T) T {
			return T((uint32(p)*a + uint32(q)*b + uint32(r)*c + uint32(s)*d + half) >> (2 * weightBits))
		}
		if channels == 1 {
			out[x] = mix(upper[t.first], upper[t.second], lower[t.first], lower[t.second])
			continue
		}
		p, q := (*[4]T)(upper[4*t.first:]), (*[4]T)(upper[4*t.second:])
		r, s := (*[4]T)(lower[4*t.first:]), (*[4]T)(lower[4*t.second:])
		pixel := (*[4]T)(out[4*x:])
		pixel[0], pixel[1] = mix(p[0], q[0], r[0], s[0]), mix(p[1], q[1], r[1], s[1])
		pixel[2], pixel[3] = mix(p[2], q[2], r[2], s[2]), mix(p[3], q[3], r[3], s[3])
	}
}
