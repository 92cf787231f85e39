package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/cli"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/run"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/stats/bisect"
	"example.com/hotpath/bench/internal/toolchain"
	"example.com/hotpath/bench/internal/toolchain/gitrev"
)

var errOutOfTime = errors.New("the --budget ran out")

// A prober measures pairs of commits for a bisect, as the sides base and head.
type prober struct {
	*session
	commits []gitrev.Commit
	sides   map[int]*toolchain.Side // by place in commits
	log     io.Writer

	followed tableID
	scale    bisect.Scale
	ends     measurement
	settled  map[[2]int]measurement // by the pair's places
	probes   []record.Probe
}

// A measurement is a run of two commits, and what it says of the followed table.
type measurement struct {
	run      *record.Run
	profiles string // a folder of its own, as only one measurement is saved
	name     string // of the table in this run
	reading  bisect.Reading
}

// A tableID finds a table again in another run. A comparison's name will not do:
// it has a prefix only at commits where another package has a benchmark of that name.
type tableID struct {
	pkg, function, workload string
	procs                   int
}

func idOf(c *record.Comparison, t *record.Table) tableID {
	return tableID{c.Package, c.Name[strings.LastIndex(c.Name, ".")+1:], t.Workload, t.Procs}
}

func (id tableID) name() string { return record.TableName(id.function, id.workload, id.procs) }

// pattern returns a value of --run that selects the table within its package.
func (id tableID) pattern() string {
	var elements []string
	for element := range strings.SplitSeq(record.TableName(id.function, id.workload, 0), "/") {
		elements = append(elements, "^"+regexp.QuoteMeta(element)+"$")
	}
	return strings.Join(elements, "/")
}

func newProber(s *session, commits []gitrev.Commit, unit record.Unit) *prober {
	return &prober{
		session: s, commits: commits, scale: bisect.Scale{Unit: unit}, log: s.progress,
		sides: map[int]*toolchain.Side{}, settled: map[[2]int]measurement{},
	}
}

// measureEnds measures every selected benchmark at the two ends, and chooses the
// table to follow: the one whose slowdown has the highest lower bound.
func (p *prober) measureEnds(ctx context.Context) (bisect.Reading, error) {
	last := len(p.commits) - 1
	config := p.config
	config.NoProfile = true
	fmt.Fprintf(p.log, "Comparing the ends, %s and %s\n", p.commits[0].Short, p.commits[last].Short)
	var err error
	if p.ends, err = p.compare(ctx, 0, last, config); err != nil {
		return bisect.Reading{}, fmt.Errorf("comparing %s and %s: %w", p.commits[0].Short, p.commits[last].Short, err)
	}
	summary := stats.Analyze(p.ends.run)
	rank := map[stats.Verdict]int{stats.Slower: 3, stats.Unclear: 2, stats.Same: 1, stats.Faster: 1}
	for c, t := range tablesOf(summary) {
		scale := bisect.NewScale(t, p.scale.Unit)
		r, ok := scale.Read(t)
		if lead := p.ends.reading; ok && cmp.Or(cmp.Compare(rank[r.Verdict], rank[lead.Verdict]), cmp.Compare(r.Slowdown.Low, lead.Slowdown.Low)) > 0 {
			p.followed, p.scale, p.ends.reading, p.ends.name = idOf(c, t.Record), scale, r, nameOf(c, t)
		}
	}
	if p.ends.name == "" {
		p.ends.reading = bisect.Unchanged
		if len(summary.Run.Unaffected) > 0 && len(summary.Comparisons) == 0 {
			return p.ends.reading, nil
		}
		return bisect.Reading{}, p.nothingToFollow(summary)
	}
	p.note(0, last, p.ends.reading)
	// The other packages need no longer build.
	p.tree.Keep(p.followed.pkg)
	if !p.config.Verbose {
		p.progress = io.Discard // from here a line for each step says enough
	}
	return p.ends.reading, nil
}

func (p *prober) nothingToFollow(ends *stats.Summary) error {
	var units []string
	for _, t := range tablesOf(ends) {
		for _, f := range t.Rows[0].Units {
			if _, ok := (bisect.Scale{Unit: f.Unit}).Read(t); ok && !slices.Contains(units, string(f.Unit)) {
				units = append(units, string(f.Unit))
			}
		}
	}
	if len(units) > 0 {
		return fmt.Errorf("--unit: no benchmark reports %s at both ends; they report %s", p.scale.Unit, strings.Join(units, ", "))
	}
	text := "no benchmark could be measured at both ends"
	for _, w := range ends.Warnings {
		text += "\n  " + w.Message
	}
	return errors.New(text)
}

// measure is a bisect.Measurer for the followed table.
func (p *prober) measure(ctx context.Context, before, after, builds int) (bisect.Reading, error) {
	config := p.config
	config.Run = p.followed.pattern()
	if p.followed.procs > 0 {
		config.CPUs = []int{p.followed.procs}
	}
	if builds > 0 {
		config.Builds, config.NoProfile = builds, true
	} else {
		fmt.Fprintf(p.log, "Measuring %s against %s in full\n", p.commits[after].Short, p.commits[before].Short)
	}
	m, err := p.compare(ctx, before, after, config)
	switch {
	case isBuildError(err):
		return bisect.Reading{}, p.skip(before, after, "it does not build")
	case cli.Status(err) == cli.CheckFailed && m.run == nil:
		return bisect.Reading{}, p.skip(before, after, "the benchmark fails")
	case m.run == nil:
		return bisect.Reading{}, err
	}
	why := "the benchmark is absent"
	for c, t := range tablesOf(stats.Analyze(m.run)) {
		if t.Record.Workload != p.followed.workload || len(t.Rows) != 2 {
			continue
		}
		why = fmt.Sprint("the benchmark does not report ", p.scale.Unit)
		if r, ok := p.scale.Read(t); ok {
			m.reading, m.name = r, nameOf(c, t)
		}
	}
	switch {
	case m.name != "":
	case len(m.run.Unaffected) > 0:
		m.reading = bisect.Unchanged
	default:
		for _, u := range m.run.Unmeasured {
			if u.Cause == record.CauseOverBudget {
				return bisect.Reading{}, errOutOfTime
			}
			if u.Cause != record.CauseAbsent {
				why = fmt.Sprint("the benchmark ", u.Cause)
			}
		}
		return bisect.Reading{}, p.skip(before, after, why)
	}
	if builds == 0 {
		p.settled[[2]int{before, after}] = m
	}
	if before == 0 && after == len(p.commits)-1 {
		p.ends = m
	}
	p.note(before, after, m.reading)
	return m.reading, nil
}

// compare runs the engine on two commits.
func (p *prober) compare(ctx context.Context, before, after int, config run.Config) (m measurement, err error) {
	config.Unit = p.scale.Unit
	if config.Budget > 0 {
		// A third of what is left each time, so that the last steps get some too.
		config.Budget, config.Started = (config.Budget-time.Since(config.Started))/3, time.Now()
		if config.Budget <= 0 {
			return m, errOutOfTime
		}
	}
	// Every step needs the first commit. A closed side leaves its folder, and with it the build cache, to the next.
	for i, side := range p.sides {
		if i != 0 && i != before && i != after {
			side.Close()
			delete(p.sides, i)
		}
	}
	for _, i := range []int{before, after} {
		if p.sides[i] == nil {
			side, err := sideAt(ctx, p.tree, p.commits[i])
			if err != nil {
				return m, err
			}
			p.sides[i] = side
		}
		if p.followed.pkg != "" {
			p.sides[i].Keep(p.followed.pkg)
		}
	}
	base, head := p.sides[before], p.sides[after]
	base.Name, head.Name = record.Base, record.Head
	if m.profiles, err = os.MkdirTemp(config.Scratch, "profiles"); err != nil {
		return m, err
	}
	config.Profiles = m.profiles
	m.run, err = p.session.measure(ctx, []*toolchain.Side{base, head}, config)
	return m, err
}

// tablesOf yields the tables of a run, each with its comparison.
func tablesOf(s *stats.Summary) iter.Seq2[*record.Comparison, *stats.Table] {
	return func(yield func(*record.Comparison, *stats.Table) bool) {
		for _, c := range s.Comparisons {
			for i := range c.Tables {
				if !yield(c.Record, &c.Tables[i]) {
					return
				}
			}
		}
	}
}

func nameOf(c *record.Comparison, t *stats.Table) string {
	return record.TableName(c.Name, t.Record.Workload, t.Record.Procs)
}

func (p *prober) probe(before, after int) record.Probe {
	return record.Probe{Commit: p.commits[after].Hash, Subject: p.commits[after].Subject, Against: p.commits[before].Hash}
}

func (p *prober) note(before, after int, r bisect.Reading) {
	probe := p.probe(before, after)
	probe.Builds, probe.Ratio = r.Builds, r.Change.Value
	p.probes = append(p.probes, probe)
	if r.Builds == 0 {
		fmt.Fprintf(p.log, "  %s: %s runs the same code as at %s\n", p.commits[after].Short, p.followed.name(), p.commits[before].Short)
		return
	}
	fmt.Fprintf(p.log, "  %s: %s of %s %s against %s, in %d builds\n",
		p.commits[after].Short, p.quantity(), p.followed.name(), percent(r.Change.Value), p.commits[before].Short, r.Builds)
}

// quantity names what the search follows.
func (p *prober) quantity() string {
	if p.scale.Unit == record.Time {
		return "time"
	}
	return string(p.scale.Unit)
}

func (p *prober) skip(before, after int, why string) error {
	probe := p.probe(before, after)
	probe.Skipped = why
	p.probes = append(p.probes, probe)
	fmt.Fprintf(p.log, "  %s: skipped, as %s\n", p.commits[after].Short, why)
	return fmt.Errorf("%w (%s: %s)", bisect.ErrUnusable, p.commits[after].Short, why)
}
