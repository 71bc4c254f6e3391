//go:build !amd64

package kernel

func (*Table) vectors(_, _ []uint8) int { return 0 }
