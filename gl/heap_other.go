//go:build !linux

package gl

// keepHeap is needed only with glibc.
func keepHeap() {}
