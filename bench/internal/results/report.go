package results

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// Options are the settings of `hotpath report`.
type Options struct {
	Out, Name string // of a new run; both empty to leave a lone run where it is
	Force     bool
	Key       string // that tells variants apart in text
	Stdin     io.Reader
	Stderr    io.Writer
}

// Report writes the files for the runs and texts that args name, and returns
// their summary and where they are. On failure every earlier run is as it was.
func Report(ctx context.Context, args []string, o Options) (*stats.Summary, record.Folders, error) {
	out, name := cmp.Or(o.Out, "."), cmp.Or(o.Name, record.Latest)
	inputs, err := locateAll(args, out)
	if err != nil {
		return nil, record.Folders{}, err
	}
	if len(inputs) == 1 && inputs[0].isRun {
		at, err := foldersOf(inputs[0].path)
		if err != nil {
			return nil, at, err
		}
		name = cmp.Or(o.Name, at.Name)
		if o.Out+o.Name == "" || same(at.Results, record.At(out, name).Results) {
			summary, err := again(ctx, at, o.Stderr)
			return summary, at, err
		}
	}
	return anew(ctx, inputs, out, name, o)
}

// anew makes a new run of the inputs.
func anew(ctx context.Context, inputs []input, out, name string, o Options) (*stats.Summary, record.Folders, error) {
	at := record.At(out, name)
	for _, in := range inputs {
		if inside(in.path, at.Results) || inside(in.path, at.Profiles) {
			return nil, at, fmt.Errorf("the new run %s would replace its input %s: choose another --name or --out", at.Results, in.path)
		}
	}
	parts, err := interruptibly(ctx, func() ([]part, error) { return load(inputs, o.Key, o.Stdin) })
	if err != nil {
		return nil, at, err
	}
	draft, err := NewDraft(out, name, o.Force)
	if err != nil {
		return nil, at, err
	}
	defer draft.Close()
	run, err := merge(parts, draft.Profiles)
	if err != nil {
		return nil, at, err
	}
	if len(run.Comparisons)+len(run.Unaffected) == 0 {
		return nil, at, errors.New("these runs measured nothing")
	}
	if err := copyAttached(parts, draft); err != nil {
		return nil, at, err
	}
	summary, err := draft.save(ctx, run, o.Stderr)
	return summary, at, err
}

// again replaces the files that follow from a run's samples and profiles. Those
// stay as the release that measured them wrote them.
func again(ctx context.Context, at record.Folders, stderr io.Writer) (*stats.Summary, error) {
	samples := filepath.Join(at.Results, record.SamplesFile)
	before, _ := os.Stat(samples) // Load names what is wrong
	run, err := interruptibly(ctx, func() (*record.Run, error) { return record.Load(at.Results) })
	if err != nil {
		return nil, err
	}
	// Beside a run without profiles, a folder of its name is another run's.
	profiled := slices.ContainsFunc(run.Comparisons, func(c record.Comparison) bool { return len(c.Profiles) > 0 })
	draft, err := open(at, profiled && ownsProfiles(at))
	if err != nil {
		return nil, err
	}
	defer draft.Close()
	if now, _ := os.Stat(samples); !os.SameFile(before, now) {
		return nil, fmt.Errorf("%s was replaced while it was read: try again", at.Results)
	}
	summary, err := draft.stageReport(ctx, run, at.Profiles, stderr)
	if err != nil {
		return nil, err
	}
	// Pages and charts go, since a later release may name them otherwise.
	keep := func(name string) bool {
		return !slices.Contains([]string{".html", ".css", ".js", ".svg"}, path.Ext(name))
	}
	return summary, draft.publish(keep, stderr)
}
