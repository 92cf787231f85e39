package marblegen

import (
	"hash/maphash"
	"math/rand/v2"

	"example.com/hotpath/impl/marble"
)

// Pool returns n different boards from draw.
func Pool(rng *rand.Rand, n int, draw func(*rand.Rand) *marble.Problem) []*marble.Problem {
	// 64 bits tell a pool's boards apart, and need no copy of them.
	hashes, seed := make(map[uint64]struct{}, n), maphash.MakeSeed()
	pool := newShelf(n)
	for len(pool.boards) < n {
		p := draw(rng)
		if hashes[maphash.Bytes(seed, p.Cells)+uint64(p.Cols)] = struct{}{}; len(hashes) > len(pool.boards) {
			copy(pool.add(p), p.Cells)
		}
	}
	return pool.boards
}

// MirroredPool is Pool for square boards that are slow to draw. It takes each in
// all eight of its orientations, and shuffles them. They have one answer, but a
// search meets their walls in another order, so a branch predictor sees eight boards.
func MirroredPool(rng *rand.Rand, n int, draw func(*rand.Rand) *marble.Problem) []*marble.Problem {
	const orientations, flipRows, flipCols, transpose = 8, 1, 2, 4
	drawn, pool := Pool(rng, (n+orientations-1)/orientations, draw), newShelf(n)
	for _, i := range rng.Perm(n) {
		p := drawn[i/orientations]
		first, down, right := 0, p.Cols, 1
		if i&flipRows != 0 {
			first, down = first+(p.Rows-1)*down, -down
		}
		if i&flipCols != 0 {
			first, right = first+p.Cols-1, -right
		}
		if i&transpose != 0 {
			down, right = right, down
		}
		cells := pool.add(p)
		for row := range p.Rows {
			for col := range p.Cols {
				cells[row*p.Cols+col] = p.Cells[first+row*down+col*right]
			}
		}
	}
	return pool.boards
}

// A shelf keeps boards side by side in memory. A large pool outgrows the nearest
// caches, and if its boards lay scattered then every solver would be timed waiting
// for them, the more so the larger the pool.
type shelf struct {
	boards   []*marble.Problem
	problems []marble.Problem
	room     []byte
}

// shelfBytes is the room for cells that a shelf allocates at a time.
const shelfBytes = 256 << 10

func newShelf(n int) *shelf {
	return &shelf{boards: make([]*marble.Problem, 0, n), problems: make([]marble.Problem, n)}
}

// add adds a board like p, and returns its cells for the caller to fill.
func (s *shelf) add(p *marble.Problem) []byte {
	size := len(p.Cells)
	if size > len(s.room) {
		s.room = make([]byte, max(size, shelfBytes))
	}
	added := &s.problems[len(s.boards)]
	*added = marble.Problem{Rows: p.Rows, Cols: p.Cols, Cells: s.room[:size:size], Judge: p.Judge}
	s.boards, s.room = append(s.boards, added), s.room[size:]
	return added.Cells
}
