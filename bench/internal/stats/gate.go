package stats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

// A Gate is the decision on a run's head side against its base.
type Gate struct {
	record.Gate
	Decision Decision
	Rows     []GateRow // in the order of the run, what was not timed last
	// Unreported are the limits' units that no measured benchmark has: a typo, most likely.
	Unreported []record.Unit
}

// A Decision is what a gate says of a whole run.
type Decision string

// The decisions.
const (
	Passed     Decision = "passed"     // everything is within its limits, or unaffected
	Failed     Decision = "failed"     // something regressed or is broken
	Incomplete Decision = "incomplete" // nothing failed, but not everything was judged
)

// A GateRow is one table against one limit, or something that was not timed.
type GateRow struct {
	Name                 string
	Comparison, Workload string
	Outcome              Outcome
	// Why tells what happened to a benchmark that was not timed, what would
	// settle an Uncertain one, or what stands in for a missing interval.
	Why   string
	Cause record.Cause // set if it should have been measured, and was not

	Table      *record.Table // if nil, there are no figures, and the fields below are empty
	Limit      record.Limit
	Better     record.Direction
	Base, Head float64
	Ratio      Interval // Head over Base; each bound holds by itself
}

// An Outcome is what a gate says of one row.
type Outcome string

// The outcomes.
const (
	Within     Outcome = "within"
	Unaffected Outcome = "unaffected" // the change cannot reach it, so it was not timed
	Uncertain  Outcome = "uncertain"  // its interval holds the limit
	NotJudged  Outcome = "not-judged"
	Regressed  Outcome = "regressed"
	Broken     Outcome = "broken" // it fails or hangs at head, and did not run at the base either
)

// GateDecided reports whether every limit has a final answer for a table, so that
// more builds would add nothing, and whether it is past one. tables counts those of
// all the run's shards; too high a count does no harm.
func GateDecided(gate *record.Gate, t *record.Table, tables int) (decided, failed bool) {
	g := Gate{Rows: judgeTable(gate, t, gateAlpha(gate, float64(tables)))}
	return len(g.With(Uncertain)) == 0, len(g.With(Regressed)) > 0
}

// gateAlpha shares out the chance that a gate fails although nothing is past its
// limit. It is doubled because only one side of an interval can fail the gate.
func gateAlpha(gate *record.Gate, tables float64) float64 {
	return 2 * alpha / max(1, tables*float64(len(gate.Limits)))
}

func decide(run *record.Run) *Gate {
	if run.Gate == nil {
		return nil
	}
	g := &Gate{Gate: *run.Gate}
	tables := 0
	for _, c := range run.Comparisons {
		tables += len(c.Tables)
	}
	alpha := gateAlpha(run.Gate, float64(tables)/shareOfShards(run))
	for _, c := range run.Comparisons {
		for i := range c.Tables {
			t := &c.Tables[i]
			for _, row := range judgeTable(run.Gate, t, alpha) {
				row.Name, row.Comparison, row.Workload = record.TableName(c.Name, t.Workload, t.Procs), c.Name, t.Workload
				g.Rows = append(g.Rows, row)
			}
		}
	}
	g.Rows = slices.Concat(g.Rows, unmeasuredRows(run.Unmeasured), unaffectedRows(run.Unaffected), missingShards(run))
	if tables > 0 {
		g.checkUnits(run)
	}

	switch {
	case len(g.With(Regressed, Broken)) > 0:
		g.Decision = Failed
	case len(g.With(Within, Unaffected)) < len(g.Rows) || len(g.Unreported) > 0:
		g.Decision = Incomplete
	case len(g.Rows) == 0 && shareOfShards(run) == 1: // a matrix may be wider than the suite
		g.Decision = Incomplete
	default:
		g.Decision = Passed
	}
	return g
}

// checkUnits finds the limits that judged nothing. Their unit may be that of an
// unaffected benchmark, which passes, or of one that failed or is in another shard,
// which leaves the gate incomplete. Otherwise they are the user's mistake.
func (g *Gate) checkUnits(run *record.Run) {
	partial := shareOfShards(run) < 1 || slices.ContainsFunc(g.With(Regressed, Broken), func(r GateRow) bool { return r.Cause != "" })
	for _, limit := range g.Limits {
		switch {
		case slices.ContainsFunc(g.Rows, func(r GateRow) bool { return r.Limit == limit }):
		case len(run.Unaffected) > 0 && record.Limits{limit}.CheckUnits(nil, true) == nil:
		case partial:
			g.Rows = append(g.Rows, GateRow{
				Name: limit.String(), Outcome: NotJudged, Cause: record.CauseAbsent, Why: "no benchmark that was measured here reports the unit",
			})
		default:
			g.Unreported = append(g.Unreported, limit.Unit)
		}
	}
}

// shareOfShards returns the part of the whole matrix that this run is. A shard
// cannot know how many benchmarks the others hold, so each takes an equal part.
func shareOfShards(run *record.Run) float64 {
	const rounding = 1e-9 // ten tenths add up to a little under 1
	share := 0.0
	for _, origin := range run.Origins {
		_, count := origin.Settings.ShardOf()
		share += 1 / float64(count)
	}
	if share == 0 || share > 1-rounding {
		return 1
	}
	return share
}

// missingShards keeps a merged run from passing for shards that it lacks. A shard
// by itself speaks only of its own benchmarks.
func missingShards(run *record.Run) []GateRow {
	if len(run.Origins) < 2 {
		return nil
	}
	seen, wanted := map[int]bool{}, 1
	for _, origin := range run.Origins {
		index, count := origin.Settings.ShardOf()
		seen[index], wanted = true, max(wanted, count)
	}
	if len(seen) >= wanted {
		return nil
	}
	return []GateRow{{
		Name: "other shards", Outcome: NotJudged, Cause: record.CauseAbsent,
		Why: fmt.Sprintf("only %d of the %d shards were merged", len(seen), wanted),
	}}
}

// judgeTable returns a row for each limit whose unit the table has or, as with the
// units that hotpath measures itself, ought to have.
func judgeTable(gate *record.Gate, t *record.Table, alpha float64) []GateRow {
	if len(t.Series) != 2 || t.Series[0].Impl != record.Base || t.Series[1].Impl != record.Head {
		return []GateRow{{Outcome: NotJudged, Cause: record.CauseAbsent, Why: "it does not compare head with a base"}}
	}
	var rows []GateRow
	for _, limit := range gate.Limits {
		switch c := newContrast(t, limit.Unit, &t.Series[0], &t.Series[1]); {
		case len(c.base)+len(c.variant) > 0:
			rows = append(rows, judgeLimit(c, limit, alpha))
		case slices.Contains(record.ResourceUnits, limit.Unit):
			rows = append(rows, GateRow{
				Table: t, Limit: limit, Better: record.Lower, Ratio: unknown(1), Outcome: NotJudged, Why: fmt.Sprintf("%s was not measured", limit.Unit),
			})
		}
	}
	return rows
}

func judgeLimit(c contrast, limit record.Limit, alpha float64) GateRow {
	row := GateRow{Table: c.table, Limit: limit, Base: c.before, Head: c.after, Ratio: c.interval(alpha)}
	row.Better, _ = c.table.Direction(limit.Unit)
	// A gate passes only if every row does, so the bound that passes a row need not share its risk with the others.
	if own := c.interval(max(alpha, 2*(1-Confidence))); row.Better == record.Higher {
		row.Ratio.Low, c = own.Low, c.swapped()
	} else {
		row.Ratio.High = own.High
	}
	cost, most := row.cost()
	switch {
	case !c.comparable() && cost != exactly(1):
		row.Outcome, row.Why = NotJudged, fmt.Sprintf("%s is on one side only, or is negative or not finite", limit.Unit)
	case cost.Low > most && !doubted(c.table, limit.Unit, alpha):
		row.Outcome = Regressed
	case c.apart(max(glaring, most)):
		row.Outcome, row.Why = Regressed, fmt.Sprintf("it is at least %d times worse in every build", glaring)
	case cost.Low > most || limit.Unit == record.Time && Contradicted(c.table):
		row.Outcome, row.Why = Uncertain, "a warning puts its interval in doubt"
	case cost.High > most:
		row.Outcome, row.Why = Uncertain, settleGate(c.table, cost, most)
	default:
		row.Outcome = Within
	}
	return row
}

// cost returns the row's ratio and its limit so that more is worse, whichever way
// the unit improves.
func (r GateRow) cost() (cost Interval, most float64) {
	const lastBit = 1 + 1e-9 // a metric that is past its limit only by rounding is not
	if r.Better == record.Higher {
		return r.Ratio.Inverse(), lastBit / max(0, 1-r.Limit.Percent/100)
	}
	return r.Ratio, lastBit * (1 + r.Limit.Percent/100)
}

// doubted reports whether a table withholds the verdict that its times would give.
func doubted(t *record.Table, unit record.Unit, alpha float64) bool {
	if unit != record.Time {
		return false
	}
	speedup, verdict := (&Table{Record: t}).verdict(&t.Series[0], &t.Series[1], alpha)
	return verdict == Unclear && speedup.Verdict() != Unclear
}

// settleGate says what would move a bound past the limit, if the estimate stays.
func settleGate(t *record.Table, cost Interval, most float64) string {
	advice := moreEvidence(t, math.Log(cost.High/cost.Value), math.Abs(math.Log(most/cost.Value)))
	return cmp.Or(advice, "it is too near the limit for its noise: use a quieter machine")
}

// With returns the rows that have one of the outcomes.
func (g *Gate) With(outcomes ...Outcome) []GateRow {
	return slices.DeleteFunc(slices.Clone(g.Rows), func(r GateRow) bool { return !slices.Contains(outcomes, r.Outcome) })
}

// ErrUnreported is the fault of a limit on a unit that no benchmark reports. It is
// the user's, where every other error of a gate is the code's.
var ErrUnreported = errors.New("no benchmark reports the unit")

// Err returns why the run fails its gate, or nil if it does not or has none.
func (g *Gate) Err() error {
	switch {
	case g == nil:
		return nil
	case len(g.Unreported) > 0:
		return fmt.Errorf("--fail-above: %w %s; spell it as go test prints it, such as B/op or allocs/op", ErrUnreported, g.Unreported[0])
	case g.Decision == Failed:
		return fmt.Errorf("the gate at %v failed: %s", g.Limits, rowNames(g.With(Regressed, Broken)))
	case g.Decision == Incomplete && g.Strict && len(g.Rows) == 0:
		return errors.New("the gate is incomplete, which --strict forbids: no benchmark was compared")
	case g.Decision == Incomplete && g.Strict:
		return fmt.Errorf("the gate is incomplete, which --strict forbids: %s", rowNames(g.With(Uncertain, NotJudged)))
	default:
		return nil
	}
}

func rowNames(rows []GateRow) string {
	var names []string
	for _, row := range rows {
		names = append(names, row.Name)
	}
	return listed(slices.Compact(names))
}

// listed joins names, as many as fit a line or two.
func listed(names []string) string {
	const most = 5
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
