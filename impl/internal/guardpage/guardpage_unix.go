//go:build unix

package guardpage

import (
	"testing"

	"golang.org/x/sys/unix"
)

func mapFenced(t testing.TB, size, guard int) Fence {
	t.Helper()
	pages, err := unix.Mmap(-1, 0, size+2*guard, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(pages) })
	inside := pages[guard:][:size:size]
	if err := unix.Mprotect(inside, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return inside
}
