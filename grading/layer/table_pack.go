package layer

import (
	"bufio"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"looksmith/grading"
)

// packing stores a table's numbers without loss. Each becomes a whole number: itself times this
// scale, or else the bits of its float. Its difference from the same channel of the node before is
// written as a varint, and the whole is compressed with zlib and spelt in base64.
type packing float64

const (
	asFloats packing = 0
	maxScale packing = 1e12
)

// exactScale finds the bit depth or the number of decimals that the table's source had.
func exactScale(nodes []grading.RGB) packing {
	for _, p := range []packing{255, 1023, 4095, 65535, 1e6, 1e9, maxScale} {
		roundTrip := func(v float64) float64 { return p.value(p.code(v)) }
		if !slices.ContainsFunc(nodes, func(c grading.RGB) bool { return c.Map(roundTrip) != c }) {
			return p
		}
	}
	return asFloats
}

func (p packing) code(v float64) int64 {
	if p == asFloats {
		return int64(math.Float64bits(v))
	}
	const exactInFloat = 1 << 53
	return int64(max(-exactInFloat, min(math.Round(v*float64(p)), exactInFloat)))
}

func (p packing) value(code int64) float64 {
	if p == asFloats {
		return math.Float64frombits(uint64(code))
	}
	return float64(code) / float64(p)
}

func (p packing) pack(nodes []grading.RGB) string {
	var text strings.Builder // never fails, so neither do the writers over it
	speller := base64.NewEncoder(base64.StdEncoding, &text)
	compressor := zlib.NewWriter(speller)
	var before [3]int64
	var bytes []byte
	for chunk := range slices.Chunk(nodes, 4096) {
		bytes = bytes[:0]
		for _, c := range chunk {
			for i, code := range [3]int64{p.code(c.R), p.code(c.G), p.code(c.B)} {
				bytes, before[i] = binary.AppendVarint(bytes, code-before[i]), code
			}
		}
		_, _ = compressor.Write(bytes)
	}
	_, _ = compressor.Close(), speller.Close()
	return text.String()
}

// unpack reads the data twice, so that nothing is allocated for a size that the data does not bear out.
func (p packing) unpack(text string, count int) ([]grading.RGB, error) {
	if err := p.scan(text, count, func(grading.RGB) {}); err != nil {
		return nil, fmt.Errorf("the stored table is damaged: %w", err)
	}
	nodes := make([]grading.RGB, 0, count)
	err := p.scan(text, count, func(c grading.RGB) { nodes = append(nodes, c) })
	return nodes, err
}

func (p packing) scan(text string, count int, visit func(grading.RGB)) error {
	inflated, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
	if err != nil {
		return err
	}
	bytes := bufio.NewReader(inflated)
	var codes [3]int64
	for node := range count {
		for i := range codes {
			change, err := binary.ReadVarint(bytes)
			if err != nil {
				return fmt.Errorf("it ends after %d of its %d nodes: %w", node, count, err)
			}
			codes[i] += change
			if v := p.value(codes[i]); math.IsNaN(v) || math.IsInf(v, 0) {
				return fmt.Errorf("node %d is not a number", node)
			}
		}
		visit(grading.RGB{R: p.value(codes[0]), G: p.value(codes[1]), B: p.value(codes[2])})
	}
	if _, err = bytes.ReadByte(); err == nil {
		return fmt.Errorf("it holds more than its %d nodes", count)
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}
