package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/figure"
)

// An Origin describes one invocation on one machine.
type Origin struct {
	Label   string // tells it from the others of a merged run
	Machine string
	InForce []string // the settings that all sides share, then those of each side
	Facts   []Fact   // what it takes to repeat the run
}

// A Fact is a named value.
type Fact struct{ Name, Value string }

func newOrigins(run *record.Run) []Origin {
	var all []Origin
	for i, o := range run.Origins {
		label := strings.TrimSpace(fmt.Sprintf("#%d %s", i+1, o.Name))
		if o.Settings.Shard != "" {
			label += ", shard " + o.Settings.Shard
		}
		all = append(all, Origin{Label: label, Machine: describe(o.Machine, processorCounts(run, i)), InForce: inForce(o.Settings), Facts: facts(o, stoppingRule(run, i))})
	}
	return all
}

// processorCounts returns the values of GOMAXPROCS at which an origin measured.
func processorCounts(run *record.Run, origin int) []int {
	usual := run.Origins[origin].Machine.GOMAXPROCS
	var counts []int
	for _, c := range run.Comparisons {
		for _, t := range c.Tables {
			if n := cmp.Or(t.GOMAXPROCS(), usual); c.Origin == origin && !slices.Contains(counts, n) {
				counts = append(counts, n)
			}
		}
	}
	if len(counts) == 0 {
		counts = []int{usual}
	}
	slices.Sort(counts)
	return slices.DeleteFunc(counts, func(n int) bool { return n == 0 })
}

func describe(m record.Machine, counts []int) string {
	parts := []string{processor(m)}
	if m.Cores > 0 {
		parts = append(parts, Plural(m.Cores, "core"))
	}
	parts = append(parts, strings.Trim(m.OS+"/"+m.Arch, "/"), m.Go)
	line := cmp.Or(joinSet(", ", parts...), "an unknown machine")
	if len(counts) > 0 {
		line += ", GOMAXPROCS=" + strings.ReplaceAll(strings.Trim(fmt.Sprint(counts), "[]"), " ", ",")
	}
	return line
}

// processor says enough to tell apart two that are sold under one name.
func processor(m record.Machine) string {
	var model string
	if m.Family > 0 {
		model = fmt.Sprintf("family %d, model %d", m.Family, m.Model)
	}
	var caches []string
	for level, size := range []int{m.L1, m.L2, m.L3} {
		if size > 0 {
			caches = append(caches, fmt.Sprintf("L%d %s", level+1, figure.Bytes(float64(size))))
		}
	}
	if details := joinSet("; ", model, strings.Join(caches, ", ")); details != "" {
		return joinSet(" ", m.CPU, "("+details+")")
	}
	return m.CPU
}

// Conditions says on what, and with which settings, the run was measured, if anything was.
func (r *Report) Conditions() []string {
	if len(r.Sections) == 0 {
		return nil
	}
	var machines tally
	var settings []string
	for _, o := range r.Origins {
		machines.add(o.Machine, o.Label)
	}
	for _, o := range r.Origins {
		where := ""
		if slices.ContainsFunc(r.Origins, func(other Origin) bool { return !slices.Equal(other.InForce, o.InForce) }) {
			where = o.Label
		}
		for _, line := range o.InForce {
			if line = joinSet(": ", where, line); !slices.Contains(settings, line) {
				settings = append(settings, line)
			}
		}
	}
	var all []string
	for _, m := range machines {
		if len(r.Origins) == 1 {
			all = append(all, "Measured on "+m.key+".")
		} else {
			all = append(all, strings.Join(m.items, "; ")+": measured on "+m.key+".")
		}
	}
	if slices.ContainsFunc(r.tables(), func(t *Table) bool { return t.Record.Procs == 0 && t.processors() != "" }) {
		all = append(all, "A benchmark with cpu= in its name got that many cores because it uses goroutines.")
	}
	return append(all, settings...)
}

// stoppingRule words the rule of an origin's tables, or is empty if their builds were fixed.
func stoppingRule(run *record.Run, origin int) string {
	for _, c := range run.Comparisons {
		for _, t := range c.Tables {
			if c.Origin != origin || t.Rule == nil {
				continue
			}
			var checks []string
			for _, look := range t.Rule.Looks {
				checks = append(checks, strconv.Itoa(look.Builds))
			}
			return "A table is checked after " + enumerate(checks, len(checks)) + " builds. It stops at the first check at which every row " +
				"has a verdict and a narrow interval, or else when time runs out. The intervals are widened to allow for the repeated checks."
		}
	}
	return ""
}

func facts(o record.Origin, stopping string) []Fact {
	var all []Fact
	add := func(name, value string) {
		if value != "" {
			all = append(all, Fact{name, value})
		}
	}
	s := o.Settings
	if !o.Started.IsZero() {
		add("Started", o.Started.UTC().Format("2006-01-02 15:04 UTC"))
	}
	if o.Seconds > 0 {
		add("Took", time.Duration(o.Seconds*float64(time.Second)).Round(time.Second).String())
	}
	if len(s.Sides) < 2 {
		add("Commit", revision(s.Commit, s.Dirty))
		add("Base", short(s.BaseCommit))
	} else {
		for _, side := range s.Sides {
			add("Side "+side.Name, joinSet(": ", revision(side.Commit, side.Dirty), side.Subject))
		}
	}
	add("Flags", strings.Join(s.Flags, " "))
	add("Stopping", stopping)
	if len(s.LayoutSeeds) > 0 {
		add("Workload seed", fmt.Sprint(s.Seed))
		add("Layout seeds", strings.Trim(fmt.Sprint(s.LayoutSeeds), "[]"))
	}
	add("hotpath", s.Hotpath)
	return all
}

func revision(commit string, dirty bool) string {
	if dirty {
		return joinSet(" ", short(commit), "with uncommitted changes")
	}
	return short(commit)
}

func short(commit string) string { return commit[:min(len(commit), 12)] }
