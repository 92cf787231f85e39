//go:build rival

package known

// It is not inlined, so that this program has one function more than the other, and
// the same seed shuffles the two differently, as it does after a real change.
//
//go:noinline
func ofThisSide(_, rival variant) variant { return rival }
