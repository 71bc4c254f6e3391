package picture_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"runtime"
	"slices"
	"strings"
	"testing"

	"looksmith/grading/picture"
)

func chunk(kind string, body []byte) []byte {
	out := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), kind...)
	out = append(out, body...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[4:]))
}

func pngOf(width, height uint32, colorType byte, chunks ...[]byte) []byte {
	header := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height), 8, colorType, 0, 0, 0)
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), chunk("IHDR", header), slices.Concat(chunks...), chunk("IEND", nil))
}

func tgaOf(kind byte, width, height uint16, bits, descriptor byte, pixels ...byte) []byte {
	return append([]byte{0, 0, kind, 11: 0, byte(width), byte(width >> 8), byte(height), byte(height >> 8), bits, descriptor}, pixels...)
}

func deflated(data []byte) []byte {
	var out bytes.Buffer
	w, _ := zlib.NewWriterLevel(&out, zlib.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func TestBadFilesAreRefusedByNameAndCauseBeforeAllocating(t *testing.T) {
	whole := encode(t, speckle(1, false), ".png", nil)
	flipped := slices.Clone(whole)
	flipped[len(flipped)-14] ^= 1
	wideBMP := encode(t, speckle(1, false), ".bmp", nil)
	binary.LittleEndian.PutUint32(wideBMP[18:], 20000)
	for _, c := range []struct {
		name, cause string
		data        []byte
	}{
		{"empty.png", "empty", nil},
		{"notes.png", "not a PNG", []byte("shopping list")},
		{"notes.tga", "not that of a TGA", []byte("a longer shopping list")},
		{"pointer.tga", "git lfs pull", []byte("version https://git-lfs.github.com/spec/v1\n")},
		{"half.png", "ends before", whole[:len(whole)/2]},
		{"flipped.png", "checksum", flipped},
		{"wide.png", "16384 pixels a side", pngOf(16385, 1, 2)},
		{"vast.png", "128 megapixels", pngOf(16384, 8193, 2)},
		{"hollow.png", "ends before", pngOf(16384, 8192, 2)},
		{"wide.bmp", "16384 pixels a side", wideBMP},
		{"vast.tga", "128 megapixels", tgaOf(2, 16000, 16000, 24, 0)},
		{"hollow.tga", "ends before", tgaOf(10, 8000, 8000, 24, 0, 255, 1, 2, 3)},
		{"short.tga", "ends before", tgaOf(10, 3, 1, 24, 0, 129, 1, 2, 3)},
		{"nothing.tga", "no pixels", tgaOf(2, 0, 5, 24, 0)},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := picture.Decode(c.data, c.name)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.HasPrefix(err.Error(), c.name) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.cause)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 4<<20 {
			t.Errorf("%s took %d bytes to refuse", c.name, used)
		}
	}
}

func TestRarerKindsOfTGA(t *testing.T) {
	for name, c := range map[string]struct{ file, want []byte }{
		"right to left":    {tgaOf(3, 2, 1, 8, 0x10, 1, 2), []byte{2, 2, 2, 255, 1, 1, 1, 255}},
		"grey with alpha":  {tgaOf(3, 1, 1, 16, 8, 9, 7), []byte{9, 9, 9, 7}},
		"five-bit colour":  {tgaOf(2, 1, 1, 16, 0, 0x10, 0x7c), []byte{255, 0, 132, 255}},
		"run across rows":  {tgaOf(11, 1, 2, 8, 0, 129, 5), []byte{5, 5, 5, 255, 5, 5, 5, 255}},
		"unused alpha":     {tgaOf(2, 1, 1, 32, 0, 1, 2, 3, 0), []byte{3, 2, 1, 255}},
		"undeclared alpha": {tgaOf(2, 1, 1, 32, 0, 1, 2, 3, 4), []byte{3, 2, 1, 4}},
		"wholly clear":     {tgaOf(2, 1, 1, 32, 8, 1, 2, 3, 0), []byte{3, 2, 1, 0}},
	} {
		if got, _ := pixels(decode(t, c.file, "X.TGA")); !bytes.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestTextPastTheLimitIsLeftOut(t *testing.T) {
	file := pngOf(1, 1, 2, chunk("tEXt", []byte("small\x00caf\xe9")),
		chunk("iTXt", append([]byte("vast\x00\x01\x00\x00\x00"), deflated(make([]byte, 65<<20))...)))
	if text := picture.Text(file); len(text) != 1 || text["small"] != "café" {
		t.Errorf("got %d texts, and %q", len(text), text["small"])
	}
}

func wantPackedOrRefused(t *testing.T, data []byte, name string) {
	img, err := picture.Decode(data, name)
	if err != nil {
		return
	}
	pix, layout := pixels(img)
	size := map[string]int{"rgba": 4, "rgba64be": 8}[layout]
	if bounds := img.Bounds(); bounds.Min != (image.Point{}) || bounds.Empty() || len(pix) != size*bounds.Dx()*bounds.Dy() {
		t.Errorf("%d bytes fill %v", len(pix), bounds)
	}
}

func FuzzDecode(f *testing.F) {
	for _, extension := range []string{".png", ".tga", ".jpg", ".tif", ".bmp"} {
		f.Add(encode(f, image.NewGray(image.Rect(0, 0, 3, 2)), extension, nil))
	}
	f.Add(tgaOf(10, 2, 2, 32, 8, 129, 1, 2, 3, 4, 1, 1, 2, 3, 4, 5, 6, 7, 8))
	f.Add([]byte{0, 1, 1, 0, 0, 1, 0, 24, 12: 1, 14: 1, 16: 8, 21: 0})
	f.Fuzz(func(t *testing.T, data []byte) { wantPackedOrRefused(t, data, "x.tga") })
}

// FuzzPNG supplies the checksums, which would otherwise stop nearly every input at the door.
func FuzzPNG(f *testing.F) {
	f.Add(byte(1), byte(2), byte(2), []byte{4, 1, 2, 3, 3, 1, 2, 3}, []byte("key\x00\x00\x00\x00\x00text"))
	f.Add(byte(1), byte(1), byte(6), []byte{1, 1, 2, 3, 4}, append([]byte("key\x00\x00"), deflated([]byte("text"))...))
	f.Fuzz(func(t *testing.T, width, height, colorType byte, rows, text []byte) {
		file := pngOf(uint32(width), uint32(height), colorType,
			chunk("tEXt", text), chunk("zTXt", text), chunk("iTXt", text), chunk("IDAT", deflated(rows)))
		wantPackedOrRefused(t, file, "x.png")
		if found := picture.Text(file); len(found) != 1 {
			t.Errorf("one keyword gave %q", found)
		}
	})
}
