//go:build !amd64 || purego

package small

// HasSIMD says whether SIMD can run here. Without it, use Bitboard.
var HasSIMD = false

// SIMD declines: the search is its instructions, and has no portable form.
func (*Search) SIMD([]byte, int, int) (tilts int, ok bool) { return 0, false }
