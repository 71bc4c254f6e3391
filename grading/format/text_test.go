package format

import (
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestNumbersReadAsStrconvReadsThem(t *testing.T) {
	fields := []string{"0.", "1.e-3", "0.5e1", "0.5x", "0..5", "-0.25", "12.5", ".5", "9.99999999999999", "9.9999999999999999999999"}
	r := rand.New(rand.NewPCG(1, 2))
	for range 50000 {
		fields = append(fields, strconv.FormatFloat(10*r.Float64(), 'f', r.IntN(20), 64))
	}
	for _, field := range fields {
		var got [2]float64
		want, err := strconv.ParseFloat(field, 64)
		if ok := numbers(field+" \t"+field, got[:]); ok != (err == nil) || ok && got != [2]float64{want, want} {
			t.Fatalf("%q reads as %v (%v), want %v (%v)", field, got, ok, want, err)
		}
	}
}
