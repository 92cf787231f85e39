//go:build !amd64 || purego

package small

// HasSIMD says whether SIMD can run here. Without it, use Bitboard.
var HasSIMD = false

func searchAVX2(*Search, *byte, int, int, int) int {
	panic("small: SIMD called although HasSIMD is false")
}
