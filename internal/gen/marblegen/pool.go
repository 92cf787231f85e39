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
	pool := newArena(n)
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
	drawn, pool := Pool(rng, (n+orientations-1)/orientations, draw), newArena(n)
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

// An arena keeps boards side by side in memory. A large pool outgrows the nearest
// caches, and if its boards lay scattered then every solver would be timed waiting
// for them, the more so the larger the pool.
type arena struct {
	boards   []*marble.Problem
	problems []marble.Problem
	free     []byte
}

// arenaBytes is the space for cells that an arena allocates at a time.
const arenaBytes = 256 << 10

func newArena(n int) *arena {
	return &arena{boards: make([]*marble.Problem, 0, n), problems: make([]marble.Problem, n)}
}

// add adds a board like p, and returns its cells for the caller to fill.
func (a *arena) add(p *marble.Problem) []byte {
	size := len(p.Cells)
	if size > len(a.free) {
		a.free = make([]byte, max(size, arenaBytes))
	}
	added := &a.problems[len(a.boards)]
	*added = marble.Problem{Rows: p.Rows, Cols: p.Cols, Cells: a.free[:size:size], Judge: p.Judge}
	a.boards, a.free = append(a.boards, added), a.free[size:]
	return added.Cells
}
