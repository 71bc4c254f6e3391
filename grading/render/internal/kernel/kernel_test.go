package kernel

import (
	"bytes"
	"math"
	"testing"

	"looksmith/grading"
	"looksmith/grading/gradingtest"
)

// wild has nodes of pure black and white side by side, which is the worst case for fixed point.
func wild(r gradingtest.Random, size int) *grading.Table {
	return grading.NewTable(size, func(grading.RGB) grading.RGB {
		return r.Color().Map(func(v float64) float64 { return grading.Clamp(2*v - 0.5) })
	})
}

func pixels(r gradingtest.Random, count int) []uint8 {
	pix := make([]uint8, 4*count)
	for i := range pix {
		pix[i] = []uint8{0, 255, uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32())}[r.IntN(5)]
	}
	return pix
}

func TestBothKernelsGiveTheSameBytesWithinRoundingOfExact(t *testing.T) {
	for _, size := range []int{2, 3, 16, 32, 33, 65} {
		r := gradingtest.Seeded(size)
		cube, from := wild(r, size), pixels(r, 50_000+size)
		table, chosen, portable := FromTable(cube, grading.Identity), bytes.Clone(from), make([]uint8, len(from))
		table.Apply(chosen, chosen)
		table.portable(portable, from)
		if !bytes.Equal(chosen, portable) {
			t.Fatalf("size %d: the kernels differ", size)
		}
		for i := 0; i < len(from); i += 4 {
			want := cube.Apply(grading.RGB{R: float64(from[i]), G: float64(from[i+1]), B: float64(from[i+2])}.Scale(1.0 / 255)).Scale(255)
			for c, exact := range []float64{want.R, want.G, want.B, float64(from[i+3])} {
				if math.Abs(float64(chosen[i+c])-exact) > 0.55 {
					t.Fatalf("size %d: %v gave %v, want %v", size, from[i:i+4], chosen[i:i+4], want)
				}
			}
		}
	}
}

func TestTheIdentityKeepsEveryColour(t *testing.T) {
	table, from, to := FromTable(grading.NewTable(32, grading.Identity), grading.Identity), make([]uint8, 4<<16), make([]uint8, 4<<16)
	for blue := range 256 {
		for i := range 1 << 16 {
			from[4*i], from[4*i+1], from[4*i+2], from[4*i+3] = uint8(i), uint8(i>>8), uint8(blue), uint8(i+blue)
		}
		if table.Apply(to, from); !bytes.Equal(to, from) {
			t.Fatalf("a colour with blue %d changed", blue)
		}
	}
}

func TestATableThatLeavesTheRangeIsNotPacked(t *testing.T) {
	if FromTable(grading.NewTable(2, func(c grading.RGB) grading.RGB { return c.Scale(2) }), grading.Identity) != nil {
		t.Error("its nodes would have been clamped before they were mixed")
	}
}

// BenchmarkOneCore uses random pixels, which miss the cache more than any picture does.
func BenchmarkOneCore(b *testing.B) {
	r := gradingtest.Seeded(1)
	table, from := FromTable(wild(r, 32), grading.Identity), pixels(r, 1<<20)
	to := make([]uint8, len(from))
	for name, apply := range map[string]func(to, from []uint8){"chosen": table.Apply, "portable": table.portable} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				apply(to, from)
			}
			b.ReportMetric(float64(b.N<<20)/1e6/b.Elapsed().Seconds(), "Mpx/s")
		})
	}
}
