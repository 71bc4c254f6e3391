package grading_test

import (
	"math"
	"testing"

	"looksmith/grading"
	"looksmith/grading/gradingtest"
)

func TestPowAgreesWithTheStandardLibrary(t *testing.T) {
	r := gradingtest.Seeded(1)
	for range 200000 {
		x, y := math.Exp(12*r.Float64()-10), 8*r.Float64()-3
		if got, want := grading.Pow(x, y), math.Pow(x, y); math.Abs(got/want-1) > 3e-14 {
			t.Fatalf("%v to the %v is %v, want %v", x, y, got, want)
		}
	}
}

func TestPowIsExactWhereGradesRelyOnIt(t *testing.T) {
	for _, c := range [][3]float64{{0, 2.4, 0}, {-1, 2, 0}, {math.NaN(), 2, 0}, {1, 2.4, 1}, {0.3, 1, 0.3}, {2, -3, 0.125}, {3, 0, 1}, {1e-300, 10, 0}} {
		if got := grading.Pow(c[0], c[1]); got != c[2] {
			t.Errorf("%v to the %v is %v, want %v", c[0], c[1], got, c[2])
		}
	}
}
