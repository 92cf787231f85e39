package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/cli"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/stats/bisect"
)

// bisectFlags are the flags of `hotpath bisect`.
type bisectFlags struct {
	sessionFlags
	good, bad string
	unit      string
}

func newBisectCommand() *cobra.Command {
	var f bisectFlags
	cmd := &cobra.Command{
		Use:   "bisect [PACKAGE...] --good REF [-- TEST FLAGS]",
		Short: "Find the commit that made a benchmark slower, or made it use more memory",
		Long: `Bisect confirms that a benchmark is slower at one commit than at an earlier one,
finds the first slow commit between them, and saves a run of that commit against
its parent. It measures copies, and leaves the repository as it is.

Where several benchmarks are slower, it follows the one that most surely is. The
exit status is 0 if it names a commit, and 1 if it finds none.`,
		Example: `  hotpath bisect . --good v1.2 --run Decode
  hotpath bisect ./... --good main --bad topic
  hotpath bisect . --good v1.2 --unit allocs/op`,
		RunE: f.run,
	}
	cmd.Flags().StringVar(&f.good, "good", "", "the benchmark was still fast at the git revision `REF`")
	cmd.Flags().StringVar(&f.bad, "bad", "HEAD", "the benchmark is slow at the git revision `REF`")
	cmd.Flags().StringVar(&f.unit, "unit", string(record.Time), "look for a change in `UNIT`: B/op, allocs/op, peak-heap, retained-B/op, cpu-ns/op or a custom metric")
	f.add(cmd)
	return cmd
}

func (f *bisectFlags) run(cmd *cobra.Command, args []string) error {
	switch {
	case f.good == "" || f.bad == "":
		return errors.New("bisect needs a revision at which the benchmark was fast, as in: --good v1.2")
	case len(f.config.Variants) > 0:
		return errors.New("bisect compares commits, not --variants: choose the benchmark with --run")
	case f.unit == "":
		return errors.New("--unit is empty: name one, such as allocs/op")
	case f.config.Builds == 1:
		return errors.New("--builds 1 gives no interval, and so cannot name a commit")
	}
	s, err := f.start(cmd, args)
	if err != nil {
		return err
	}
	defer s.close()
	s.kind = record.KindBisect
	ctx := cmd.Context()
	repo, commits, err := s.commits(ctx, f.good, f.bad)
	if err != nil {
		return err
	}
	unit := record.Unit(f.unit)
	if unit == "sec/op" { // as benchstat calls it
		unit = record.Time
	}
	p := newProber(s, commits, unit)
	ends, err := p.measureEnds(ctx)
	if err != nil {
		return err
	}
	result, err := bisect.Search(len(commits)-1, ends, func(before, after, builds int) (bisect.Reading, error) {
		return p.measure(ctx, before, after, builds)
	})
	if err != nil && !errors.Is(err, errOutOfTime) && !errors.Is(err, bisect.ErrUnusable) {
		return err
	}

	found, shown := p.describe(result), p.ends
	if result.Finding == record.Found {
		shown = p.settled[[2]int{result.Before, result.After}]
		if merge := commits[result.After]; len(merge.Parents) > 1 {
			searched := commits[result.After-1].Hash
			other := merge.Parents[slices.IndexFunc(merge.Parents, func(parent string) bool { return parent != searched })]
			found.Note += fmt.Sprintf(" It merges a branch: to search that, give --good %.12s --bad %.12s.", repo.MergeBase(ctx, searched, other), other)
		}
	}
	if err != nil {
		found.Note += fmt.Sprintf(" The search was cut short: %v.", err)
	}
	if err := os.CopyFS(s.draft.Profiles, os.DirFS(shown.profiles)); err != nil {
		return err
	}
	found.Benchmark, shown.run.Bisect = shown.name, found
	shown.run.Origins[0].Seconds = s.seconds()
	if _, err := s.publish(ctx, shown.run); err != nil || found.Commit != "" {
		return err
	}
	return cli.Failed(errors.New("no commit is to blame. " + found.Note))
}

// describe puts the end of a search into words.
func (p *prober) describe(r bisect.Result) *record.Bisect {
	last := len(p.commits) - 1
	b := &record.Bisect{Finding: r.Finding, Good: p.commits[0].Hash, Bad: p.commits[last].Hash, Commits: last, Probes: p.probes}
	regression := "slowdown"
	if p.scale.Unit != record.Time {
		b.Unit, regression = p.scale.Unit, "regression"
	}
	before, after := p.commits[r.Before], p.commits[r.After]
	span := fmt.Sprintf("From %s to %s,", p.commits[0].Short, p.commits[last].Short)
	whole := fmt.Sprintf("%s the %s of %s %s.", span, p.quantity(), p.ends.name, describeChange(p.ends.reading.Change))
	switch {
	case p.ends.name == "":
		b.Note = fmt.Sprintf("There is no %s. %s no change can affect the benchmarks that run at both.", regression, span)
	case r.Finding == record.NoSlowdown:
		b.Note = fmt.Sprintf("There is no %s. %s", regression, whole)
	case r.Finding == record.Gradual:
		b.Note = fmt.Sprintf("%s The %s is gradual: it is half-way near %s, with no step there. See it with hotpath bench --history %s..%s.",
			whole, regression, after.Short, p.commits[0].Short, p.commits[last].Short)
	case r.Finding == record.Inconclusive && p.ends.reading.Verdict != stats.Slower:
		b.Note = fmt.Sprintf("No %s could be shown. %s To look closer, raise --builds or --budget.", regression, whole)
	case r.Finding == record.Inconclusive:
		b.Note = fmt.Sprintf("%s The cause seems to come after %s and no later than %s, but that could not be confirmed.", whole, before.Short, after.Short)
	default:
		b.Commit, b.Subject, b.Parent, b.Confidence, b.Note = after.Hash, after.Subject, before.Hash, stats.Confidence, whole
		for _, suspect := range p.commits[r.Before+1 : r.After] {
			b.Suspects = append(b.Suspects, suspect.Hash)
			b.Note += fmt.Sprintf(" The cause may instead be %s, which comes before it and cannot be measured.", suspect.Short)
		}
		for _, later := range r.Later {
			b.Note += fmt.Sprintf(" A later commit, %s, makes it worse still.", p.commits[later].Short)
		}
	}
	return b
}

func describeChange(ratio stats.Interval) string {
	switch {
	case ratio.Value >= stats.Unbounded:
		return "rises from zero"
	case !ratio.Bounded() || ratio.Low == ratio.High:
		return "changes by " + percent(ratio.Value)
	}
	return fmt.Sprintf("changes by %s (%s to %s)", percent(ratio.Value), percent(ratio.Low), percent(ratio.High))
}

func percent(ratio float64) string {
	if ratio >= stats.Unbounded {
		return "up from zero"
	}
	return fmt.Sprintf("%+.1f%%", 100*(ratio-1))
}
