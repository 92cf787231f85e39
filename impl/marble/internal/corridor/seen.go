package corridor

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/marble/board"
)

const (
	// pageColumns is the bits in a page. Smaller pages fit a search more closely,
	// but at the largest side their directories would take a tenth of the budget.
	pageColumns = 2048

	// slabPages is how many pages are allocated at once: 32 KiB.
	slabPages = 128

	seenAccount = "the visited set"
)

type page [pageColumns / 64]uint64

// A seenSet has a bit for each state: a row for red's corridor, a column for blue's.
// All of that would take 7 GiB at the largest side, so a row exists only once it is
// used, and of its pages only those that are.
type seenSet struct {
	memory *board.Memory

	rowAt       []int32  // by node: where its directory starts, or 0
	rows        []node   // those that have one
	directories []uint32 // page numbers, 0 for a page that is not there yet
	rowPages    int

	slabs []*[slabPages]page
	pages uint32 // in use, with page 0, which never is
}

func (s *seenSet) load(g *graph, memory *board.Memory) error {
	s.memory, s.rows, s.rowPages = memory, s.rows[:0], (firstColumn+g.mostNodes)/pageColumns+1
	if err := budget.Resize(memory, seenAccount, &s.rowAt, int64(len(g.corridors))); err != nil {
		return err
	}
	clear(s.rowAt)
	return nil
}

// reset costs as much as the last search did, however large the board.
func (s *seenSet) reset() error {
	for _, red := range s.rows {
		s.rowAt[red] = 0
	}
	s.rows, s.directories, s.pages = s.rows[:0], s.directories[:0], 1
	return budget.Append(s.memory, seenAccount, &s.directories, 0)
}

// row returns the directory of red's pages, which is good until the next call.
func (s *seenSet) row(red node) ([]uint32, error) {
	if s.rowAt[red] == 0 {
		if err := budget.Append(s.memory, seenAccount, &s.rows, red); err != nil {
			return nil, err
		}
		if err := budget.Reserve(s.memory, seenAccount, &s.directories, s.rowPages); err != nil {
			return nil, err
		}
		start := len(s.directories)
		s.rowAt[red], s.directories = int32(start), s.directories[:start+s.rowPages]
		clear(s.directories[start:])
	}
	return s.directories[s.rowAt[red]:][:s.rowPages], nil
}

// addPage gives a row the page that holds column c.
func (s *seenSet) addPage(row []uint32, c column) error {
	if int(s.pages/slabPages) == len(s.slabs) {
		if err := s.memory.Claim(seenAccount, budget.SizeOf[page](slabPages)); err != nil {
			return err
		}
		if err := budget.Append(s.memory, seenAccount, &s.slabs, new([slabPages]page)); err != nil {
			return err
		}
	}
	s.slabs[s.pages/slabPages][s.pages%slabPages] = page{}
	row[c/pageColumns] = s.pages
	s.pages++
	return nil
}

// mark sets the bit of column c in the page with this number. It returns 1 if the
// bit was clear, and otherwise 0.
func mark(slabs []*[slabPages]page, number uint32, c column) uint64 {
	word := &slabs[number/slabPages][number%slabPages][c%pageColumns/64]
	before := *word
	*word = before | 1<<(c%64)
	return ^before >> (c % 64) & 1
}

// add marks one state, and reports whether it was new.
func (s *seenSet) add(red node, c column) (bool, error) {
	row, err := s.row(red)
	if err == nil && row[c/pageColumns] == 0 {
		err = s.addPage(row, c)
	}
	if err != nil {
		return false, err
	}
	return mark(s.slabs, row[c/pageColumns], c) == 1, nil
}
