//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

// Available says whether this CPU and build can run the search. Tests may set it
// to false.
var Available = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT &&
	cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI && cpu.X86.HasAVX512VBMI2

// Fewest returns the fewest tilts that win on a valid board with no side over MaxSide,
// up to MaxTilts, or NoWin. It declines unless the search is Available.
//
// It takes no board.Grid: Go copies so large a struct with wider loads than the stores
// that made it, and the stall would add a quarter to the search.
func (s *Search) Fewest(cells []byte, cols int) (tilts int, ok bool) {
	if !Available {
		return 0, false
	}
	return searchAVX512(s, cells, cols), true
}

//go:noescape
func searchAVX512(s *Search, cells []byte, cols int) int
