// Package lanes searches a board of the judge's size by playing 64 sequences of
// tilts at once, one in each byte of an AVX-512 register.
//
// Where a lone marble stops is a table of 64 bytes for each direction, so one
// permute rolls red in every lane, and another blue. There is no visited set, whose
// stores and loads are what the searches of package small wait for. A sequence
// ends when blue drops or a tilt moves nothing, which leaves so few that ten tilts
// seldom need more than one register.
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

// queueSize has room for the 48 sequences of the opening, for four times as many
// from each of the next two rounds, and for a whole register stored past the last.
const queueSize = 48 + 4*48 + 4*4*48 + 64 //nolint:unused // it sizes what only the assembly uses

// A Search holds the queue of sequences that are still in play: where each has
// left the marbles, and its length. The zero value is ready.
type Search struct {
	red, blue, tilts [queueSize]uint8 //nolint:unused // the assembly uses them
}
