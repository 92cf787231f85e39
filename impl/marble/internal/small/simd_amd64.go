//go:build !purego

package small

import "golang.org/x/sys/cpu"

// HasSIMD says whether SIMD can run here. Tests may set it to false.
var HasSIMD = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// searchAVX2 needs the size cells of a valid board with no side over MaxSide, a
// limit of at least 1, and a Search that has just forgotten its last board.
//
//go:noescape
func searchAVX2(s *Search, cells *byte, size, cols, limit int) int
