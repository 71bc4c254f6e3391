package diagnose

import (
	"math"

	"looksmith/grading"
	"looksmith/grading/texture"
)

// BC1 keeps two RGB565 colours for each 4x4 block, and each texel picks one of four points on the
// line between them. Encoders differ in how they choose the two, so several are tried.
type encoder func(block []grading.RGB) (from, to grading.RGB)

var encoders = []encoder{boxCorners, farthestPair, darkestAndLightest, leastSquares}

// compress returns a texture after a round trip through BC1.
func compress(t *texture.Texture, choose encoder) *texture.Texture {
	out := texture.New(t.Width, t.Height, texture.Bits8)
	block := make([]grading.RGB, 16)
	for top := 0; top < t.Height; top += 4 {
		for left := 0; left < t.Width; left += 4 {
			place := func(i int) (x, y int) { return min(left+i%4, t.Width-1), min(top+i/4, t.Height-1) }
			for i := range block {
				block[i], _ = t.At(place(i))
			}
			from, to := choose(block)
			from, to = rgb565(from), rgb565(to)
			for i, c := range block {
				x, y := place(i)
				out.Set(x, y, from.Mix(to, nearestThird(c, from, to)), 1)
			}
		}
	}
	return out
}

func rgb565(c grading.RGB) grading.RGB {
	round := func(v float64, top int) float64 { return float64(grading.Quantise(v, top)) / float64(top) }
	return grading.RGB{R: round(c.R, 31), G: round(c.G, 63), B: round(c.B, 31)}
}

// nearestThird returns which of 0, 1/3, 2/3 and 1 along a line is nearest to c.
func nearestThird(c, from, to grading.RGB) float64 {
	line := minus(to, from)
	return math.Round(3*grading.Clamp(minus(c, from).Dot(line)/line.Dot(line))) / 3
}

func boxCorners(block []grading.RGB) (low, high grading.RGB) {
	low, high = block[0], block[0]
	for _, c := range block {
		low = grading.RGB{R: min(low.R, c.R), G: min(low.G, c.G), B: min(low.B, c.B)}
		high = grading.RGB{R: max(high.R, c.R), G: max(high.G, c.G), B: max(high.B, c.B)}
	}
	return low, high
}

func farthestPair(block []grading.RGB) (from, to grading.RGB) {
	most := -1.0
	for i, a := range block {
		for _, b := range block[:i] {
			if d := minus(a, b); d.Dot(d) > most {
				from, to, most = a, b, d.Dot(d)
			}
		}
	}
	return from, to
}

func darkestAndLightest(block []grading.RGB) (from, to grading.RGB) {
	from, to = block[0], block[0]
	for _, c := range block {
		if c.Dot(grading.Rec709) < from.Dot(grading.Rec709) {
			from = c
		}
		if c.Dot(grading.Rec709) > to.Dot(grading.Rec709) {
			to = c
		}
	}
	return from, to
}

// leastSquares refits the line to the texels' choices along it, as the careful encoders do.
func leastSquares(block []grading.RGB) (from, to grading.RGB) {
	from, to = farthestPair(block)
	for range 3 {
		var st, stt float64
		var sc, stc grading.RGB
		for _, c := range block {
			t := nearestThird(c, from, to)
			st, stt, sc, stc = st+t, stt+t*t, sc.Add(c), stc.Add(c.Scale(t))
		}
		n := float64(len(block))
		spread := n*stt - st*st
		if spread < 1e-6 {
			break
		}
		slope := minus(stc.Scale(n), sc.Scale(st)).Scale(1 / spread)
		from = minus(sc, slope.Scale(st)).Scale(1 / n)
		to = from.Add(slope)
	}
	return from, to
}
