package corridor

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/marble/board"
)

const (
	// pageColumns is the bits in a page. Smaller pages fit a search more closely,
	// but at the largest side the pointers to them would take a tenth of the budget.
	pageColumns = 2048

	seenAccount = "the visited set"
)

type (
	page [pageColumns / 64]uint64
	row  []*page // nil for a page with no bit set
)

// A seenSet has a bit for each state: a row for red's corridor, a column for blue's.
// All of that would take 7 GiB at the largest side, so a row exists only once it is
// used, and of its pages only those that are.
type seenSet struct {
	memory   *board.Memory
	rows     []row  // by node
	used     []node // the rows that exist
	rowPages int

	pointers arena[*page]
	pages    arena[page]
	warmed   uint64 // keeps the compiler from dropping the loads of warm
}

func (s *seenSet) load(g *graph, memory *board.Memory) error {
	s.reset()
	s.memory, s.rowPages = memory, (firstColumn+g.mostNodes)/pageColumns+1
	return budget.Resize(memory, seenAccount, &s.rows, int64(len(g.corridors)))
}

// reset costs as much as the last search did, however large the board.
func (s *seenSet) reset() {
	for _, red := range s.used {
		s.rows[red] = nil
	}
	s.used = s.used[:0]
	s.pointers.reset()
	s.pages.reset()
}

// keepNew marks the states of red and each of blues. It moves the blues that were
// new to the front, and returns how many they are.
func (s *seenSet) keepNew(red node, blues []column) (kept int, err error) {
	if s.rows[red] == nil {
		if err := budget.Append(s.memory, seenAccount, &s.used, red); err != nil {
			return 0, err
		}
		if s.rows[red], err = s.pointers.take(s.memory, s.rowPages); err != nil {
			return 0, err
		}
	}
	r := s.rows[red]
	for rest := blues; ; {
		if rest = s.warm(r, rest); len(rest) == 0 {
			return r.mark(blues), nil
		}
		fresh, err := s.pages.take(s.memory, 1)
		if err != nil {
			return 0, err
		}
		r[rest[0]/pageColumns] = &fresh[0]
	}
}

// warm brings the blues' words into the cache. Nothing waits for these loads, so their
// misses overlap, where those of mark would queue up. It stops at a missing page, and
// returns the blues from there on.
func (s *seenSet) warm(r row, blues []column) (rest []column) {
	var sum uint64
	for i, blue := range blues {
		p := r[blue/pageColumns]
		if p == nil {
			return blues[i:]
		}
		sum += p[blue%pageColumns/64]
	}
	s.warmed = sum
	return nil
}

// mark is keepNew once the pages are there. The bit itself says whether to keep a
// blue, so there is no branch to mispredict.
func (r row) mark(blues []column) (kept int) {
	for _, blue := range blues {
		p := r[blue/pageColumns]
		if p == nil {
			break // never, but cheaper than the compiler's own check, which is a load
		}
		word := &p[blue%pageColumns/64]
		before := *word
		*word = before | 1<<(blue%64)
		blues[kept] = blue
		kept += int(oneIf(*word != before))
	}
	return kept
}

// slabBytes is what an arena allocates at a time. It holds the longest row.
const slabBytes = 32 << 10

// An arena hands out zeroed pieces of slabs, which it keeps for the next search.
// Unlike a growing slice it never holds two copies, or room that it will not use.
type arena[T any] struct {
	slabs [][]T
	next  int // the first slab that is not in use
	room  []T // what is left of the one before
}

func (a *arena[T]) reset() { a.next, a.room = 0, nil }

func (a *arena[T]) take(memory *board.Memory, n int) ([]T, error) {
	if len(a.room) < n {
		if a.next == len(a.slabs) {
			var slab []T
			if err := budget.Resize(memory, seenAccount, &slab, slabBytes/budget.SizeOf[T](1)); err != nil {
				return nil, err
			}
			if err := budget.Append(memory, seenAccount, &a.slabs, slab); err != nil {
				return nil, err
			}
		}
		a.room = a.slabs[a.next]
		a.next++
	}
	piece := a.room[:n]
	a.room = a.room[n:]
	clear(piece)
	return piece, nil
}
