package gl

/*
#include <malloc.h>

static void keepHeap(void) {
#ifdef __GLIBC__
	mallopt(M_TRIM_THRESHOLD, 1 << 30);
	// Setting that stops this one from adapting, and each frame would be mapped afresh.
	mallopt(M_MMAP_THRESHOLD, 8 << 20);
#endif
}
*/
import "C"

// keepHeap stops glibc from handing freed memory back to the system. On an upload in one context,
// llvmpipe (seen in Mesa 22.3) looks through the others' lists of textures while they may be freeing
// them, and crashes if that memory has been unmapped. Fyne's context paints while ours uploads.
// This makes the crash far rarer, but the race is Mesa's and remains.
func keepHeap() { C.keepHeap() }
