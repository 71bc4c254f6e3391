// Package repeats compresses unfiltered PNG rows by finding pixels that recur. General deflate libraries for
// Go look only for repeats of four bytes or more, and so miss the commonest one in a game's screenshot: a
// single RGB pixel. Looking at whole pixels alone also makes the search three times shorter.
package repeats

import (
	"encoding/binary"
	"hash/adler32"
	"math/bits"
)

// Limits of deflate (RFC 1951), and of the search.
const (
	window      = 32 << 10
	longest     = 258
	hashBits    = 15
	attempts    = 8
	blockTokens = 48 << 10
)

// A finder remembers where pixels last stood. Positions are stored plus window+1, so that zero is out of reach.
type finder struct {
	data         []byte
	size         int
	single, pair [1 << hashBits]int32
	earlierPair  [window]int32
}

// Compress returns data as a zlib stream. The data is rows of stride bytes, each one filter byte and then
// pixels of size bytes, from 3 to 8.
func Compress(data []byte, stride, size int) []byte {
	f := &finder{data: data, size: size}
	out := bitWriter{bytes: append(make([]byte, 0, len(data)/4), 0x78, 0x9c)}
	var tokens []token
	for row := 0; row < len(data); row += stride {
		tokens = f.appendRow(tokens, row, row+stride)
		if len(tokens) >= blockTokens {
			out.block(tokens, false)
			tokens = tokens[:0]
		}
	}
	out.block(tokens, true)
	return binary.BigEndian.AppendUint32(out.finish(), adler32.Checksum(data))
}

func (f *finder) appendRow(tokens []token, start, end int) []token {
	tokens = append(tokens, token{value: uint16(f.data[start])})
	for at := start + 1; at < end; {
		length, distance := f.find(at, min(end-at, longest))
		if length == 0 {
			length = f.size
			for _, b := range f.data[at : at+length] {
				tokens = append(tokens, token{value: uint16(b)})
			}
		} else {
			tokens = append(tokens, token{uint16(length), uint16(distance)})
		}
		for next := at + length; at < next; at += f.size {
			if single, pair, ok := f.hashes(at); ok {
				f.earlierPair[at%window] = f.pair[pair]
				f.single[single], f.pair[pair] = int32(at+window+1), int32(at+window+1)
			}
		}
	}
	return tokens
}

// hashes returns the table slots of the pixel at a position, and of it with its neighbour.
func (f *finder) hashes(at int) (single, pair uint64, ok bool) {
	if at+8 > len(f.data) {
		return 0, 0, false
	}
	word := binary.LittleEndian.Uint64(f.data[at:])
	slot := func(bytes int) uint64 { return word << ((64 - 8*bytes) & 63) * 0x9e3779b185ebca87 >> (64 - hashBits) }
	return slot(f.size), slot(min(2*f.size, 8)), true
}

// find returns the longest run of whole pixels, within limit bytes, that repeats an earlier one.
func (f *finder) find(at, limit int) (length, distance int) {
	single, pair, ok := f.hashes(at)
	if !ok {
		return 0, 0
	}
	try := func(stored int32) bool {
		from := int(stored) - window - 1
		if at-from > window || length+f.size > limit {
			return false
		}
		if same := common(f.data[from:], f.data[at:at+limit]); same >= length+f.size {
			length, distance = same-same%f.size, at-from
		}
		return true
	}
	try(f.single[single])
	stored := f.pair[pair]
	for i := 0; i < attempts && try(stored); i++ {
		stored = f.earlierPair[(stored-1)%window]
	}
	return length, distance
}

// common counts the bytes at the start of b that a, which is no shorter, shares.
func common(a, b []byte) int {
	n := 0
	for ; n+8 <= len(b); n += 8 {
		if differ := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); differ != 0 {
			return n + bits.TrailingZeros64(differ)/8
		}
	}
	for n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
