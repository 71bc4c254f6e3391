// Package kernel looks 8-bit pixels up in a table, trilinearly, in fixed point. It uses AVX2 where
// the processor has it, and gives the same bytes everywhere.
package kernel

import (
	"slices"

	"looksmith/grading"
)

const (
	// maxSize keeps a packed table, at 32 bytes a node, to 64 MiB.
	maxSize = 129
	// A node is a level with seven bits of fraction, and a weight has fifteen.
	nodeOne   = 255 << 7
	weightOne = 1<<15 - 1
)

// square holds the four nodes around a red-green cell, for each of R, G, B and a spare channel, in
// the order (r, g), (r+1, g), (r, g+1), (r+1, g+1). It is one vector load.
type square [4][4]int16

const squareBytes = 32

// axis is what each of a channel's levels adds to a lookup. The assembly depends on its layout.
type axis struct {
	offset [256]uint32   // into the squares, in bytes
	weight [256][4]int16 // of each corner; for blue, all four hold the next square's
}

// Table is a table packed for speed.
type Table struct {
	axes    [3]axis
	squares []square // blue varies fastest, so the two that a pixel needs are neighbours
}

// New packs a table whose inputs first pass through a per-channel function. It returns nil for a
// table that is too large, or whose values leave 0..1: those must be clamped after they are mixed.
func New(cube *grading.Table, before grading.Func) *Table {
	const slack = 0.1 / 255
	n := cube.Size
	if n > maxSize || slices.ContainsFunc(cube.Nodes, func(c grading.RGB) bool {
		return c.R < -slack || c.G < -slack || c.B < -slack || c.R > 1+slack || c.G > 1+slack || c.B > 1+slack
	}) {
		return nil
	}
	t := &Table{squares: make([]square, (n-1)*(n-1)*n)}
	slice := make([][3]int16, n*n)
	for b := range n {
		for i, c := range cube.Nodes[b*n*n:][:n*n] {
			slice[i] = [3]int16{fixed(c.R, nodeOne), fixed(c.G, nodeOne), fixed(c.B, nodeOne)}
		}
		for g := range n - 1 {
			for r := range n - 1 {
				s, near, far := &t.squares[(g*(n-1)+r)*n+b], slice[g*n+r:][:2], slice[(g+1)*n+r:][:2]
				for c := range 3 {
					s[c][0], s[c][1], s[c][2], s[c][3] = near[0][c], near[1][c], far[0][c], far[1][c]
				}
			}
		}
	}
	for level := range 256 {
		in := before(grading.Grey(float64(level) / 255)).Clamp()
		r, g, b := t.axes[0].place(level, in.R, n, n), t.axes[1].place(level, in.G, n, n*(n-1)), t.axes[2].place(level, in.B, n, 1)
		t.axes[0].weight[level] = [4]int16{weightOne - r, r, weightOne - r, r}
		t.axes[1].weight[level] = [4]int16{weightOne - g, weightOne - g, g, g}
		t.axes[2].weight[level] = [4]int16{b, b, b, b}
	}
	return t
}

// place sets the offset of the cell that v falls in, and returns how far along the cell it is.
func (a *axis) place(level int, v float64, size, stride int) int16 {
	position := float64(v * float64(size-1))
	cell := min(int(position), size-2)
	a.offset[level] = uint32(cell * stride * squareBytes)
	return fixed(position-float64(cell), weightOne)
}

func fixed(v float64, one int) int16 { return int16(grading.Quantise(v, one)) }

// Apply grades the RGBA pixels of from into to, which may be the same slice. Alpha is copied.
func (t *Table) Apply(to, from []uint8) {
	to = to[:len(from)]
	done := t.vectors(to, from)
	t.portable(to[done:], from[done:])
}

// times is a fixed-point product, rounded as VPMULHRSW rounds it.
func times(a, b int16) int32 { return (int32(a)*int32(b) + 1<<14) >> 15 }

func (t *Table) portable(to, from []uint8) {
	red, green, blue := &t.axes[0], &t.axes[1], &t.axes[2]
	for ; len(from) >= 4 && len(to) >= 4; from, to = from[4:], to[4:] {
		r, g, b := from[0], from[1], from[2]
		pair := t.squares[(red.offset[r]+green.offset[g]+blue.offset[b])/squareBytes:][:2]
		wr, wg, wb := &red.weight[r], &green.weight[g], blue.weight[b][0]
		w0, w1, w2, w3 := times(wr[0], wg[0]), times(wr[1], wg[1]), times(wr[2], wg[2]), times(wr[3], wg[3])
		for c := range 3 {
			near, far := &pair[0][c], &pair[1][c]
			sum := w0*(int32(near[0])+times(far[0]-near[0], wb)) + w1*(int32(near[1])+times(far[1]-near[1], wb)) +
				w2*(int32(near[2])+times(far[2]-near[2], wb)) + w3*(int32(near[3])+times(far[3]-near[3], wb))
			to[c] = uint8((sum + 1<<21) >> 22)
		}
		to[3] = from[3]
	}
}
