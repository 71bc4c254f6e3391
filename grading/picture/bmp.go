package picture

import (
	"image"
	"io"

	"golang.org/x/image/bmp"
)

func encodeBMP(w io.Writer, img image.Image, _ map[string]string) error {
	return bmp.Encode(w, eightBit(img))
}
