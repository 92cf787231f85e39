package main

import (
	"context"
	"errors"
	"fmt"
	"io"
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
	ends     measurement
	settled  map[[2]int]measurement // by the pair's places
	probes   []record.Probe
}

// A measurement is a run of two commits, and what it says of the followed table.
type measurement struct {
	run      *record.Run
	profiles string // a folder of its own, as only one measurement is saved
	reading  bisect.Reading
}

// A tableID finds a table again in another run.
type tableID struct {
	comparison, workload string
	procs                int
}

func (id tableID) name() string { return record.TableName(id.comparison, id.workload, id.procs) }

// pattern returns a value of --run that selects the table.
func (id tableID) pattern() string {
	var elements []string
	for element := range strings.SplitSeq(record.TableName(id.comparison, id.workload, 0), "/") {
		elements = append(elements, "^"+regexp.QuoteMeta(element)+"$")
	}
	return strings.Join(elements, "/")
}

func newProber(s *session, commits []gitrev.Commit) *prober {
	return &prober{session: s, commits: commits, log: s.progress, sides: map[int]*toolchain.Side{}, settled: map[[2]int]measurement{}}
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
	ids, readings := readingsOf(p.ends.run)
	if len(ids) == 0 {
		text := "no benchmark could be measured at both ends"
		for _, w := range stats.Analyze(p.ends.run).Warnings {
			text += "\n  " + w.Message
		}
		return bisect.Reading{}, errors.New(text)
	}
	rank := map[stats.Verdict]int{stats.Slower: 2, stats.Unclear: 1}
	best := 0
	for i, r := range readings {
		if lead := readings[best]; rank[r.Verdict] > rank[lead.Verdict] || rank[r.Verdict] == rank[lead.Verdict] && r.Slowdown.Low > lead.Slowdown.Low {
			best = i
		}
	}
	p.followed, p.ends.reading = ids[best], readings[best]
	p.note(0, last, p.ends)
	if !p.config.Verbose {
		p.progress = io.Discard // from here a line for each step says enough
	}
	return p.ends.reading, nil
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
	ids, readings := readingsOf(m.run)
	at := slices.IndexFunc(ids, func(id tableID) bool { return id.workload == p.followed.workload })
	if at < 0 {
		why := "the benchmark is absent"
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
	m.reading = readings[at]
	if builds == 0 {
		p.settled[[2]int{before, after}] = m
	}
	if before == 0 && after == len(p.commits)-1 {
		p.ends = m
	}
	p.note(before, after, m)
	return m.reading, nil
}

// compare runs the engine on two commits.
func (p *prober) compare(ctx context.Context, before, after int, config run.Config) (m measurement, err error) {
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

// readingsOf returns what each table of a run says of head against base.
func readingsOf(measured *record.Run) (ids []tableID, readings []bisect.Reading) {
	for _, c := range stats.Analyze(measured).Comparisons {
		for _, t := range c.Tables {
			if len(t.Rows) == 2 {
				head := t.Rows[1]
				ids = append(ids, tableID{c.Record.Name, t.Record.Workload, t.Record.Procs})
				readings = append(readings, bisect.Reading{Slowdown: head.Speedup.Inverse(), Verdict: head.Verdict, Spread: head.Spread, Builds: t.Builds})
			}
		}
	}
	return ids, readings
}

func (p *prober) note(before, after int, m measurement) {
	r := m.reading
	p.probes = append(p.probes, record.Probe{Commit: p.commits[after].Hash, Against: p.commits[before].Hash, Builds: r.Builds, Ratio: r.Slowdown.Value})
	fmt.Fprintf(p.log, "  %s: %s %+.1f%% against %s, in %d builds\n",
		p.commits[after].Short, p.followed.name(), 100*(r.Slowdown.Value-1), p.commits[before].Short, r.Builds)
}

func (p *prober) skip(before, after int, why string) error {
	p.probes = append(p.probes, record.Probe{Commit: p.commits[after].Hash, Against: p.commits[before].Hash, Skipped: why})
	fmt.Fprintf(p.log, "  %s: passed over, as %s\n", p.commits[after].Short, why)
	return fmt.Errorf("%w (%s: %s)", bisect.ErrUnusable, p.commits[after].Short, why)
}
