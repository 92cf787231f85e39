package results

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/figure"
)

// An aspect is something about a run that moves its figures. Its text is empty
// where the run does not say, as text and older runs may not.
type aspect struct {
	name string
	of   func(record.Origin) string
}

var aspects = []aspect{
	{"processor", func(o record.Origin) string { return o.Machine.CPU }},
	// Virtual machines give processors of several generations one name.
	{"processor model", func(o record.Origin) string {
		return said(o.Machine.Family+o.Machine.Model > 0, fmt.Sprintf("family %d model %d", o.Machine.Family, o.Machine.Model))
	}},
	{"caches", func(o record.Origin) string {
		size := func(bytes int) string { return figure.Bytes(float64(bytes)) }
		return said(o.Machine.L1 > 0, size(o.Machine.L1)+" + "+size(o.Machine.L2)+" + "+size(o.Machine.L3))
	}},
	{"system", func(o record.Origin) string { return said(o.Machine.OS != "", o.Machine.OS+"/"+o.Machine.Arch) }},
	{"Go version", func(o record.Origin) string { return o.Machine.Go }},
	{"GOMAXPROCS", func(o record.Origin) string { return said(o.Machine.GOMAXPROCS > 0, fmt.Sprint(o.Machine.GOMAXPROCS)) }},
	{"seed", func(o record.Origin) string { return said(o.Settings.Hotpath != "", fmt.Sprint(o.Settings.Seed)) }},
	{"environment", func(o record.Origin) string {
		var variables []string
		for _, name := range slices.Sorted(maps.Keys(o.Settings.Env)) {
			variables = append(variables, name+"="+o.Settings.Env[name])
		}
		return said(o.Settings.Hotpath != "", listed(variables))
	}},
	{"flags", func(o record.Origin) string {
		return said(o.Settings.Hotpath != "", listed(costFlags(o.Settings.Flags)))
	}},
}

func said(known bool, text string) string {
	if !known {
		return ""
	}
	return text
}

func listed(words []string) string {
	if len(words) == 0 {
		return "none"
	}
	return strings.Join(words, " ")
}

// costFlags returns those of a command line that change what a benchmark
// costs, as against which benchmarks are run and for how long.
func costFlags(typed []string) (flags []string) {
	for i, flag := range typed {
		switch name, _, _ := strings.Cut(flag, "="); name {
		case "--":
			return append(flags, typed[i:]...)
		case "--tags", "--funcalign", "--max-memory", "--input", "--try", "--cpu":
			flags = append(flags, flag)
		}
	}
	return flags
}

// checkAlike warns where the parts were not measured alike, since their figures
// now stand side by side. Within a part, that has been done.
func checkAlike(merged *record.Run, parts []part) {
	for _, a := range aspects {
		var values, examples []string
		for _, p := range parts {
			origin := p.run.Origins[0]
			if value := a.of(origin); value != "" && !slices.Contains(values, value) {
				values, examples = append(values, value), append(examples, value+" in "+strings.TrimSpace(origin.Name+" "+origin.Settings.Shard))
			}
		}
		if len(values) > 1 {
			warn(merged, record.RunsDiffer, fmt.Sprintf("The merged runs differ in their %s: %s.", a.name, strings.Join(examples, "; ")),
				"Each table's verdicts stand, as it is from one run. Do not compare figures across tables.")
		}
	}
}

const missingShardsAdvice = "Give `hotpath report` every shard."

// checkShards warns if the shards do not add up to one run.
func checkShards(run *record.Run) {
	seen := map[int][]int{} // indexes by count
	var first *record.Settings
	for _, origin := range run.Origins {
		s := origin.Settings
		index, count := s.ShardOf()
		if count == 1 {
			continue
		}
		if first == nil {
			first = &s
		}
		if !slices.Equal(commitsOf(s), commitsOf(*first)) {
			warn(run, record.Incomplete, "The shards measured different commits.", "Run every shard from the same checkout.")
		}
		if slices.Contains(seen[count], index) {
			warn(run, record.Incomplete, fmt.Sprintf("Shard %s is there more than once.", s.Shard), "Give `hotpath report` each shard once.")
		}
		seen[count] = append(seen[count], index)
	}
	for _, origin := range run.Origins {
		_, count := origin.Settings.ShardOf()
		if missing := missingShards(seen[count], count); count > 1 && missing != "" {
			warn(run, record.Incomplete, fmt.Sprintf("Shards are missing, and their benchmarks with them: %s.", missing), missingShardsAdvice)
		}
	}
}

// commitsOf includes those of a history, which depend on where its range ends.
func commitsOf(s record.Settings) []string {
	commits := []string{s.Commit, s.BaseCommit}
	for _, side := range s.Sides {
		commits = append(commits, side.Commit)
	}
	return commits
}

func missingShards(seen []int, count int) string {
	const mostListed = 20
	var missing []string
	for index := 1; index <= count; index++ {
		if len(missing) == mostListed {
			missing = append(missing, "…")
			break
		}
		if !slices.Contains(seen, index) {
			missing = append(missing, fmt.Sprint(index, "/", count))
		}
	}
	return strings.Join(missing, ", ")
}
