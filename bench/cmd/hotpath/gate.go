package main

import (
	"fmt"
	"io"
	"strings"

	"example.com/hotpath/bench/internal/stats"
)

// printGate prints the decision, and the rows that are not within their limits.
func printGate(w io.Writer, g *stats.Gate) {
	if g == nil {
		return
	}
	fmt.Fprintf(w, "\nGate at %v: %s.\n", g.Limits, strings.Replace(string(g.Decision), "failed", "FAILED", 1))
	for _, row := range g.With(stats.Regressed, stats.Broken, stats.Uncertain, stats.NotJudged) {
		change := ""
		if row.Cause == "" {
			change = fmt.Sprintf("%s %+.1f%% ", row.Limit.Unit, 100*(row.Head/row.Base-1))
		}
		fmt.Fprintf(w, "  %s  %s: %s%s\n", row.Outcome, row.Name, change, row.Why)
	}
}
