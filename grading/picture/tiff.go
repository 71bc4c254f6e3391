package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"

	"golang.org/x/image/tiff"
)

const (
	tagOrientation  = 274
	tagSampleFormat = 339
	sampleFloat     = 3
)

func tiffHeader(data []byte) (image.Config, error) {
	if tiffTag(data, tagSampleFormat) == sampleFloat {
		return image.Config{}, errFloat
	}
	return tiff.DecodeConfig(bytes.NewReader(data))
}

func decodeTIFF(data []byte) (image.Image, error) { return tiff.Decode(bytes.NewReader(data)) }

func encodeTIFF(w io.Writer, img image.Image, _ map[string]string) error {
	return tiff.Encode(w, img, &tiff.Options{Compression: tiff.Deflate})
}

// tiffTag returns the first value of a 16-bit tag in the first directory of TIFF or Exif data, or 0.
func tiffTag(data []byte, tag int) int {
	var order binary.ByteOrder = binary.LittleEndian
	if bytes.HasPrefix(data, []byte("MM")) {
		order = binary.BigEndian
	}
	short := func(at int64) int {
		if at+2 > int64(len(data)) {
			return 0
		}
		return int(order.Uint16(data[at:]))
	}
	long := func(at int64) int64 {
		if at+4 > int64(len(data)) {
			return 0
		}
		return int64(order.Uint32(data[at:]))
	}

	// An entry is a tag, a type, a count, and four bytes that hold the values or point to them.
	directory := long(4)
	for i := range int64(short(directory)) {
		entry := directory + 2 + 12*i
		if short(entry) != tag {
			continue
		}
		if long(entry+4) > 2 {
			return short(long(entry + 8))
		}
		return short(entry + 8)
	}
	return 0
}
