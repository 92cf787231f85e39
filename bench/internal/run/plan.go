package run

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/record"
)

// A quota is what one leaf does in one build. All of it is fixed before any of it
// is timed, so that no result can influence when its own timing stops.
type quota struct {
	ops     int64 // timed, spread evenly over the turns
	turns   int
	leadIn  int64 // untimed, before each turn
	soloOps int64 // for the referee; zero if its turns are solo runs already

	first, window int64 // which of the library's inputs
}

// order returns the order for one of the quota's turns.
func (q quota) order(l *leaf, turn int) worker.Order {
	from, to := q.ops*int64(turn)/int64(q.turns), q.ops*int64(turn+1)/int64(q.turns)
	return worker.Order{LeadIn: q.leadIn, Ops: to - from, Variant: l.variant.Impl, First: q.first, Window: q.window, At: from}
}

const (
	mostTurns = 48
	// Leaves whose costs lie within this factor get the same counts. An operation's
	// cost may depend on the count, and noise in the survey must not give one of two
	// equals longer turns in every build.
	sameCounts = 1.6
	// A branch predictor cannot learn inputs that take this long together.
	unlearnable = 2 * time.Millisecond
	// fewestInputs is the least that a slow variant sees of a pool in one build.
	fewestInputs = 4
	// With fewer collections than this in a stretch, one more or less shows.
	fewCollections = 8
)

// planBuild gives every leaf about effort of timed work.
func planBuild(leaves []*leaf, method record.Method, effort time.Duration, random *rand.Rand) map[*leaf]quota {
	byCost := slices.SortedStableFunc(slices.Values(leaves), func(a, b *leaf) int { return cmp.Compare(a.opTime(), b.opTime()) })
	first, window := random.Int64N(math.MaxInt32), sharedWindow(byCost, effort)
	quotas := map[*leaf]quota{}
	for len(byCost) > 0 {
		// A group ends only at a gap, so that no two close leaves are parted.
		end := 1
		for end < len(byCost) && byCost[end].opTime() <= sameCounts*byCost[end-1].opTime() && byCost[end].opTime() <= 2*sameCounts*byCost[0].opTime() {
			end++
		}
		own := effort
		if end == 1 && byCost[0] == leaves[0] {
			own = baselineEffort(effort, len(leaves))
		}
		q := planGroup(byCost[:end], method, effort, own, window)
		for _, l := range byCost[:end] {
			q.first, q.window = first, cmp.Or(window, int64(l.inputs))
			quotas[l] = q
		}
		byCost = byCost[end:]
	}
	planned := maps.Clone(quotas)
	for i, l := range leaves {
		if method == record.Shared { // they must end together
			i = 0
		}
		quotas[l] = l.inWholeCycles(quotas[l], leaves[i], planned[leaves[i]], method)
	}
	return quotas
}

// matchCounts gives one count to the leaves whose cost depends on it. At different
// counts they would not be doing the same work.
func (t *table) matchCounts() {
	fixed := slices.DeleteFunc(slices.Clone(t.leaves), func(l *leaf) bool { return l.fixedOps == 0 })
	slices.SortFunc(fixed, func(a, b *leaf) int { return cmp.Compare(a.fixedOps, b.fixedOps) })
	for _, l := range fixed {
		l.fixedOps = fixed[0].fixedOps
	}
}

// baselineEffort gives the baseline more, as its noise is in every row. For a given
// total, the root of the count of rivals makes their intervals narrowest.
func baselineEffort(effort time.Duration, leaves int) time.Duration {
	return scale(effort, math.Sqrt(float64(max(1, leaves-1))))
}

// sharedWindow returns through how many inputs all the leaves make whole passes,
// so that all do the same work. That is all of them, unless the slowest would
// take too long. If fewer would let the predictor learn them for the fastest, it is
// still all, and the slow ones get through a different part in each build.
func sharedWindow(byCost []*leaf, effort time.Duration) int64 {
	fastest, slowest := byCost[0], byCost[len(byCost)-1]
	if slices.ContainsFunc(byCost, func(l *leaf) bool { return l.inputs != fastest.inputs }) {
		return 0
	}
	all, fits := int64(fastest.inputs), max(fewestInputs, int64(float64(effort)/slowest.opTime()))
	if 2*all <= 3*fits || float64(fits)*fastest.ns < float64(unlearnable) {
		return all
	}
	return fits
}

func planGroup(group []*leaf, method record.Method, effort, length time.Duration, window int64) (q quota) {
	opTime := math.Sqrt(group[0].opTime() * group[len(group)-1].opTime())
	opsIn := func(d time.Duration) float64 { return max(1, math.Round(float64(d)/opTime)) }
	var turn, least time.Duration
	var fixed int64
	for _, l := range group {
		turn, least, fixed = max(turn, l.turn(method, effort)), max(least, l.shortestBuild()), max(fixed, l.fixedOps)
	}
	ops := max(opsIn(max(length, least)), float64(min(window, fewestInputs)))
	if passes := ops / float64(window); window > 0 && passes >= 2.0/3 {
		ops = math.Round(passes) * float64(window)
	}
	turns := min(mostTurns, math.Floor(ops/opsIn(turn)))
	if method == record.Shared {
		turns = min(2, turns) // two halves tell the noise within a build from that between builds
	}
	q.ops, q.turns = int64(min(ops, mostOps)), int(max(1, turns))
	if fixed > 0 {
		return quota{ops: fixed * int64(q.turns), turns: q.turns, soloOps: fixed}
	}
	if method != record.Shared && opTime < float64(shortTurn) && group[0].perCall < shortTurn && turn <= longTurn {
		q.leadIn = int64(opsIn(min(turn, effort) / 4))
	}
	if method == record.Shared || method == record.Turns && turn < longTurn {
		q.soloOps = min(q.ops, int64(opsIn(max(effort/4, longTurn*2/3, least))))
	}
	return q
}

// inWholeCycles changes a quota that holds only a few dear collections, so that the
// leaf allocates a whole number of the model's cycles. It then meets that many, wherever it starts.
func (l *leaf) inWholeCycles(q quota, model *leaf, planned quota, method record.Method) quota {
	runs := 1.0 // that start at a new point of the cycle
	if l.recalled || method == record.Shared {
		runs = float64(planned.turns)
	}
	const fine = 40 // operations, for a count to be changed by a few percent
	cycles := float64(planned.ops) * model.bytes / float64(model.Cycle) / runs
	if !model.collectsDearly() || cycles > fewCollections || cycles < 0.7 || model.fixedOps > 0 || planned.ops < fine {
		return q
	}
	// A collection in a lead-in would be one too few.
	q.turns, q.leadIn, q.ops = planned.turns, 0, max(int64(planned.turns), int64(math.Round(cycles)*runs*float64(model.Cycle)/l.bytes))
	return q
}

// balancedOrder returns the order of n players in each round. Every n rounds form a
// Williams square on shuffled labels: each player takes each place once, and
// follows each other about equally often.
func balancedOrder(n, rounds int, r *rand.Rand) [][]int {
	order := make([][]int, 0, rounds+n)
	for len(order) < rounds {
		labels := r.Perm(n)
		for _, row := range r.Perm(n) {
			turns := make([]int, n)
			for place := range turns {
				step := (place + 1) / 2 // 0, +1, -1, +2, -2, ...
				if place%2 == 0 {
					step = n - step
				}
				turns[place] = labels[(row+step)%n]
			}
			order = append(order, turns)
		}
	}
	return order[:rounds]
}
