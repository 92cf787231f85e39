package profile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	pprof "github.com/google/pprof/profile"

	"example.com/hotpath/bench/internal/toolchain"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// A Training says how to run benchmarks for a profile that guides the compiler.
type Training struct {
	Patterns map[*toolchain.Package][]string // values of -test.bench
	Flags    []string                        // for the test binaries
	Env      []string
	Timeout  time.Duration // of one process
	Scratch  string
}

const (
	// trainingTime is shared among the benchmarks. It gives some hundreds of
	// samples, which is enough to rank the few hot calls that the compiler acts on.
	trainingTime = 4 * time.Second
	// leastTraining is what each gets in any case: a few samples.
	leastTraining = 50 * time.Millisecond
)

// Train runs the benchmarks, and returns their CPU profile for `go build -pgo`.
// The profiles of a report will not do, being trimmed and scaled to one operation.
func Train(ctx context.Context, t Training) ([]byte, error) {
	benchmarks := 0
	err := t.runAll(ctx, []string{"-test.benchtime=1x"}, func(out proc.Output) error {
		benchmarks += strings.Count(out.Stdout, " ns/op")
		return nil
	})
	if err != nil {
		return nil, err
	}
	each := max(trainingTime/time.Duration(max(benchmarks, 1)), leastTraining)
	file := filepath.Join(t.Scratch, "training.pprof")
	var parts []*pprof.Profile
	err = t.runAll(ctx, []string{fmt.Sprint("-test.benchtime=", each), "-test.cpuprofile=" + file}, func(proc.Output) error {
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		part, err := pprof.ParseData(data)
		parts = append(parts, part)
		return err
	})
	if err != nil {
		return nil, err
	}
	return mergeForCompiler(parts)
}

func (t Training) runAll(ctx context.Context, flags []string, then func(proc.Output) error) error {
	for p, patterns := range t.Patterns {
		for _, pattern := range patterns {
			cmd, err := p.Command(ctx, 0, t.Flags...)
			if err != nil {
				return err
			}
			cmd.Args = append(append(cmd.Args, "-test.bench="+pattern), flags...)
			cmd.Env, cmd.Timeout = append(cmd.Env, t.Env...), t.Timeout
			out, err := cmd.Run(ctx)
			if err != nil {
				return &TrainingError{fmt.Errorf("a benchmark of %s fails while it is profiled: %w%s", p.ImportPath, err, out.Excerpt())}
			}
			if err := then(out); err != nil {
				return err
			}
		}
	}
	return nil
}

// A TrainingError says that a benchmark failed or hung.
type TrainingError struct{ error }

// mergeForCompiler joins profiles, without the paths of this machine: the
// compiler goes by names and lines, and the file is meant to be committed.
func mergeForCompiler(parts []*pprof.Profile) ([]byte, error) {
	merged, err := pprof.Merge(parts)
	if err != nil {
		return nil, err
	}
	if len(merged.Sample) == 0 {
		return nil, errors.New("the benchmarks used too little of the CPU to give a profile")
	}
	for _, f := range merged.Function {
		f.Filename = filepath.Base(f.Filename)
	}
	for _, m := range merged.Mapping {
		m.File = filepath.Base(m.File)
	}
	var data bytes.Buffer
	err = merged.Write(&data)
	return data.Bytes(), err
}
