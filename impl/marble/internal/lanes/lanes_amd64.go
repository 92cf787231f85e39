//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

// What this CPU and build can run. Tests may set them to false.
var (
	Available = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT
	HasAVX512 = cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI && cpu.X86.HasAVX512VBMI2
)

// Fewest returns the fewest tilts that win on a valid board with no side over MaxSide,
// up to MaxTilts, or NoWin. It declines unless the search is Available.
//
// It takes no board.Grid: Go copies so large a struct with wider loads than the stores
// that made it, and the stall would add a quarter to the search.
func (s *Search) Fewest(cells []byte, cols int) (tilts int, ok bool) {
	switch {
	case !Available:
		return 0, false
	case HasAVX512:
		return searchAVX512(s, cells, cols), true
	default:
		return searchAVX2(s, cells, cols), true
	}
}

//go:noescape
func searchAVX2(s *Search, cells []byte, cols int) int

//go:noescape
func searchAVX512(s *Search, cells []byte, cols int) int

// compressions has, for each set of eight two-byte lanes, the shuffle that moves them to
// the front. AVX2 has no instruction for that.
var compressions [256][16]byte

func init() {
	for set := range compressions {
		shuffle := compressions[set][:0]
		for lane := range byte(8) {
			if set>>lane&1 != 0 {
				shuffle = append(shuffle, 2*lane, 2*lane+1)
			}
		}
	}
}
