package pace

import "example.com/hotpath/impl/internal/budget"

// bandLines is the rows or columns to a band. A wider band makes a turn look at more
// sleepers that it does not wake, and a narrower one at more bands.
const bandLines = 16

// bands sorts the groups by the row, or the column, of their views' corners. Each band
// is two buckets, the groups that are listed and those that are not, and all the
// buckets lie end to end in one array. So reading a list follows no pointers, and a
// group changes bucket by one swap for each bucket that it passes.
type bands struct {
	ids     []int32
	starts  []int32 // in ids, of each bucket and of the end
	entries []entry // by group
}

type entry struct {
	bucket, place int32
}

// bandOf takes a line that may be a little off the board, as a view's corner may.
func bandOf(line int) int { return int(uint(line+viewSide) / bandLines) }

func bucketOf(line int16, listed bool) int32 {
	if listed {
		return 2 * int32(bandOf(int(line)))
	}
	return 2*int32(bandOf(int(line))) + 1
}

func startsFor(side int) int { return 2*bandOf(side) + 3 }

func bandsMemory(side, groups int) int64 {
	return budget.SizeOf[int32](int64(groups+startsFor(side))) + budget.SizeOf[entry](int64(groups))
}

// reset files every group as not listed, by a counting sort.
func (b *bands) reset(side, groups int, line func(id int) int16) {
	b.ids, b.entries, b.starts = budget.Fit(b.ids, groups), budget.Fit(b.entries, groups), budget.Fit(b.starts, startsFor(side))
	clear(b.starts)
	for id := range b.entries {
		b.entries[id].bucket = bucketOf(line(id), false)
		b.starts[b.entries[id].bucket]++
	}
	for i := 1; i < len(b.starts); i++ {
		b.starts[i] += b.starts[i-1] // for now, its end
	}
	for id := range b.entries {
		e := &b.entries[id]
		b.starts[e.bucket]--
		e.place = b.starts[e.bucket]
		b.ids[e.place] = int32(id)
	}
}

func (b *bands) listed(band int) []int32 { return b.ids[b.starts[2*band]:b.starts[2*band+1]] }

// file moves a group to the band of a line.
func (b *bands) file(id int32, line int16, listed bool) {
	e, to := &b.entries[id], bucketOf(line, listed)
	for ; e.bucket < to; e.bucket++ {
		b.starts[e.bucket+1]--
		b.swap(id, b.starts[e.bucket+1])
	}
	for ; e.bucket > to; e.bucket-- {
		b.swap(id, b.starts[e.bucket])
		b.starts[e.bucket]++
	}
}

// swap gives a group the place of another, and that one its own.
func (b *bands) swap(id, place int32) {
	other, was := b.ids[place], b.entries[id].place
	b.ids[was], b.entries[other].place = other, was
	b.ids[place], b.entries[id].place = id, place
}
