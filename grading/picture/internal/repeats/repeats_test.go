package repeats

import (
	"bytes"
	"compress/zlib"
	"io"
	"math/rand/v2"
	"testing"
)

func wantRoundTrip(t *testing.T, data []byte, stride, size int) int {
	t.Helper()
	compressed := Compress(data, stride, size)
	reader, err := zlib.NewReader(bytes.NewReader(compressed))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(reader); err != nil || !bytes.Equal(got, data) {
		t.Fatalf("rows of %d bytes in pixels of %d changed: %v", stride, size, err)
	}
	return len(compressed)
}

// rows mixes runs, pixels from a palette, and copies from near the edge of deflate's window.
func rows(random *rand.Rand, width, height, size, colors int) []byte {
	palette := make([]byte, colors*size)
	for i := range palette {
		palette[i] = byte(random.Uint32())
	}
	var data []byte
	for range height {
		data = append(data, 0)
		for left := width; left > 0; {
			run, pixel := 1, palette[random.IntN(colors)*size:][:size]
			switch random.IntN(200) {
			case 0:
				run = min(left, random.IntN(200))
			case 1:
				if len(data) > window+8 {
					pixel = data[len(data)-window-random.IntN(3)+1:][:size]
				}
			}
			data, left = append(data, bytes.Repeat(pixel, run)...), left-run
		}
	}
	return data
}

func TestTheStandardLibraryInflatesWhatWeCompress(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		width, size := 1+random.IntN(1<<random.IntN(12)), []int{3, 4, 6, 8}[seed%4]
		wantRoundTrip(t, rows(random, width, 1+random.IntN(200), size, 1<<random.IntN(16)), 1+width*size, size)
	}
}

func TestFewColoursComeOutSmallerThanWithAGeneralCompressor(t *testing.T) {
	data := rows(rand.New(rand.NewPCG(1, 0)), 500, 100, 3, 200)
	var general bytes.Buffer
	w := zlib.NewWriter(&general)
	_, _ = w.Write(data)
	_ = w.Close()
	if ours := wantRoundTrip(t, data, 1501, 3); ours >= general.Len() {
		t.Errorf("%d bytes against %d", ours, general.Len())
	}
}

func TestLopsidedCountsStillGiveACompleteCode(t *testing.T) {
	counts := make([]int, 30)
	for i := range counts {
		counts[i] = 1 << i
	}
	room := 1 << 15
	for _, c := range codesFor(counts) {
		room -= 1 << (15 - c.length)
	}
	if room != 0 {
		t.Errorf("the codes leave %d of 32768 patterns over", room)
	}
}

func FuzzCompress(f *testing.F) {
	f.Add(byte(4), byte(0), bytes.Repeat([]byte("\x00abcabcabdabcabc"), 4))
	f.Fuzz(func(t *testing.T, width, kind byte, data []byte) {
		size := []int{3, 4, 6, 8}[kind%4]
		stride := 1 + (1+int(width))*size
		wantRoundTrip(t, data[:len(data)/stride*stride], stride, size)
	})
}
