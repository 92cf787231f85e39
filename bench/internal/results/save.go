package results

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/report"
	"example.com/hotpath/bench/internal/stats"
)

// Save publishes a run that has just been measured, with its report and the
// profiles in the draft, and returns its summary and where it is. If that fails,
// the error says where the samples were kept instead.
func (d *Draft) Save(ctx context.Context, run *record.Run, stderr io.Writer) (*stats.Summary, record.Folders, error) {
	summary, err := d.save(ctx, run, stderr)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("the run cannot be saved: %w%s", err, rescue(run))
	}
	return summary, d.final, err
}

func (d *Draft) save(ctx context.Context, run *record.Run, stderr io.Writer) (*stats.Summary, error) {
	samples, err := interruptibly(ctx, run.Encode)
	if err != nil {
		return nil, err
	}
	if err := writeFile(d.Results, record.SamplesFile, samples); err != nil {
		return nil, err
	}
	summary, err := d.stageReport(ctx, run, d.Profiles, stderr)
	if err != nil {
		return nil, err
	}
	written, err := d.written()
	if err != nil {
		return nil, err
	}
	for i, f := range d.folders {
		if err := f.stageIgnoreFile(written[i]); err != nil {
			return nil, err
		}
	}
	return summary, d.publish(keepNothing, stderr)
}

// rescue tries to keep the samples in a temporary folder, and says where.
func rescue(run *record.Run) string {
	folder, err := os.MkdirTemp("", "hotpath-samples")
	if err != nil {
		return ""
	}
	if err := run.Save(folder); err != nil {
		_ = os.RemoveAll(folder)
		return ""
	}
	return "\nits samples are kept, without profiles: hotpath report " + folder
}

// A rendering is all that follows from a run's samples and profiles.
type rendering struct {
	summary           *stats.Summary
	results, profiles map[string][]byte // by path in the folder of that name
}

// stageReport writes a run's report into the draft. Where benchstat cannot be
// run, it leaves that table out and says so on stderr.
func (d *Draft) stageReport(ctx context.Context, run *record.Run, profiles string, stderr io.Writer) (*stats.Summary, error) {
	from := record.Folders{Name: d.Name, Results: d.Results, Profiles: profiles}
	r, err := interruptibly(ctx, func() (r rendering, err error) {
		r.summary = stats.Analyze(run)
		r.results, r.profiles, err = report.Files(r.summary, from)
		return r, err
	})
	if err != nil {
		return nil, err
	}
	if len(run.Comparisons) > 0 {
		switch table, err := benchstat(ctx, r.results["bench.txt"]); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			fmt.Fprintf(stderr, "%s is left out: %v\n", benchstatFile, err)
		default:
			r.results[benchstatFile] = []byte(table)
		}
	}
	files := []map[string][]byte{r.results, r.profiles}
	for i, f := range d.folders {
		for name, content := range files[i] {
			if err := writeFile(f.join(newFiles), name, content); err != nil {
				return nil, err
			}
		}
	}
	return r.summary, ctx.Err()
}

// interruptibly returns what work does, or at once when ctx ends. The work is
// then abandoned, so it must write nothing. A panic becomes an error, since in
// another goroutine it would end the process with the draft still there.
func interruptibly[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if p := recover(); p != nil {
				err = fmt.Errorf("a fault in hotpath: %v\n%s", p, debug.Stack())
			}
			done <- err
		}()
		result, err = work()
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return *new(T), ctx.Err()
	}
}
