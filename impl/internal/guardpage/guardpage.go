// Package guardpage helps to test assembly, which has no bounds checks. It puts a
// kernel's data right beside pages that fault when they are read or written.
package guardpage

import (
	"os"
	"testing"
	"unsafe"
)

// A Fence is memory between two guard pages.
type Fence []byte

// New returns a Fence of at least size bytes, which lasts as long as the test. It
// skips the test on a system where it cannot make one.
func New(t testing.TB, size int) Fence {
	t.Helper()
	page := os.Getpagesize()
	return mapFenced(t, (size+page-1)/page*page, page)
}

// Each calls use with a copy of data that starts at the first guard page's end,
// and then with one that ends at the second's start. T must hold no pointers.
func Each[T any](f Fence, data []T, use func(fenced []T)) {
	bytes := len(data) * int(unsafe.Sizeof(data[0]))
	for _, room := range []Fence{f[:bytes], f[len(f)-bytes:]} {
		fenced := unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(room))), len(data))
		copy(fenced, data)
		use(fenced)
	}
}
