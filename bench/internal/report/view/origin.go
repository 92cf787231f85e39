package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/record"
)

// An Origin describes one invocation on one machine.
type Origin struct {
	Label   string // tells it from the others of a merged run
	Machine string
	Base    string // the revision compared against, if any
	Facts   []Fact // what it takes to repeat the run
}

// A Fact is a named value.
type Fact struct{ Name, Value string }

func newOrigins(origins []record.Origin) []Origin {
	var all []Origin
	for i, o := range origins {
		label := strings.TrimSpace(fmt.Sprintf("#%d %s", i+1, o.Name))
		if o.Settings.Shard != "" {
			label += ", shard " + o.Settings.Shard
		}
		all = append(all, Origin{Label: label, Machine: describe(o.Machine), Base: short(o.Settings.BaseCommit), Facts: facts(o)})
	}
	return all
}

func describe(m record.Machine) string {
	parts := []string{m.CPU}
	if m.Cores > 0 {
		parts = append(parts, Plural(m.Cores, "core"))
	}
	parts = append(parts, strings.Trim(m.OS+"/"+m.Arch, "/"), m.Go)
	line := cmp.Or(joinSet(", ", parts...), "an unknown machine")
	if m.GOMAXPROCS > 0 {
		line += fmt.Sprintf(", GOMAXPROCS=%d", m.GOMAXPROCS)
	}
	return line
}

func facts(o record.Origin) []Fact {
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
	commit := short(s.Commit)
	if s.Dirty {
		commit = joinSet(" ", commit, "with uncommitted changes")
	}
	add("Commit", commit)
	add("Base", short(s.BaseCommit))
	add("Flags", strings.Join(s.Flags, " "))
	for _, name := range slices.Sorted(maps.Keys(s.Env)) {
		add(name, s.Env[name])
	}
	if len(s.LayoutSeeds) > 0 {
		add("Workload seed", fmt.Sprint(s.Seed))
		add("Layout seeds", strings.Trim(fmt.Sprint(s.LayoutSeeds), "[]"))
	}
	add("hotpath", s.Hotpath)
	return all
}

func short(commit string) string { return commit[:min(len(commit), 12)] }

// joinSet joins those of the parts that are not empty.
func joinSet(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), separator)
}
