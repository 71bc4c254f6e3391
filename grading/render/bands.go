package render

import (
	"image"
	"runtime"
	"sync"
	"sync/atomic"
)

// bandPixels is enough work to be worth handing to another core, and little enough to share evenly.
const bandPixels = 1 << 15

// inBands covers the rows of an image with calls to work, on every core.
func inBands(size image.Point, work func(top, bottom int)) {
	rows := max(bandPixels/max(size.X, 1), 1)
	var next atomic.Int64
	take := func() {
		for {
			bottom := int(next.Add(int64(rows)))
			if bottom-rows >= size.Y {
				return
			}
			work(bottom-rows, min(bottom, size.Y))
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), size.Y/rows) - 1 {
		others.Go(take)
	}
	take()
	others.Wait()
}
