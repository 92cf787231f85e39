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
			"Pairs On input=mixed", "Loop against table", "fast over slow", "slow spends", "flips: fast is slower on input=tiny (0.50",
			"The fastest of each", "over plain", "the same code as tuned", "tuned runs the code of simd",
			"input=mixed is a little of everything", "size is the side of the board",
			"at size 1024, dense is absent and the speed-ups are over slow",
			"Example CPU (family 25, model 1; L1 32 KiB, L2 512 KiB, L3 32 MiB)",
			"In force: GOAMD64=v1, GOGC=100, GOMEMLIMIT=off, no build flags",
		}},
		{"thin", suite("Sum", "slow", "fast"), 1, []string{
			"paired rounds, 12 builds, answers checked; noise ±", ", spread ±", "reference",
			"dense is absent at size 1024: it needs 8 GiB", "slow is faster than fast up to size 16, and slower from size 64",
			"no winner: cannot rank", "won elsewhere by dense", "Worth to the whole program", "n^2.00",
			"Skipper was skipped", "look into fast", "slow/op",
		}},
		{"ordinary", ordinary(), 0, []string{
			"3 benchmarks timed with no other variant", "but paired rounds for Hash, 12 to 48 builds",
			"Not measured", "Dial and Query: skipped: no database", "Measured only in part", "Encode: left out by the budget",
		}},
		{"methods", methods(), 0, []string{
			"sharing one core, 12 builds (until settled)", "short turns, 15 builds (until time ran out)",
			"long turns (a benchmark waits), 20 builds (until the last look)",
			"short turns, but long turns (it waits) for", "12 to 15 builds (until settled, but until time ran out for",
		}},
		{"gate", gated(), 0, []string{
			"Gate at 5%, allocs/op=0%: FAILED", "3 regressed, 1 too uncertain to tell, 1 not judged, 7 within the limit",
			"+23.9%", "0 → 1", "from 0", "hung at head", "absent at base", "hits/s", "worse", "declared",
		}},
		{"many", revisions(90), 0, []string{
			"Of 90 benchmarks against 0123456789ab: 1 slower, 0 faster", "answers not checked", "Parse89", "chance may mark",
		}},
		{"shards", shards(), 0, []string{"shard 1/2", "shard 2/2", "model 1;", "model 17;", "Gate at 5%: passed"}},
		{"text", oddities(), 0, []string{
			"unpaired, 1 result, answers not checked; no control", "unbounded", "size-1024 is unclear: ",
			"#2 old.txt", "Other CPU", "3 benchmarks in example.com/demo", "Alone/a", "Orphan", "are not known",
		}},
		{"try", tried(), 0, []string{
			"Of 2 benchmarks with GOGC=400 against default: 0 slower, 1 faster, 1 the same",
			"In force: GOAMD64=v1, GOMEMLIMIT=off.", "For GOGC=400: GOGC=400, no build flags", "For pgo: GOGC=100, -pgo=default.pgo",
			"pgo: copy default.pgo", "the sides use different toolchains",
		}},
		{"cpu", processors(), 0, []string{"GOMAXPROCS=1,2,4", "input=mixed cpu=4", "input=mixed by processors", "input=mixed cpu=2", "gain over itself at cpu=1"}},
		{"base-run", editLoop(), 0, []string{"Of 4 benchmarks against 0123456789ab with uncommitted changes: 1 slower"}},
		{"history", history(), 0, []string{
			"History 2 benchmarks over 10 commits: 1 step", "6c0ffee is “Change 6”", "a step: slower than 5c0ffee",
			"Drift has no step, but is slower at 9c0ffee than at 0c0ffee", "Drift is worse in allocs/op at 9c0ffee than at 0c0ffee: 0 → 2",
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

func launched(name string, builds int, timings ...timing) record.Comparison {
	t := table("", builds, timings...)
	t.Method, t.Checked, t.Inputs = record.Launched, false, 0
	return comparison(name, t)
}

func ordinary() *record.Run {
	run := newRun(launched("Encode", 12, timing{"", 800}), launched("Decode", 48, timing{"", 2100}), launched("Hash", 24, timing{"", 30}))
	run.Comparisons[2].Tables[0].Method = record.Paired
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
		comparison("Sum", by(record.Shared, "", "a", 12, pair...), by(record.Turns, "", "b", 15, pair...), by(record.Solo, "a benchmark waits", "c", 20, pair...)),
		comparison("Read", by(record.Turns, "", "a", 12, alone), by(record.Turns, "", "b", 12, alone), by(record.Solo, "it waits", "c", 15, alone)))
}

// gated has a slowdown, a first allocation, a fall in a rate, a benchmark at the
// limit, one that hangs and one that is new.
func gated() *record.Run {
	run := revisions(4)
	run.Comparisons = append(run.Comparisons, launched("Near", 12, timing{"base", 100}, timing{"head", 105}))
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
		launched("Parse", 12, timing{"default", 1000}, timing{"GOGC=400", 840}, timing{"pgo", 930}),
		launched("Hash", 12, timing{"default", 50}, timing{"GOGC=400", 50}, timing{"pgo", 53}))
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
	run := newRun(launched("Decode", 12, stepping...), launched("Drift", 12, creeping...))
	measure(&run.Comparisons[1].Tables[0].Series[9], record.Allocs, 2)
	run.Origins[0].Settings = record.Settings{Kind: record.KindHistory, Sides: sides}
	return run
}

func bisected(finding record.Finding) *record.Run {
	const parent, commit = "0123456789abcdef", "feedfacefeedface"
	run := newRun(launched("Decode", 12, timing{record.Base, 100}, timing{record.Head, 300}))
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
