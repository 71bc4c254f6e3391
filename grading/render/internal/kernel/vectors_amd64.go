package kernel

import "golang.org/x/sys/cpu"

// vectors grades whole groups of eight pixels, and returns how many bytes that was.
func (t *Table) vectors(to, from []uint8) int {
	const group = 8 * 4
	groups := len(from) / group
	if groups == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	applyAVX2(&to[0], &from[0], groups, t, &t.pairs[0], &t.pairs[t.slice])
	return groups * group
}

//go:noescape
func applyAVX2(to, from *uint8, groups int, t *Table, near, far *pair)
