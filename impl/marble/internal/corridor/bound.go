package corridor

import (
	"math"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/marble/board"
)

const (
	// never is the distance to what cannot be reached. It leaves room for sums.
	never = math.MaxInt32 / 4

	// unlimited is a limit that every distance but never is within, even after a
	// search has used up more tilts than any board in memory can take.
	unlimited = never - 1
)

// A bound tells the states from which no win is in reach, by one marble at a time.
//
// Either the marbles never collide again, and red needs as many tilts as it would
// alone. Or both travel to a last collision, and red on from there. A marble that
// may stop short wherever a collision is possible could make either journey, so
// both marbles' distances to the hole under that rule are bounds too.
type bound struct {
	alone  []int32 // tilts from each corridor to the hole, for a lone marble
	helped []int32 // and for one that may stop short

	// arrival has the fewest tilts that take red, and blue, to each corridor. No
	// collision there comes before the later of the two.
	arrival [][2]int32

	queue []int32
	basin int // how many corridors a lone marble can reach the hole from
}

// load finds the distances of a lone marble.
func (b *bound) load(g *graph, memory *board.Memory) error {
	const account = "the table of distances"
	nodes := int64(len(g.corridors))
	for _, distances := range []*[]int32{&b.alone, &b.helped} {
		if err := budget.Resize(memory, account, distances, nodes); err != nil {
			return err
		}
	}
	if err := budget.Resize(memory, account, &b.arrival, nodes); err != nil {
		return err
	}
	if err := budget.Resize(memory, account, &b.queue, 2*nodes+1); err != nil {
		return err
	}
	for n := range b.arrival {
		b.arrival[n] = [2]int32{never, never}
	}
	b.basin = b.spreadFromHole(g, b.alone, unlimited) - 1
	return nil
}

// findArrivals searches forwards for both marbles, each on its own. Once both have
// reached a corridor, either may stop short in it.
func (b *bound) findArrivals(g *graph) {
	const red, blue = 0, 1
	arrival, queue, tail := b.arrival, b.queue, int32(0)
	reach := func(n node, marble, tilts int32) {
		known := arrival[n][marble]
		arrival[n][marble], queue[tail] = min(known, tilts), n<<1|marble
		tail += oneIf(known == never)
	}
	arrival[hole] = [2]int32{} // so that nothing goes on from it
	for _, start := range g.starts {
		reach(start.red, red, 0)
		reach(start.blue, blue, 0)
	}
	for head := int32(0); head < tail; head++ { //nolint:intrange // reach moves tail
		n, marble := queue[head]>>1, queue[head]&1
		c, tilts := &g.corridors[n], arrival[n][marble]
		reach(c.end[low], marble, tilts+1)
		reach(c.end[high], marble, tilts+1)
		if arrival[n][1-marble] <= tilts {
			for _, short := range c.short {
				reach(short, red, tilts+1)
				reach(short, blue, tilts+1)
			}
		}
	}
}

// aim sets helped for wins of up to limit tilts. The lower the limit, the fewer
// collisions come early enough to be of use.
func (b *bound) aim(g *graph, limit int32) { b.spreadFromHole(g, b.helped, limit) }

// spreadFromHole searches backwards for up to limit tilts, and returns how many nodes it
// reached. Until findArrivals has run, no marble stops short.
func (b *bound) spreadFromHole(g *graph, distance []int32, limit int32) int {
	for n := range distance {
		distance[n] = never
	}
	queue, tail := b.queue, int32(1)
	distance[hole], queue[0] = 0, hole
	for head := int32(0); head < tail && distance[queue[head]] < limit; head++ {
		tilts := distance[queue[head]] + 1
		for _, e := range g.into(queue[head]) {
			from := e.from()
			tooLate := oneIf(e.isShort()) & oneIf(max(b.arrival[from][0], b.arrival[from][1])+tilts > limit)
			isNew := oneIf(distance[from] == never) &^ tooLate
			distance[from] += (tilts - never) & -isNew
			queue[tail] = from
			tail += isNew
		}
	}
	return int(tail)
}

// least returns the fewest tilts that could win from p.
func (b *bound) least(p pair) int32 {
	return min(b.alone[p.red], max(b.helped[p.red], b.helped[p.blue]))
}
