package launch

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/run/job"
	"example.com/hotpath/bench/internal/toolchain"
	"example.com/hotpath/bench/internal/toolchain/probe"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// A binary is a package's test binary, in all its builds.
type binary struct {
	pkg     *toolchain.Package
	env     []string
	timeout time.Duration
	where   string // follows a benchmark's name in messages
}

// A request says how to launch a benchmark.
type request struct {
	build   int
	ops     int64
	repeats int
	flags   []string
	env     []string
}

// launch runs the named benchmark with all that is below it, and returns what
// it said and how long the process lived.
func (b *binary) launch(ctx context.Context, name string, r request) (transcript, time.Duration, error) {
	cmd, err := b.pkg.Command(ctx, r.build, slices.Concat([]string{
		"-test.v=test2json", "-test.benchmem", "-test.bench=" + exactly(name),
		fmt.Sprintf("-test.benchtime=%dx", r.ops), fmt.Sprintf("-test.count=%d", r.repeats),
	}, r.flags)...)
	if err != nil {
		return transcript{}, 0, err
	}
	cmd.Env = slices.Concat(cmd.Env, b.env, r.env, []string{probe.Env})
	cmd.Timeout = b.timeout
	start := time.Now()
	out, err := cmd.Run(ctx)
	wall := time.Since(start)
	if ctx.Err() != nil {
		return transcript{}, 0, ctx.Err()
	}
	t := parse(out.Stdout)
	// The status alone would miss a failure on any repeat but the first.
	if err != nil || t.failed != "" {
		return t, wall, b.failure(name, t, out.Stderr, err)
	}
	return t, wall, nil
}

func (b *binary) failure(name string, t transcript, stderr string, err error) error {
	if t.last != "" {
		name = t.last
	}
	var what error
	switch {
	case errors.Is(err, proc.ErrTimeout):
		what = fmt.Errorf("hangs or is very slow: it %w", err)
	case t.failed != "":
		name, what = t.failed, errors.New("fails")
	case strings.Contains(stderr, "panic: "):
		what = errors.New("panics")
	default:
		what = fmt.Errorf("ends its process: %w", err)
	}
	output := proc.Output{Stdout: strings.Join(t.chatter, "\n") + "\n", Stderr: stderr}
	return job.Failed(fmt.Errorf("%s in %s%s %w%s", name, b.pkg.ImportPath, b.where, what, output.Excerpt()))
}

// exactly returns the -test.bench pattern for one benchmark. Unanchored,
// impl=a would select impl=ab too.
func exactly(name string) string {
	elements := strings.Split(name, "/")
	for i, element := range elements {
		elements[i] = "^" + regexp.QuoteMeta(element) + "$"
	}
	return strings.Join(elements, "/")
}

// discover runs each leaf at or below the name for one operation, since
// -test.list knows nothing of sub-benchmarks.
func (b *binary) discover(ctx context.Context, name string) ([]*leaf, []skip, error) {
	t, wall, err := b.launch(ctx, name, request{ops: 1, repeats: 1})
	if err != nil {
		return nil, nil, err
	}
	untimed, uses := wall, map[string]int{}
	for _, r := range t.results {
		uses[r.name]++
		untimed -= time.Duration(r.elapsed())
	}
	var leaves []*leaf
	for _, r := range t.results {
		if uses[r.name] > 1 { // as in a package and its external tests
			t.skips = append(t.skips, skip{r.name, "two benchmarks have this name, so neither can be launched alone"})
			continue
		}
		// Any one leaf may own all of the untimed part.
		cost := max(untimed, 0) + time.Duration(r.elapsed())
		leaves = append(leaves, &leaf{binary: b, name: r.name, ops: 1, repeats: 1, cost: cost, sample: r})
	}
	return leaves, slices.Compact(t.skips), nil
}
