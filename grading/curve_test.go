package grading_test

import (
	"math"
	"testing"

	"looksmith/grading"
	"looksmith/grading/gradingtest"
)

type key = grading.Key

func expectCurve(t *testing.T, c grading.Curve, want map[float64]float64) {
	t.Helper()
	at := c.Compile()
	for x, y := range want {
		if got := at(x); math.Abs(got-y) > 1e-12 {
			t.Errorf("at %v got %v, want %v, on %s", x, got, y, c.JSON())
		}
	}
}

// The secants are 0.4, 2 and 0.8, so PCHIP's slopes are 0.4, 2/3, 1.2 and 0.8. The values come from
// the Hermite basis: at the middle of a span, the mean plus width * (left slope - right slope) / 8.
func TestSmoothKeysFollowPCHIP(t *testing.T) {
	expectCurve(t, grading.NewCurve(key{X: 1, Y: 1}, key{X: 0.25, Y: 0.1}, key{}, key{X: 0.5, Y: 0.6}),
		map[float64]float64{0: 0, 0.125: 1. / 24, 0.25: 0.1, 0.375: 1. / 3, 0.625: 0.728125, 0.75: 0.825, 1: 1})
	expectCurve(t, grading.NewCurve(key{}, key{X: 0.5, Y: 1}, key{X: 1}), map[float64]float64{0.25: 0.625, 0.75: 0.625})
}

func TestDefaultTangentsNeverOvershoot(t *testing.T) {
	for seed := range 500 {
		c := gradingtest.Seeded(seed).Curve()
		for i := range c {
			c[i] = key{X: c[i].X, Y: 0.3 + 0.4*c[i].Y} // away from the clamp, which would hide an overshoot
		}
		at := c.Compile()
		for i, to := range c[1:] {
			from, before := c[i], c[i].Y
			for step := 0.0; step < 50 && to.X > from.X; step++ {
				y := at(from.X + (to.X-from.X)*step/50)
				if y < min(before, to.Y)-1e-12 || y > max(before, to.Y)+1e-12 {
					t.Fatalf("the span after key %d turns back or overshoots: %s", i, c.JSON())
				}
				before = y
			}
		}
	}
}

func TestAKeysModeShapesTheSpanToItsRight(t *testing.T) {
	expectCurve(t, grading.NewCurve(key{Mode: grading.KeyLinear}, key{X: 0.2, Y: 0.6, Mode: grading.KeyStep}, key{X: 0.3, Y: 0.9}),
		map[float64]float64{0.1: 0.3, 0.29: 0.6, 1 - 0.7: 0.9, 0.3 - 1e-15: 0.9})
	expectCurve(t, grading.NewCurve(key{Mode: grading.KeyFree, In: 9, Out: 2}, key{X: 1, Y: 1, Mode: grading.KeyFree, Out: 9}),
		map[float64]float64{0.5: 0.75})
	expectCurve(t, grading.NewCurve(key{}, key{X: 1, Y: 1, Mode: grading.KeyFree, In: 3}), map[float64]float64{0.5: 0.25})
}

func TestACurveIsFlatOutsideItsKeysAndClampsLast(t *testing.T) {
	expectCurve(t, grading.NewCurve(key{X: 0.3, Y: 0.2}, key{X: 0.6, Y: 0.8}), map[float64]float64{0: 0.2, 0.45: 0.5, 1: 0.8})
	expectCurve(t, grading.NewCurve(key{Y: -1}, key{X: 1, Y: 3}), map[float64]float64{0.1: 0, 0.375: 0.5, 0.9: 1})
	expectCurve(t, grading.NewCurve(key{X: 0.5, Y: 0.3}), map[float64]float64{0: 0.3, 1: 0.3})
	expectCurve(t, nil, map[float64]float64{0.37: 0.37})
}

func TestTwoKeysAtOnePlaceMakeAJump(t *testing.T) {
	expectCurve(t, grading.NewCurve(key{}, key{X: 0.5, Y: 0.2}, key{X: 0.5, Y: 0.8}, key{X: 1, Y: 1}),
		map[float64]float64{0.25: 0.1, 0.5: 0.8, 0.75: 0.9})
}

func TestAWrappedCurveHasNoSeam(t *testing.T) {
	for _, c := range []grading.Curve{
		grading.NewCurve(key{X: 0.1, Y: 0.6}, key{X: 0.4, Y: 0.9}, key{X: 0.8, Y: 0.2}),
		grading.NewCurve(key{Y: 0.5}, key{X: 0.2, Y: 0.9}, key{X: 0.7, Y: 0.2}, key{X: 1, Y: 0.5}),
	} {
		const h = 1e-6
		at := c.Wrapped().Compile()
		after, before := (at(h)-at(0))/h, (at(1)-at(1-h))/h
		if math.Abs(at(0)-at(1)) > 1e-12 || math.Abs(after-before) > 1e-3 || after < 0.5 {
			t.Errorf("values %v and %v, slopes %v and %v", at(0), at(1), after, before)
		}
	}
}
