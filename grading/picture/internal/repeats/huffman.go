package repeats

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
)

// A token is a byte or, where distance is not zero, the length of a repeat from that far back.
type token struct{ value, distance uint16 }

// A field is a symbol and the extra bits that pick one value from its range.
type field struct{ symbol, extra, extraBits uint32 }

const endOfBlock, maxCodeBits = 256, 15

// ranged numbers values as deflate does: 2^fine symbols for each doubling.
func ranged(v, fine uint32) field {
	extraBits := uint32(max(bits.Len32(v)-int(fine)-1, 0))
	return field{extraBits<<fine + v>>extraBits, v & (1<<extraBits - 1), extraBits}
}

func lengthField(length uint16) field {
	if length == longest {
		return field{symbol: 285}
	}
	f := ranged(uint32(length-3), 2)
	f.symbol += endOfBlock + 1
	return f
}

func distanceField(distance uint16) field { return ranged(uint32(distance-1), 1) }

type bitWriter struct {
	bytes   []byte
	pending uint64
	count   uint32
}

func (w *bitWriter) put(value, count uint32) {
	w.pending |= uint64(value) << w.count
	if w.count += count; w.count >= 32 {
		w.bytes = binary.LittleEndian.AppendUint32(w.bytes, uint32(w.pending))
		w.pending, w.count = w.pending>>32, w.count-32
	}
}

func (w *bitWriter) finish() []byte {
	return binary.LittleEndian.AppendUint32(w.bytes, uint32(w.pending))[:len(w.bytes)+int(w.count+7)/8]
}

// block writes tokens with Huffman codes made for them.
func (w *bitWriter) block(tokens []token, last bool) {
	// Each code needs two symbols to be complete.
	valueCounts, distanceCounts := [286]int{0: 1, endOfBlock: 1}, [30]int{1, 1}
	for _, t := range tokens {
		if t.distance == 0 {
			valueCounts[t.value]++
		} else {
			valueCounts[lengthField(t.value).symbol]++
			distanceCounts[distanceField(t.distance).symbol]++
		}
	}
	values, distances := codesFor(valueCounts[:]), codesFor(distanceCounts[:])
	w.header(values, distances, last)

	write := func(codes []code, f field) {
		c := codes[f.symbol]
		w.put(c.bits|f.extra<<c.length, c.length+f.extraBits)
	}
	for _, t := range tokens {
		if t.distance == 0 {
			w.put(values[t.value].bits, values[t.value].length)
		} else {
			write(values, lengthField(t.value))
			write(distances, distanceField(t.distance))
		}
	}
	write(values, field{symbol: endOfBlock})
}

// header lists every code's length in four plain bits. Packing them tighter would save a thousandth of a block.
func (w *bitWriter) header(values, distances []code, last bool) {
	kind := uint32(0b100) // with codes of its own
	if last {
		kind |= 1
	}
	w.put(kind, 3)
	w.put(uint32(len(values)-257), 5)
	w.put(uint32(len(distances)-1), 5)
	w.put(19-4, 4)
	w.put(0, 3*3) // the three symbols for runs are unused
	for range 16 {
		w.put(4, 3)
	}
	for _, c := range slices.Concat(values, distances) {
		w.put(bits.Reverse32(c.length)>>28, 4)
	}
}

// A code's bits are reversed, ready to be written lowest first.
type code struct{ bits, length uint32 }

// codesFor returns the canonical Huffman code, flattening the counts until no code is too long.
func codesFor(counts []int) []code {
	lengths := depths(counts)
	for slices.Max(lengths) > maxCodeBits {
		for i := range counts {
			counts[i] = (counts[i] + 1) / 2
		}
		lengths = depths(counts)
	}
	codes, next := make([]code, len(counts)), uint32(0)
	for length := uint32(1); length <= maxCodeBits; length, next = length+1, next<<1 {
		for symbol, l := range lengths {
			if l == length {
				codes[symbol] = code{bits.Reverse32(next) >> (32 - length), length}
				next++
			}
		}
	}
	return codes
}

// depths joins the two rarest groups until one is left, and returns how often each symbol was joined.
func depths(counts []int) []uint32 {
	type group struct {
		count   int
		symbols []int
	}
	var groups []group
	add := func(g group) {
		at, _ := slices.BinarySearchFunc(groups, g.count+1, func(g group, count int) int { return cmp.Compare(g.count, count) })
		groups = slices.Insert(groups, at, g)
	}
	for symbol, count := range counts {
		if count > 0 {
			add(group{count, []int{symbol}})
		}
	}
	lengths := make([]uint32, len(counts))
	for len(groups) > 1 {
		joined := group{groups[0].count + groups[1].count, slices.Concat(groups[0].symbols, groups[1].symbols)}
		for _, symbol := range joined.symbols {
			lengths[symbol]++
		}
		groups = groups[2:]
		add(joined)
	}
	return lengths
}
