package format

// Photoshop's .acv is big-endian 16-bit words: a version, the number of curves (in version 1, a bit for
// each curve present), then for each curve a count of points and pairs of output and input in 0..255.
// The curves are the composite, red, green and blue, and each is a natural cubic spline.

import "looksmith/grading"

func readACV(data []byte, _ Layout) (Content, error) {
	in := &cursor{data: data}
	version, count := in.unsigned(2, "a version"), in.unsigned(2, "the number of curves")
	present := count
	if version == 4 {
		present = 1<<min(count, 4) - 1
	} else if version != 1 {
		in.fail(0, "expected Photoshop curves of version 1 or 4, found version %d", version)
	}
	if in.err != nil || present&0xf == 0 {
		return Content{}, in.err
	}
	var set Curves
	for i, curve := range set.each() {
		if present>>i&1 == 1 {
			*curve = readACVCurve(in)
		}
	}
	return Content{Curves: []Curves{set}}, in.err
}

func readACVCurve(in *cursor) grading.Curve {
	var keys []grading.Key
	for range in.count(2, 4, "points") {
		start := in.offset
		y, x := in.unsigned(2, "an output"), in.unsigned(2, "an input")
		key := grading.Key{X: float64(x) / 255, Y: float64(y) / 255}
		if x > 255 || y > 255 || len(keys) > 0 && key.X <= keys[len(keys)-1].X {
			in.fail(start, "expected a point in 0..255 to the right of the last, found input %d, output %d", x, y)
			return nil
		}
		keys = append(keys, key)
	}
	if len(keys) > 2 { // through two points the spline is the line that smooth keys give too
		for i, slope := range naturalSlopes(keys) {
			keys[i].Mode, keys[i].In, keys[i].Out = grading.KeyFree, slope, slope
		}
	}
	return grading.NewCurve(keys...)
}

// naturalSlopes returns the slope at each key of the spline whose curvature is continuous, and zero at
// the ends. Each key gives one row of a tridiagonal system, solved by Thomas's algorithm.
func naturalSlopes(keys []grading.Key) []float64 {
	n := len(keys)
	diagonal, beside, slopes := make([]float64, n), make([]float64, n), make([]float64, n)
	for i := range n - 1 {
		beside[i] = 1 / (keys[i+1].X - keys[i].X)
		pull := 3 * (keys[i+1].Y - keys[i].Y) * beside[i] * beside[i]
		for _, end := range []int{i, i + 1} {
			diagonal[end] += 2 * beside[i]
			slopes[end] += pull
		}
	}
	for i := 1; i < n; i++ {
		share := beside[i-1] / diagonal[i-1]
		diagonal[i] -= share * beside[i-1]
		slopes[i] -= share * slopes[i-1]
	}
	slopes[n-1] /= diagonal[n-1]
	for i := n - 2; i >= 0; i-- {
		slopes[i] = (slopes[i] - beside[i]*slopes[i+1]) / diagonal[i]
	}
	return slopes
}
