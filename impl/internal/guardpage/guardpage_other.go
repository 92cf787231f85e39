//go:build !unix

package guardpage

import "testing"

func mapFenced(t testing.TB, _, _ int) Fence {
	t.Helper()
	t.Skip("guard pages need mmap")
	return nil
}
