//go:build !purego

package pace

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"example.com/hotpath/impl/maze/board"
)

// HasAVX512 reports whether a Crowd steps eight groups at once on this CPU.
func HasAVX512() bool {
	x := &cpu.X86
	return x.HasAVX && x.HasAVX2 && x.HasAVX512F && x.HasAVX512VL && x.HasPOPCNT
}

func fastestPasses() passes {
	if HasAVX512() {
		return eightAtOnce{}
	}
	return &oneByOne{}
}

// eightAtOnce makes the passes with AVX-512. A group is two quadwords, which it gathers,
// and a list is filled by compressing eight indexes under a mask.
type eightAtOnce struct{}

func (eightAtOnce) step(groups []group, l *stepLists, exit board.Point) int {
	room := len(l.awake) + spareIDs
	steps, moving, strays, sleepers := stepEights(&groups[0], &l.awake[:room][0], &l.atRim[:room][0], &l.misfiled[:room][0], len(l.awake), exit.Row, exit.Col)
	*l = stepLists{l.awake[:moving], l.atRim[:strays], l.misfiled[:sleepers]}
	return steps
}

func (eightAtOnce) wake(groups []group, awake, ids []int32, along axis, first, last int) []int32 {
	if len(ids) == 0 {
		return awake
	}
	// These bring the view's corner to the top of a quadword, and the group's place
	// in the view to the bottom.
	cornerShift, atShift := 48-topBit, atBit+3
	if along == columns {
		cornerShift, atShift = 48-leftBit, atBit
	}
	end := &awake[len(awake) : len(awake)+spareIDs][0]
	return awake[:len(awake)+wakeEights(&groups[0], end, &ids[0], len(ids), cornerShift, atShift, first, last)]
}

// Where the fields lie in a group's second quadword.
const (
	topBit   = 8*int(unsafe.Offsetof(group{}.top)) - 64
	leftBit  = 8*int(unsafe.Offsetof(group{}.left)) - 64
	sizeBit  = 8*int(unsafe.Offsetof(group{}.size)) - 64
	atBit    = 8*int(unsafe.Offsetof(group{}.at)) - 64
	flagsBit = 8*int(unsafe.Offsetof(group{}.flags)) - 64
)

//go:noescape
func stepEights(groups *group, awake, atRim, misfiled *int32, n, exitRow, exitCol int) (steps, moving, strays, sleepers int)

//go:noescape
func wakeEights(groups *group, woken, ids *int32, n, cornerShift, atShift, first, last int) int
