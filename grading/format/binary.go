package format

import (
	"encoding/binary"
	"fmt"
)

// cursor reads big-endian values. After its first failure it gives zeros, and keeps that error.
type cursor struct {
	data   []byte
	offset int
	err    error
}

// fail records an error about the value that starts at an offset.
func (c *cursor) fail(offset int, message string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("offset %d: %w", offset, fmt.Errorf(message, args...))
	}
}

// take returns the next n bytes, or nil if the file has fewer.
func (c *cursor) take(n int, what string) []byte {
	if n < 0 || n > len(c.data)-c.offset {
		c.fail(c.offset, "expected %s, but the file ends", what)
	}
	if c.err != nil {
		return nil
	}
	c.offset += n
	return c.data[c.offset-n : c.offset]
}

func (c *cursor) unsigned(size int, what string) uint64 {
	var padded [8]byte
	copy(padded[8-size:], c.take(size, what))
	return binary.BigEndian.Uint64(padded[:])
}

// count reads how many items follow, and checks that the file is long enough for them.
func (c *cursor) count(size, itemSize int, items string) int {
	start := c.offset
	n := c.unsigned(size, "the number of "+items)
	if left := len(c.data) - c.offset; n > uint64(left/itemSize) {
		c.fail(start, "expected %d %s, but only %d bytes remain", n, items, left)
		return 0
	}
	return int(n)
}
