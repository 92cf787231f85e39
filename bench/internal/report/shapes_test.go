package report_test

import (
	"fmt"
	"slices"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

// A shape is one kind of report, with what its reader must be told in every format.
type shape struct {
	name     string
	run      *record.Run
	profiles int64 // tenths of the samples in each; zero for no profiles
	want     []string
}

func shapes() []shape {
	return []shape{
		{"suite", showcase(), 300, []string{
			"One approach against another On input=mixed", "Loop against table", "× faster than slow", "slow spends", "× slower on input=tiny",
			"The fastest of each", "allocates 64 B → 0 B", "as fast as the straightforward variant, plain", "tuned just calls simd on this workload", "tuned runs the code of simd",
			"input=mixed is a little of everything", "size is the side of the board",
			"at size 1024, dense is absent and the speed-ups are over slow",
			"Example CPU (family 25, model 1; L1 32 KiB, L2 512 KiB, L3 32 MiB)",
			"Settings: GOAMD64=v1, GOGC=100, GOMEMLIMIT=off, no build flags",
		}},
		{"pairs", suitePairs(), 0, []string{"The edge graph is 3.", "× faster than the doubled grid", "Copying is 2.0"}},
		{"thin", suite("Sum", "slow", "fast"), 1, []string{
			"reference", "size 1024: dense is absent: it needs 8 GiB", "slow is faster than fast up to size 16, and slower from size 64",
			"tied", "cannot rank", "on other inputs or sizes the fastest is dense", "Effect on the whole program", "n^2.00",
			"Skipper was skipped", "look into fast", "slow/op",
		}},
		{"ordinary", ordinary(), 0, []string{
			"3 benchmarks timed with no other variant",
			"Not measured", "Dial and Query: skipped: no database", "Measured only in part", "Encode: left out by the budget",
		}},
		{"methods", methods(), 0, []string{"fast wins"}},
		{"gate", gated(), 0, []string{
			"Gate at 5%, allocs/op=0%: FAILED", "3 regressed, 1 uncertain, 1 not judged, 2 within the limit",
			"Head is feedfacefeed, and base is 0123456789ab", "+23.9%", "from 0", "hung at head", "Added: absent at base", "hits/s (higher is better)",
		}},
		{"pull-request", pullRequest(), 300, []string{
			"1 regressed, 1 uncertain, 4 within the limit, 180 unaffected", "lib/demo.go:6", "edited", "total += n % 7", "Better", "Geometric mean: +",
			"An unaffected benchmark is not timed", "The change edits 1 function that no benchmark runs", "demo.rare", "lib/rare.go:9",
			"The gate fails either way", "hotpath bench ./... --base=main --fail-above=5% '--run=^(Noisy)$' --budget=",
		}},
		{"unaffected", unaffected(), 0, []string{"Gate at 5%: passed", "200 unaffected", "its test binary is the same"}},
		{"memory", memory(), 0, []string{
			"slower, less memory", "peak-heap (garbage included) 127 MiB → 3.4 MiB (-97.3%, better)", "retained-B/op", "64 B", "from 0", "faster, more CPU",
		}},
		{"many", revisions(90), 0, []string{"Of 90 benchmarks: 1 slower, 0 faster", "chance may mark"}},
		{"shards", shards(), 0, []string{"shard 1/2", "shard 2/2", "model 1;", "model 17;", "Gate at 5%: passed"}},
		{"text", oddities(), 0, []string{
			"Unpaired samples. The verdicts are in doubt", "answers not checked", "test that the variants agree", "unknown",
			"#2 old.txt", "Other CPU", "3 benchmarks in example.com/demo", "Alone/a", "Orphan", "are not known",
		}},
		{"try", tried(), 0, []string{
			"Of 2 benchmarks with GOGC=400 against default: 0 slower, 1 faster, 1 the same",
			"faster, more memory", "peak-heap (garbage included) 4 MiB → 19.2 MiB (+380%, worse)", "peak-heap (garbage included) 1 MiB",
			"Settings: GOAMD64=v1, GOMEMLIMIT=off.", "For GOGC=400: no build flags", "For pgo: GOGC=100, -pgo=default.pgo",
			"pgo: copy default.pgo", "the sides use different toolchains",
		}},
		{"cpu", processors(), 0, []string{"GOMAXPROCS=1,2,4", "input=mixed cpu=4", "input=mixed by processors", "input=mixed cpu=2", "faster it is than at cpu=1"}},
		{"base-run", editLoop(), 0, []string{"base is 0123456789ab with uncommitted changes", "Of 4 benchmarks: 1 slower"}},
		{"history", history(), 0, []string{
			"History 2 benchmarks over 10 commits: 2 steps", "5c0ffee..6c0ffee", "6c0ffee is “Change 6”", "8c0ffee..9c0ffee", "allocs/op",
			"Drift changes gradually from 0c0ffee to 9c0ffee: time", "against the one before", "against the first", "Change 3",
		}},
		{"bisect", bisected(record.Found), 300, []string{
			"First slow commit: feedfacefeed", "Check each byte", "slower than 0123456789ab", "99% confidence", "A later commit",
			"The lines whose cost grew", "demo.go:6", "total += n % 7", "32 commits after",
		}},
		{"bisect-gradual", bisected(record.Gradual), 0, []string{"No commit is named", "The slowdown is gradual"}},
		{"empty", newRun(), 0, []string{"Nothing was measured"}},
	}
}

// save writes the shape's report, and returns its folders.
func (s shape) save(t *testing.T, dir string) record.Folders {
	at := record.At(dir, s.name)
	if s.profiles > 0 {
		withProfiles(t, s.run, at, s.profiles)
	}
	write(t, s.run, at)
	return at
}

func side(name string, flags ...string) record.Side {
	return record.Side{Name: name, Go: "go1.26.0", Flags: flags, Env: map[string]string{"GOGC": "100", "GOMEMLIMIT": "off", "GOAMD64": "v1"}}
}

// measure gives every build of a series one figure in a unit.
func measure(s *record.Series, unit record.Unit, value float64) {
	for _, build := range s.Builds {
		build.Values[unit] = value
	}
}

func withProcessor(o *record.Origin, model int) {
	m := &o.Machine
	m.Family, m.Model, m.L1, m.L2, m.L3 = 25, model, 32<<10, 512<<10, 32<<20
}

// showcase adds to the suite a pair that flips, two names for one code, and a
// sweep whose first variant declines.
func showcase() *record.Run {
	run := suite("Sum", "slow", "fast")
	sum := &run.Comparisons[0]
	sum.Pairs = []record.Pair{{Title: "Loop against table", Before: "slow", After: "fast"}}
	sum.Tables = append(sum.Tables, table("input=tiny", 12, timing{"slow", 10}, timing{"fast", 20}))
	sum.Tables[0].About = "input=mixed is a little of everything"

	turn := &run.Comparisons[2]
	for i := range turn.Tables {
		t := &turn.Tables[i]
		t.About = "size is the side of the board"
		if last := len(t.Series) - 1; t.Series[last].Impl == "dense" {
			t.Series = append(t.Series[last:], t.Series[:last]...)
			t.Control = nil
		}
	}
	turn.Variants = append(turn.Variants[3:], turn.Variants[:3]...)

	solve := comparison("Solve", table("input=mixed", 12, timing{"slow", 16000}, timing{"plain", 1000}, timing{"simd", 100}, timing{"tuned", 100}))
	solve.Tables[0].Series[3].SameAs = "simd"
	run.Comparisons = append(run.Comparisons[:3], solve)
	run.Origins[0].Settings.Sides = []record.Side{side(record.Head)}
	withProcessor(&run.Origins[0], 1)
	return run
}

func benchmark(name string, builds int, timings ...timing) record.Comparison {
	t := table("", builds, timings...)
	t.Method, t.Checked, t.Inputs = record.Turns, false, 0
	return comparison(name, t)
}

func ordinary() *record.Run {
	run := newRun(benchmark("Encode", 12, timing{"", 800}), benchmark("Decode", 48, timing{"", 2100}), benchmark("Hash", 24, timing{"", 30}))
	run.Comparisons[2].Tables[0].Method = record.Solo
	run.Unmeasured = []record.Unmeasured{
		{Comparison: "Dial", Cause: record.CauseSkipped, Detail: "no database"},
		{Comparison: "Query", Cause: record.CauseSkipped, Detail: "no database"},
		{Comparison: "Encode", Cause: record.CauseOverBudget},
	}
	return run
}

// methods has the engine's ways to measure a table, and each way for one to end.
func methods() *record.Run {
	looks := []record.Look{{Builds: 12, Risk: 0.5}, {Builds: 20, Risk: 0.5}}
	by := func(method record.Method, why, workload string, builds int, timings ...timing) record.Table {
		t := table(workload, builds, timings...)
		t.Method, t.Why, t.Rule = method, why, &record.Rule{Looks: looks, Settled: builds == 12}
		return t
	}
	pair, alone := []timing{{"slow", 200}, {"fast", 100}}, timing{"", 100}
	return newRun(
		comparison("Sum", by(record.Launched, "", "a", 12, pair...), by(record.Turns, "", "b", 15, pair...), by(record.Solo, "it waits", "c", 20, pair...)),
		comparison("Read", by(record.Turns, "", "a", 12, alone), by(record.Turns, "", "b", 12, alone), by(record.Solo, "it waits", "c", 15, alone)))
}

// gated has a slowdown, a first allocation, a fall in a rate, a benchmark at the
// limit, one that hangs and one that is new.
func gated() *record.Run {
	run := revisions(4)
	run.Comparisons = append(run.Comparisons, benchmark("Near", 12, timing{"base", 100}, timing{"head", 105}))
	measure(&run.Comparisons[0].Tables[0].Series[1], record.Allocs, 1)
	rate := &run.Comparisons[1].Tables[0]
	rate.Better = map[record.Unit]record.Direction{"hits/s": record.Higher}
	measure(&rate.Series[0], "hits/s", 900)
	measure(&rate.Series[1], "hits/s", 600)
	run.Unmeasured = []record.Unmeasured{
		{Comparison: "Spin", Side: record.Head, Cause: record.CauseHung},
		{Comparison: "Added", Side: record.Base, Cause: record.CauseAbsent},
	}
	run.Gate = &record.Gate{Limits: record.Limits{{Unit: record.Time, Percent: 5}, {Unit: record.Allocs}}}
	return run
}

// pullRequest has a regression with profiles, a gain, a benchmark too noisy to
// judge, and many that the change cannot affect.
func pullRequest() *record.Run {
	run, far := revisions(3), unaffected()
	slow, noisy := benchmark("Decode", 12, timing{record.Base, 100}, timing{record.Head, 300}), benchmark("Noisy", 2, timing{record.Base, 100}, timing{record.Head, 101})
	slices.Reverse(slow.Variants) // withProfiles makes the first variant the slow one
	measure(&slow.Tables[0].Series[0], record.Allocs, 1.0005)
	measure(&slow.Tables[0].Series[1], record.Allocs, 2.0001)
	run.Comparisons = slices.Concat([]record.Comparison{slow, noisy, benchmark("Encode", 12, timing{record.Base, 100}, timing{record.Head, 80})}, run.Comparisons)
	run.Gate, run.Unaffected = far.Gate, far.Unaffected[:180]
	run.Uncovered = []record.Uncovered{{Function: "demo.rare", File: "lib/rare.go", Line: 9}}
	run.Modules, run.Changed = map[string]string{"demo": "lib"}, record.Changed{"lib/demo.go": {{First: 5, Last: 6}}}
	run.Origins[0].Settings.Flags = []string{"./...", "--base=main", "--budget=30s", "--fail-above=5%"}
	return run
}

func unaffected() *record.Run {
	run := revisions(0)
	for i := range 200 {
		run.Unaffected = append(run.Unaffected, record.Unaffected{Comparison: fmt.Sprint("Far", i), Why: "its test binary is the same"})
	}
	run.Gate = &record.Gate{Limits: record.Limits{{Unit: record.Time, Percent: 5}}, Strict: true}
	return run
}

const mib = 1 << 20

// resources gives each series of a benchmark its figure in a unit.
func resources(c *record.Comparison, unit record.Unit, values ...float64) {
	for i, value := range values {
		measure(&c.Tables[0].Series[i], unit, value)
	}
}

// memory has a stream that trades time for heap, a leak, work spread over threads,
// and a slowdown whose CPU time and heap say nothing more.
func memory() *record.Run {
	run := revisions(0)
	for _, b := range []struct {
		name                       string
		ns, heap, after, leak, cpu float64
	}{
		{"Stream", 110, 127 * mib, 3.4 * mib, 0, 110}, {"Leak", 100, mib, mib, 64, 100},
		{"Spread", 60, mib, mib, 0, 120}, {"Plain", 150, 3.2 * mib, 3.9 * mib, 0, 150},
	} {
		c := benchmark(b.name, 12, timing{record.Base, 100}, timing{record.Head, b.ns})
		resources(&c, record.PeakHeap, b.heap, b.after)
		resources(&c, record.Retained, 0, b.leak)
		resources(&c, record.CPUTime, 100, b.cpu)
		run.Comparisons = append(run.Comparisons, c)
	}
	return run
}

// suitePairs has the pairs of the built-in suite, of which one is reversed.
func suitePairs() *record.Run {
	run := newRun()
	for _, p := range []struct {
		name, before, after string
		ns                  float64
	}{{"MarbleVisited", "nested4d", "bitset", 10}, {"MazeStep", "heap", "direct", 500}, {"MazeRotate", "copy", "inplace", 2040}, {"OutlineSolve", "baseline", "plain", 263}} {
		c := comparison(p.name, table("input=mixed", 12, timing{p.before, 1000}, timing{p.after, p.ns}))
		c.Pairs = []record.Pair{{Before: p.before, After: p.after}}
		run.Comparisons = append(run.Comparisons, c)
	}
	return run
}

func shards() *record.Run {
	run := revisions(3)
	run.Origins = append(run.Origins, run.Origins[0])
	for i, model := range []int{1, 17} {
		run.Origins[i].Settings.Shard = fmt.Sprint(i+1, "/2")
		run.Origins[i].Settings.Sides = []record.Side{side(record.Base), side(record.Head)}
		withProcessor(&run.Origins[i], model)
	}
	run.Comparisons[2].Origin = 1
	run.Gate = &record.Gate{Limits: record.Limits{{Unit: record.Time, Percent: 5}}}
	return run
}

func tried() *record.Run {
	run := newRun(
		benchmark("Parse", 12, timing{"default", 1000}, timing{"GOGC=400", 840}, timing{"pgo", 930}),
		benchmark("Hash", 12, timing{"default", 50}, timing{"GOGC=400", 50}, timing{"pgo", 53}))
	resources(&run.Comparisons[0], record.PeakHeap, 4*mib, 19.2*mib, 4*mib)
	resources(&run.Comparisons[1], record.PeakHeap, mib, mib, mib)
	sides := []record.Side{side("default"), side("GOGC=400"), side("pgo", "-pgo=default.pgo")}
	sides[1].Env["GOGC"], sides[2].Note = "400", "copy default.pgo into the main package's folder."
	run.Warnings = []record.Warning{{Kind: record.SidesDiffer, Message: "the sides use different toolchains"}}
	run.Origins[0].Settings = record.Settings{Kind: record.KindTry, Sides: sides}
	return run
}

func processors() *record.Run {
	var tables []record.Table
	for _, procs := range []int{1, 2, 4} {
		t := table("input=mixed", 12, timing{"mutex", 100 * float64(procs)}, timing{"sharded", 120 / float64(procs)})
		t.Procs = procs
		tables = append(tables, t)
	}
	return newRun(comparison("Count", tables...))
}

func editLoop() *record.Run {
	run := revisions(4)
	base := side(record.Base)
	base.Commit, base.Dirty = run.Origins[0].Settings.BaseCommit, true
	run.Origins[0].Settings.Kind, run.Origins[0].Settings.Sides = record.KindBase, []record.Side{base, side(record.Head)}
	return run
}

// history has one benchmark with a step, and one that creeps.
func history() *record.Run {
	var sides []record.Side
	var stepping, creeping []timing
	for i := range 10 {
		commit := side(fmt.Sprint(i, "c0ffee"))
		commit.Commit, commit.Subject = commit.Name+"0123456789", fmt.Sprint("Change ", i)
		sides = append(sides, commit)
		stepping = append(stepping, timing{commit.Name, 1000 + 100*float64(i/6)})
		creeping = append(creeping, timing{commit.Name, 1000 + 4*float64(i)})
	}
	run := newRun(benchmark("Decode", 12, stepping...), benchmark("Drift", 12, creeping...))
	measure(&run.Comparisons[1].Tables[0].Series[9], record.Allocs, 2)
	run.Origins[0].Settings = record.Settings{Kind: record.KindHistory, Sides: sides}
	return run
}

func bisected(finding record.Finding) *record.Run {
	const parent, commit = "0123456789abcdef", "feedfacefeedface"
	run := newRun(benchmark("Decode", 12, timing{record.Base, 100}, timing{record.Head, 300}))
	// withProfiles makes the first variant the slow one.
	slices.Reverse(run.Comparisons[0].Variants)
	sides := []record.Side{side(record.Base), side(record.Head)}
	sides[0].Commit, sides[1].Commit = parent, commit
	run.Origins[0].Settings = record.Settings{Kind: record.KindBisect, Sides: sides}
	run.Bisect = &record.Bisect{
		Finding: finding, Good: "aaaaaaaaaaaaaaaa", Bad: "bbbbbbbbbbbbbbbb", Commits: 32, Benchmark: "Decode", Note: "The slowdown is gradual.",
		Probes: []record.Probe{{Commit: commit, Against: parent, Builds: 12, Ratio: 3}, {Commit: "cccccccccccccccc", Against: parent, Skipped: "it does not build"}},
	}
	if b := run.Bisect; finding == record.Found {
		b.Commit, b.Parent, b.Subject, b.Confidence, b.Note = commit, parent, "Check each byte", 0.99, "A later commit, ddddddd, slows it further."
	}
	return run
}
