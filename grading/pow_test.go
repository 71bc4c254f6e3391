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

func TestTheSRGBCurvesFollowTheirFormulas(t *testing.T) {
	r := gradingtest.Seeded(2)
	for range 200000 {
		v := math.Exp(8*r.Float64() - 5.7) // above the straight part, and past white
		encoded := 1.055*math.Pow(v, 1/2.4) - 0.055
		if got, back := grading.FromLinear(v), grading.ToLinear(encoded); math.Abs(got/encoded-1) > 1e-13 || math.Abs(back/v-1) > 1e-13 {
			t.Fatalf("%v encodes as %v, want %v, which decodes as %v", v, got, encoded, back)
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
