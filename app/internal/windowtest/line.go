package windowtest

import (
	"encoding/binary"
	"image"
	"os"
	"path/filepath"
)

// Line returns B, G, R and a spare byte for a run of pixels. Unlike Shot, it is cheap enough to count frames with.
func (s *Screen) Line(from image.Point, length int) []byte {
	dump, err := os.Open(filepath.Join(s.dir, "Xvfb_screen0"))
	s.must(err)
	defer dump.Close()
	var header [20]uint32
	s.must(binary.Read(dump, binary.BigEndian, &header))
	pixels := make([]byte, 4*length)
	_, err = dump.ReadAt(pixels, int64(header[0]+12*header[19])+int64(from.Y)*int64(header[12])+4*int64(from.X))
	s.must(err)
	return pixels
}
