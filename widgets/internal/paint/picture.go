package paint

import (
	"image"
	"image/draw"
)

// Packed returns img as a tightly packed RGBA bitmap, sharing its memory where that gives the same picture.
func Packed(img image.Image) *image.RGBA {
	size := image.Rectangle{Max: img.Bounds().Size()}
	switch img := img.(type) {
	case *image.RGBA:
		if img.Stride == 4*size.Dx() {
			return &image.RGBA{Pix: img.Pix, Stride: img.Stride, Rect: size}
		}
	case *image.NRGBA:
		if img.Stride == 4*size.Dx() && img.Opaque() {
			return &image.RGBA{Pix: img.Pix, Stride: img.Stride, Rect: size}
		}
	}
	packed := image.NewRGBA(size)
	draw.Draw(packed, size, img, img.Bounds().Min, draw.Src)
	return packed
}
