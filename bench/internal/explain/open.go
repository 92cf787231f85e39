package explain

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/record"
)

// A Catalog is what a saved run has measured and profiled, by name.
type Catalog struct {
	folders record.Folders
	entries []entry
}

// An entry is one variant on one workload.
type entry struct {
	comparison     *record.Comparison
	workload, impl string
	procs          int
	profiled       bool
}

// name is what is typed to find the entry's workload.
func (e entry) name() string { return record.TableName(e.comparison.Name, e.workload, 0) }

func (e entry) title() string { return record.TableName(e.comparison.Name, e.workload, e.procs) }

// command returns the words that show the entry's profile.
func (e entry) command() []string {
	words := []string{"hotpath", "profile", e.name()}
	if e.impl != "" {
		words = append(words, e.impl)
	}
	if e.procs > 0 {
		words = append(words, "--cpu", strconv.Itoa(e.procs))
	}
	return words
}

// Open reads the catalog of a saved run. If procs is not zero, it holds only what ran
// at that GOMAXPROCS.
func Open(run record.Folders, procs int) (*Catalog, error) {
	saved, err := record.Load(run.Results)
	if err != nil {
		return nil, err
	}
	catalog := &Catalog{folders: run}
	for i := range saved.Comparisons {
		c := &saved.Comparisons[i]
		for _, p := range c.Profiles {
			catalog.entries = append(catalog.entries, profiledEntry(c, p))
		}
		profiled := catalog.entries[len(catalog.entries)-len(c.Profiles):]
		for _, t := range c.Tables {
			for _, s := range t.Series {
				if !slices.Contains(profiled, entry{c, t.Workload, s.Impl, t.Procs, true}) {
					catalog.entries = append(catalog.entries, entry{c, t.Workload, s.Impl, t.Procs, false})
				}
			}
		}
	}
	if procs != 0 {
		if catalog.entries = where(catalog.entries, func(e entry) bool { return max(1, e.procs) == procs }); len(catalog.entries) == 0 {
			return nil, fmt.Errorf("%s has nothing that ran at --cpu %d", run.Results, procs)
		}
	}
	return catalog, nil
}

func profiledEntry(c *record.Comparison, p record.Profile) entry {
	if t := tableOf(c, p); t != nil {
		p.Procs = t.Procs
	}
	return entry{c, p.Workload, p.Impl, p.Procs, true}
}

func where(entries []entry, keep func(entry) bool) []entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return !keep(e) })
}

// preferring returns the entries that are preferred, or all if none is.
func preferring(entries []entry, preferred func(entry) bool) []entry {
	if some := where(entries, preferred); len(some) > 0 {
		return some
	}
	return entries
}

func isProfiled(e entry) bool { return e.profiled }

// distinct returns a text of each profiled entry, without repeats.
func distinct(entries []entry, text func(entry) string) (all []string) {
	for _, e := range where(entries, isProfiled) {
		if !slices.Contains(all, text(e)) {
			all = append(all, text(e))
		}
	}
	return all
}

func implOf(e entry) string { return e.impl }

// Names returns the names of what was profiled, as in "Sum/size=64".
func (c *Catalog) Names() []string { return distinct(c.entries, entry.name) }

// Impls returns the profiled variants of what a name leads to.
func (c *Catalog) Impls(name string) []string { return distinct(c.matching(name), implOf) }

// List returns a line for each title, with its variants.
func (c *Catalog) List() (string, error) {
	titles := distinct(c.entries, entry.title)
	if len(titles) == 0 {
		return "", fmt.Errorf("%s has %w: `hotpath bench` takes them, unless it is given --no-profile", c.folders.Results, ErrNoProfiles)
	}
	width := len(slices.MaxFunc(titles, func(a, b string) int { return len(a) - len(b) }))
	var list strings.Builder
	for _, title := range titles {
		line := fmt.Sprintf("%-*s  %s", width, title, strings.Join(distinct(where(c.entries, func(e entry) bool { return e.title() == title }), implOf), " "))
		list.WriteString(strings.TrimRight(fit(line, len(line)), " ") + "\n")
	}
	return list.String(), nil
}

// segments splits a name as `go test` prints it, in which a variant may stand anywhere.
func segments(names ...string) (all []string) {
	for segment := range strings.SplitSeq(strings.Join(names, "/"), "/") {
		all = append(all, strings.TrimPrefix(segment, "impl="))
	}
	return all
}

// matching returns the entries that have every segment of a name, or only those
// that it names outright if there are any.
func (c *Catalog) matching(name string) []entry {
	matches := where(c.entries, func(e entry) bool {
		have := segments(e.comparison.Name, "Benchmark"+e.comparison.Name, e.workload, e.impl)
		return !slices.ContainsFunc(segments(name), func(s string) bool { return !slices.Contains(have, s) })
	})
	matches = preferring(matches, func(e entry) bool { return e.name() == name })
	return preferring(matches, func(e entry) bool { return e.comparison.Name == name })
}

// Find loads the profile that up to two names lead to: of a comparison, of one
// of its workloads, of a variant, or of several of these with slashes between.
// A second name is a variant's. The error says what to type instead.
func (c *Catalog) Find(names ...string) (*Comparison, *Variant, error) {
	if len(c.entries) == 0 {
		return nil, nil, fmt.Errorf("%s has %w", c.folders.Results, ErrNoProfiles)
	}
	if len(names) > 2 {
		return nil, nil, errors.New("name a comparison and one of its variants, as in: hotpath profile MazeSolve tuned")
	}
	matches := c.entries
	if len(names) > 0 {
		if matches = c.matching(names[0]); len(matches) == 0 {
			return nil, nil, c.unknown(names[0])
		}
	}
	if len(names) > 1 {
		named := where(matches, func(e entry) bool { return e.impl == names[1] })
		if impls := c.Impls(names[0]); len(named) == 0 && len(impls) > 0 {
			return nil, nil, unknownImpl(matches[0].title(), names[1], impls)
		}
		matches = preferring(matches, func(e entry) bool { return e.impl == names[1] })
	}
	matches = preferring(matches, isProfiled)
	first := matches[0]
	if !first.profiled {
		return nil, nil, errors.New(first.title() + " has no profiles in this run; to take them: " + first.benchCommand())
	}
	// A comparison's first table stands for it, and between revisions the newer code does.
	matches = where(matches, func(e entry) bool { return e.comparison != first.comparison || e.title() == first.title() })
	matches = preferring(matches, func(e entry) bool { return e.impl == record.Head })
	if len(matches) > 1 {
		choices := make([]string, len(matches))
		for i, e := range matches {
			choices[i] = commandLine(e.command()...)
		}
		return nil, nil, fmt.Errorf("name a comparison and one of its variants:\n  %s", strings.Join(choices, "\n  "))
	}
	return c.load(matches[0])
}

func (c *Catalog) load(e entry) (*Comparison, *Variant, error) {
	only := *e.comparison
	only.Profiles = slices.DeleteFunc(slices.Clone(only.Profiles), func(p record.Profile) bool { return profiledEntry(e.comparison, p).title() != e.title() })
	loaded, err := Load(c.folders.Profiles, &only)
	if err != nil {
		return nil, nil, err
	}
	return loaded, loaded.Variant(e.impl), nil
}

// builtInSuite is what hotpath bench runs by default. Outside its checkout, Go cannot find it by name.
const builtInSuite = stack.LibraryPackage + "/suite"

// benchCommand returns the command that measures and profiles this entry's table alone.
func (e entry) benchCommand() string {
	function := e.comparison.Name[strings.LastIndexByte(e.comparison.Name, '.')+1:] // it may be qualified by its package
	levels := []string{"^" + regexp.QuoteMeta(function) + "$"}
	for level := range strings.FieldsFuncSeq(e.workload, func(r rune) bool { return r == '/' }) {
		levels = append(levels, "^"+regexp.QuoteMeta(level)+"$")
	}
	words := []string{"hotpath", "bench", e.comparison.Package, "--run", strings.Join(levels, "/")}
	if e.procs > 0 {
		words = append(words, "--cpu", strconv.Itoa(e.procs))
	}
	return commandLine(slices.DeleteFunc(words, func(word string) bool { return word == "" || word == builtInSuite })...)
}

func (c *Catalog) unknown(name string) error {
	var known []string
	for _, e := range preferring(c.entries, isProfiled) {
		known = append(known, e.comparison.Name, e.impl)
	}
	for _, e := range c.entries {
		known = append(known, e.name())
	}
	return fmt.Errorf("%s has no comparison %q; choose from: %s", c.folders.Results, name, strings.Join(nearest(name, known), ", "))
}

func unknownImpl(title, impl string, impls []string) error {
	return fmt.Errorf("%s has no profile of %q; choose from: %s", title, impl, strings.Join(nearest(impl, impls), ", "))
}

// Choose is like Variant, but its error for an unknown name lists the nearest.
func (c *Comparison) Choose(impl string) (*Variant, error) {
	if v := c.Variant(impl); v != nil {
		return v, nil
	}
	var impls []string
	for _, v := range c.Variants {
		impls = append(impls, v.Impl)
	}
	return nil, unknownImpl(c.title(), impl, impls)
}

// nearest returns the few choices that are most like what was typed. If none is
// like it, they keep their order.
func nearest(typed string, choices []string) (ranked []string) {
	const most = 8
	distances := map[string]int{}
	for _, choice := range choices {
		if _, seen := distances[choice]; seen || choice == "" {
			continue
		}
		ranked, distances[choice] = append(ranked, choice), editDistance(strings.ToLower(typed), strings.ToLower(choice))
		if strings.Contains(strings.ToLower(choice), strings.ToLower(typed)) {
			distances[choice] = min(distances[choice], 1)
		}
	}
	if alike := slices.DeleteFunc(slices.Clone(ranked), func(choice string) bool { return distances[choice] > 1+len(typed)/4 }); len(alike) > 0 {
		slices.SortStableFunc(alike, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
		ranked = alike
	}
	if len(ranked) > most {
		return append(ranked[:most], "… (`hotpath profile` lists all)")
	}
	return ranked
}

// editDistance is Levenshtein's, by bytes.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

func (c *Comparison) title() string { return record.TableName(c.Name, c.Workload, c.Procs) }
