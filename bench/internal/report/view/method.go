package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// methods words each way to measure a table.
var methods = map[record.Method]string{
	record.Turns:    "each ran in its own process, and they took short turns on one core",
	record.Solo:     "each ran in its own process, one after another",
	record.Launched: "each ran in its own process, with only one alive at a time",
	record.Shared:   "each ran in its own process, all at once on one core",
	record.Paired:   "they took turns within one process",
	record.Unpaired: "read from the output of go test -bench, and so not interleaved",
}

// method says how the tables were measured, a sentence for each thing. What is true
// of only some of them names those.
func (g Group) method(where func(*Table) string) []string {
	fewest, most := g.buildRange()
	count := Plural(most, "build")
	if g[0].Record.Method == record.Unpaired {
		count = Plural(most, "result")
	} else {
		count += ", each with the code laid out anew"
	}
	if fewest < most {
		count = strconv.Itoa(fewest) + " to " + count
	}
	all := []string{"Measured in " + count + "."}
	for _, say := range []func(*Table) []string{(*Table).way, (*Table).ending, (*Table).checks, (*Table).settling} {
		all = append(all, g.each(say, where)...)
	}
	return all
}

// each says everything that is said of any table once, and names the tables
// unless it holds for all.
func (g Group) each(say func(*Table) []string, where func(*Table) string) []string {
	var sayings tally
	for _, t := range g {
		for _, saying := range say(t) {
			sayings.add(saying, where(t))
		}
	}
	var all []string
	for _, s := range sayings {
		if len(s.items) < len(g) {
			s.key = joinSet(": ", enumerate(s.items, mostNamed), s.key)
		}
		all = append(all, sentence(s.key))
	}
	return all
}

func (t *Table) way() []string {
	return []string{capital(joinSet(", because ", cmp.Or(methods[t.Record.Method], string(t.Record.Method)), t.Record.Why))}
}

// ending says what stopped the table's builds, unless their number was fixed.
func (t *Table) ending() []string {
	switch rule := t.Record.Rule; {
	case rule == nil:
		return nil
	case rule.Settled:
		return []string{"It stopped once the result was clear"}
	case slices.ContainsFunc(rule.Looks, func(look record.Look) bool { return look.Builds > t.Builds }):
		return []string{"It stopped when time ran out"}
	}
	return []string{"It stopped at the most builds allowed"}
}

func (t *Table) checks() []string {
	switch {
	case !t.Compares():
		return nil
	case !t.Record.Checked:
		return []string{"The answers were not checked against each other"}
	case t.Record.Rechecked > 0:
		return []string{"The answers were checked against each other, but the second pass had time for only some inputs"}
	}
	return []string{"The answers were checked against each other"}
}

// settling says why each unclear verdict is so. A gate has its own account of that.
func (t *Table) settling() []string {
	var all []string
	for _, r := range t.Rows {
		if r.Verdict == stats.Unclear && r.Settle != "" && r.atGate == nil {
			all = append(all, r.Impl+" is unclear: "+r.Settle)
		}
	}
	return all
}

// steadiness gives the timing noise and the spread across builds.
func (t *Table) steadiness() []string {
	var all []string
	if t.Control != nil {
		all = append(all, fmt.Sprintf("Noise, the baseline timed against itself: %s.", t.Noise()))
	}
	if t.Builds > 1 {
		all = append(all, fmt.Sprintf("Spread, how far the result moves from build to build: %s.", t.Spread()))
	}
	return all
}
