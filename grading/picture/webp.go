package picture

import (
	"bytes"
	"image"
	"image/color"

	"golang.org/x/image/webp"
)

func decodeWebP(data []byte) (image.Image, error) {
	img, err := webp.Decode(bytes.NewReader(data))
	switch img := img.(type) {
	case *image.YCbCr:
		return fromVideoRange(img), nil
	case *image.NYCbCrA:
		out := fromVideoRange(&img.YCbCr)
		for y := range out.Rect.Dy() {
			for x := range out.Rect.Dx() {
				out.Pix[out.PixOffset(x, y)+3] = img.A[img.AOffset(x, y)]
			}
		}
		return out, nil
	}
	return img, err
}

// fromVideoRange converts lossy WebP, whose luma runs from 16 to 235 (BT.601). Go's image.YCbCr assumes
// JPEG's full range, and would show black as dark grey.
func fromVideoRange(img *image.YCbCr) *image.NRGBA {
	level := func(fixed int) uint8 { return uint8(min(max((fixed+1<<15)>>16, 0), 255)) }
	out := image.NewNRGBA(img.Rect)
	for y := range out.Rect.Dy() {
		for x := range out.Rect.Dx() {
			c := img.YCbCrAt(x, y)
			luma, blue, red := 76309*(int(c.Y)-16), int(c.Cb)-128, int(c.Cr)-128
			out.SetNRGBA(x, y, color.NRGBA{
				R: level(luma + 104597*red),
				G: level(luma - 25675*blue - 53279*red),
				B: level(luma + 132201*blue),
				A: 255,
			})
		}
	}
	return out
}
