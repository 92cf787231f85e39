package marble

import (
	"slices"

	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/progress"
	"example.com/hotpath/impl/marble/roll"
	"example.com/hotpath/impl/marble/visited"
	"example.com/hotpath/impl/variant"
)

// batchSize is how many states are tilted before their outcomes go to the
// visited set together: enough to hide the call, and few enough to stay in cache.
const batchSize = 256

// breadthFirst tries every state that one tilt reaches, then every state that
// two do, and so on, so the first win is a shortest one. Its speed is that of
// its two parts.
type breadthFirst struct {
	seen     visited.Set
	roller   roll.Roller
	memory   *board.Memory
	progress progress.Counter

	queue    []board.State // the levels so far; only the last if tilts have no limit
	outcomes roll.Outcomes
}

func newBreadthFirst(seen variant.Variant[visited.Set], roller variant.Variant[roll.Roller]) builder {
	return func(options variant.Options, memory *board.Memory) Solver {
		return &breadthFirst{
			seen: seen.New(options), roller: roller.New(options),
			memory: memory, progress: progress.Counter{Report: options.Progress},
		}
	}
}

func (b *breadthFirst) Solve(p *Problem) (Answer, error) {
	answer := Answer{Judge: p.Judge, Tilts: Unsolved}
	if err := b.start(p.grid()); err != nil {
		return Answer{}, err
	}
	for tilts, head := 1, 0; tilts <= p.Judge.maxTilts() && head < len(b.queue); tilts++ {
		for end := len(b.queue); head < end; head = min(head+batchSize, end) {
			won, err := b.expand(head, min(head+batchSize, end))
			if err != nil {
				return Answer{}, err
			}
			if won {
				answer.Tilts = tilts
				if p.Judge == Judge15644 {
					answer.path = b.retrace(tilts)
				}
				return answer, nil
			}
		}
		if p.Judge == Judge15653 {
			b.queue, head = b.queue[:copy(b.queue, b.queue[head:])], 0
		}
	}
	return answer, nil
}

func (b *breadthFirst) start(g board.Grid) error {
	b.progress.Reset()
	if err := b.seen.Reset(g.Rows, g.Cols, b.memory); err != nil {
		return err
	}
	if err := b.roller.Load(g, b.memory); err != nil {
		return err
	}
	if err := board.Resize(b.memory, "the queue", &b.queue, 1); err != nil {
		return err
	}
	b.queue[0] = g.Start()
	_, err := b.seen.Add(b.queue, b.queue)
	return err
}

// expand tilts the states in queue[from:to] every way, and queues the new
// outcomes. It stops at the first win.
func (b *breadthFirst) expand(from, to int) (won bool, err error) {
	if err := board.Reserve(b.memory, "the queue", &b.queue, (to-from)*len(b.outcomes)); err != nil {
		return false, err
	}
	reached := b.queue[len(b.queue):]
	for _, state := range b.queue[from:to] {
		b.roller.Tilt(state, &b.outcomes)
		for _, next := range &b.outcomes {
			if next.Blue.Dropped() {
				continue
			}
			if next.Red.Dropped() {
				return true, nil
			}
			reached = append(reached, next)
		}
	}
	added, err := b.seen.Add(reached, reached)
	b.queue = b.queue[:len(b.queue)+added]
	b.progress.Advance(to - from)
	return false, err
}

// retrace returns the path to the win just found. The first state in the queue
// that leads to another is the one that queued it, so the search need not
// record parents.
func (b *breadthFirst) retrace(tilts int) (path board.Path) {
	isGoal := board.State.Won
	var goal board.State
	isParent := func(s board.State) bool { return s == goal }
	for n := range tilts {
		for _, state := range b.queue {
			b.roller.Tilt(state, &b.outcomes)
			if d := slices.IndexFunc(b.outcomes[:], isGoal); d >= 0 {
				path, goal, isGoal = path.Preceded(n, board.Direction(d)), state, isParent
				break
			}
		}
	}
	return path
}
