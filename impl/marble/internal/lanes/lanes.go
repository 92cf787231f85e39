// Package lanes searches a board of the judge's size by playing many sequences of tilts
// at once, one in each lane of a vector register.
//
// There is no visited set, whose stores and loads are what the searches of package
// small wait for. A sequence ends when blue drops or a tilt moves nothing, which leaves
// so few that most boards never need a second register. The first few tilts take no
// branch. After them the sequences that are left go through a queue, two tilts at a time.
//
// The two kernels differ in how a marble rolls. AVX-512 looks its stop up in a table of
// all 64 cells. AVX2 looks up the walls of its row or column, as the bits of a byte, and
// finds the nearest by a subtraction.
package lanes

const (
	// MaxSide is the longest side that the search takes, border included.
	MaxSide = 10

	// MaxTilts is how far the search looks. Without a visited set it could not
	// tell that a board with no limit has no win.
	MaxTilts = 10

	// NoWin is the result when no sequence wins. It equals marble.Unsolved.
	NoWin = -1
)

//nolint:unused // these size what only the assembly uses
const (
	// queueSize has room for the 48 sequences of the opening, for four times as many
	// from each of the next two rounds, and for a whole register stored past the last.
	queueSize = 48 + 4*48 + 4*4*48 + 64

	// axisQueueSize has room for the sequences of 4, 6 and 8 tilts that start on one axis,
	// for a gap before and after each length, and for eight lanes stored past the last.
	axisQueueSize = 1<<4 + 1<<6 + 1<<8 + 4*4 + 8
)

// A Search holds the queues of sequences that are still in play. The zero value is ready.
//
//nolint:unused // only the assembly uses the fields
type Search struct {
	red, blue, tilts [queueSize]uint8         // for AVX-512: the marbles' cells, and the length
	byAxis           [2][axisQueueSize]uint16 // for AVX2: both cells, by the first tilt's axis
}
