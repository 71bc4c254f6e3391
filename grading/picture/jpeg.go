package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"io"
	"slices"
)

// jpegQuality keeps a graded sky free of blocks.
const jpegQuality = 95

func jpegHeader(data []byte) (image.Config, error) { return jpeg.DecodeConfig(bytes.NewReader(data)) }

func decodeJPEG(data []byte) (image.Image, error) {
	img, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return upright(eightBit(straight(img)), exifOrientation(data)), nil
}

func encodeJPEG(w io.Writer, img image.Image, _ map[string]string) error {
	// Read as RGBA, the colours go in as they are instead of being darkened by their alpha.
	return jpeg.Encode(w, (*image.RGBA)(eightBit(img)), &jpeg.Options{Quality: jpegQuality})
}

// exifOrientation returns how the camera was held, 1 to 8, or 0 where the file does not say.
func exifOrientation(data []byte) int {
	const app1, startOfScan = 0xe1, 0xda
	for rest := data[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if exif, ok := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); ok && rest[1] == app1 {
			return tiffTag(exif, tagOrientation)
		}
		rest = rest[end:]
	}
	return 0
}

// upright turns a photograph the way that every viewer shows it.
func upright(img *image.NRGBA, orientation int) *image.NRGBA {
	if orientation < 2 || orientation > 8 {
		return img
	}
	transpose := orientation >= 5
	flipX := slices.Contains([]int{2, 3, 7, 8}, orientation)
	flipY := slices.Contains([]int{3, 4, 6, 7}, orientation)
	width, height := img.Rect.Dx(), img.Rect.Dy()
	bounds := img.Rect
	if transpose {
		bounds = image.Rect(0, 0, height, width)
	}
	out := image.NewNRGBA(bounds)
	for y := range height {
		for x := range width {
			u, v := mirror(x, width, flipX), mirror(y, height, flipY)
			if transpose {
				u, v = v, u
			}
			out.SetNRGBA(u, v, img.NRGBAAt(x, y))
		}
	}
	return out
}

func mirror(i, count int, flip bool) int {
	if flip {
		return count - 1 - i
	}
	return i
}
