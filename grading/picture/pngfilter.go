package picture

// A PNG row stores each byte's difference from a prediction, made from the pixels to its left and above.
const (
	filterNone = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
)

// unfilter restores a row in place. A pixel takes size bytes.
func unfilter(kind byte, row, above []byte, size int) {
	above = above[:len(row)]
	switch kind {
	case filterNone:
	case filterSub:
		for i := size; i < len(row); i++ {
			row[i] += row[i-size]
		}
	case filterUp:
		for i, up := range above {
			row[i] += up
		}
	case filterAverage:
		for i := range size {
			row[i] += above[i] / 2
		}
		for i := size; i < len(row); i++ {
			row[i] += byte((uint(row[i-size]) + uint(above[i])) / 2)
		}
	case filterPaeth:
		for i := range size {
			row[i] += above[i]
		}
		for i := size; i < len(row); i++ {
			row[i] += paeth(row[i-size], above[i], above[i-size])
		}
	}
}

// filter writes a row's differences to out and returns the filter it chose.
func filter(out, row, above []byte, size int) byte {
	out, above = out[:len(row)], above[:len(row)]
	kind := chooseFilter(row, above, size)
	switch kind {
	case filterSub:
		copy(out, row[:size])
		for i := size; i < len(row); i++ {
			out[i] = row[i] - row[i-size]
		}
	case filterUp:
		for i, up := range above {
			out[i] = row[i] - up
		}
	default:
		for i := range size {
			out[i] = row[i] - above[i]
		}
		for i := size; i < len(row); i++ {
			out[i] = row[i] - paeth(row[i-size], above[i], above[i-size])
		}
	}
	return kind
}

// chooseFilter picks the filter with the smallest differences, judging by a sample of the row.
func chooseFilter(row, above []byte, size int) byte {
	const step = 29 // prime, so that every channel is sampled
	var sub, up, both int
	for i := size; i < len(row); i += step {
		sub += abs(int(int8(row[i] - row[i-size])))
		up += abs(int(int8(row[i] - above[i])))
		both += abs(int(int8(row[i] - paeth(row[i-size], above[i], above[i-size]))))
	}
	switch min(sub, up, both) {
	case up:
		return filterUp
	case sub:
		return filterSub
	}
	return filterPaeth
}

// paeth returns the neighbour nearest to left + up - corner, preferring them in that order. Thresholds
// replace the three distances, and masks the branches, which noise would mispredict.
func paeth(left, up, corner byte) byte {
	a, b, c := int32(left), int32(up), int32(corner)
	lower := (a - b) & ((a - b) >> 31)
	low, high := b+lower, a-lower
	threshold := 3*c - a - b
	guess := low + (c-low)&((threshold-high)>>31)
	return byte(high + (guess-high)&((low-threshold)>>31))
}

func abs(v int) int { return max(v, -v) }
