package stats

import (
	"fmt"
	"slices"

	"example.com/hotpath/bench/internal/record"
)

// causes has the words for each cause of missing samples.
var causes = map[record.Cause]struct {
	kind           record.WarningKind
	phrase, advice string
}{
	record.CauseSkipped:    {record.Skipped, "skipped", "give it what it needs, or leave it out with --run"},
	record.CauseAbsent:     {record.OneSided, "absent", "if it was renamed, rename it in a commit of its own and use that as the base"},
	record.CauseFailed:     {record.Failure, "failed", "run it with go test -bench to see why"},
	record.CauseHung:       {record.Failure, "hung", "fix it or, if it is only slow, raise --timeout and --budget"},
	record.CauseOverBudget: {record.OverBudget, "left out by the budget", "raise --budget"},
}

// whatHappened words an entry without its name, as in "skipped at head: no database".
func whatHappened(u record.Unmeasured) string {
	text := causes[u.Cause].phrase
	if u.Side != "" {
		text += " at " + u.Side
	}
	if u.Detail != "" {
		text += ": " + u.Detail
	}
	return text
}

// unmeasuredWarnings gives one warning for all the benchmarks that share a cause,
// since a budget can leave out hundreds.
func unmeasuredWarnings(unmeasured []record.Unmeasured) []record.Warning {
	var reasons []record.Unmeasured
	names := map[record.Unmeasured][]string{}
	for _, u := range unmeasured {
		reason := record.Unmeasured{Side: u.Side, Cause: u.Cause, Detail: u.Detail}
		if names[reason] == nil {
			reasons = append(reasons, reason)
		}
		names[reason] = append(names[reason], u.Name())
	}
	var warnings []record.Warning
	for _, reason := range reasons {
		warnings = append(warnings, record.Warning{
			Kind:    causes[reason.Cause].kind,
			Message: fmt.Sprintf("%s: %s", listed(names[reason]), whatHappened(reason)),
			Advice:  causes[reason.Cause].advice,
		})
	}
	return warnings
}

// unmeasuredRows says what missing samples mean to a gate. A fault at the base
// alone does not fail it, or the change that fixes the fault could never pass.
func unmeasuredRows(unmeasured []record.Unmeasured) []GateRow {
	var rows []GateRow
	for _, u := range unmeasured {
		row := GateRow{
			Name: u.Name(), Comparison: u.Comparison, Workload: u.Workload,
			Outcome: NotJudged, Cause: u.Cause, Why: whatHappened(u),
		}
		if (u.Cause == record.CauseFailed || u.Cause == record.CauseHung) && u.Side != record.Base {
			row.Outcome = Regressed
			if slices.ContainsFunc(unmeasured, func(v record.Unmeasured) bool { return v.Side != record.Head && v.Name() == row.Name }) {
				row.Outcome = Broken
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func unaffectedRows(unaffected []record.Unaffected) []GateRow {
	var rows []GateRow
	for _, u := range unaffected {
		rows = append(rows, GateRow{
			Name: record.TableName(u.Comparison, u.Workload, 0), Comparison: u.Comparison, Workload: u.Workload, Outcome: Unaffected, Why: u.Why,
		})
	}
	return rows
}
