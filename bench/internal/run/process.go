package run

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// A site is a benchmark function as one side has it, at one GOMAXPROCS.
type site struct {
	pkg      *toolchain.Package
	function string // with its prefix
	procs    int
}

// A launch says how to start a test binary.
type launch struct {
	site
	build      int
	name       string // of the benchmark to run, with all that is below it
	flags, env []string
}

func (r *runner) command(ctx context.Context, l launch) (proc.Command, error) {
	// The user's flags come last, where they cannot end the parsing of ours.
	cmd, err := l.pkg.Command(ctx, l.build, slices.Concat([]string{"-test.bench=" + exactly(l.name), "-test.benchtime=1x"}, l.flags, r.TestFlags)...)
	// Every variable is set, so that none leaks in from the user's shell.
	cmd.Env = slices.Concat(cmd.Env, []string{
		fmt.Sprint("GOMAXPROCS=", l.procs),
		fmt.Sprint(wire.EnvSeed+"=", r.Seed),
		fmt.Sprint(wire.EnvFull+"=", r.Full),
		fmt.Sprint(wire.EnvMaxMemory+"=", r.MaxMemory),
		wire.EnvInput + "=" + r.Input, wire.EnvRequest + "=", wire.EnvSkip + "=",
	}, l.env)
	return cmd, err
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

// within reports whether a benchmark is the other, or below it.
func within(name, parent string) bool { return name == parent || strings.HasPrefix(name, parent+"/") }

// A process is a worker, as the engine sees it.
type process struct {
	*proc.Dialogue
	site
	clock    *clock
	patience time.Duration // if set, a limit on each reply that is tighter than the clock's
	running  string        // the benchmark to blame if it dies
	dead     bool
	exchange *exchange // with the library, if it was asked anything
}

// start launches a worker, which the caller must stop.
func (r *runner) start(ctx context.Context, l launch, pipes string) (*process, error) {
	cmd, err := r.command(ctx, l)
	if err != nil {
		return nil, err
	}
	dialogue, err := cmd.Converse(ctx, pipes)
	return &process{Dialogue: dialogue, site: l.site, clock: &r.clock, running: l.function}, err
}

func (p *process) stop() proc.Output {
	defer p.exchange.close()
	return p.Kill()
}

func (p *process) send(o worker.Order) {
	_, _ = p.To.Write(worker.Encode(&o)) // if it has died, its reply will say how
}

// errEnded is the error of a process that has ended in good order.
var errEnded = errors.New("the benchmark's process has ended")

// receive returns the next reply. What is the benchmark's fault is a *lapseError.
func (p *process) receive() (reply worker.Reply, err error) {
	limit, byBudget := p.clock.limit(p.patience)
	line, inTime := proc.Receive(p.Lines, limit)
	if line == "" {
		p.dead = true
		output, err := proc.Output{}, proc.Timeout(limit)
		if inTime {
			output, err = p.Wait(limit)
		}
		p.Kill()
		return reply, p.blame(p.running, output, err, limit, byBudget)
	}
	if err := worker.Decode(line, &reply); err != nil {
		return reply, fmt.Errorf("%s gave a reply that cannot be read: %w", p.running, err)
	}
	switch reply.Kind {
	case worker.Failed:
		failure := p.lapse(reply.Name, record.CauseFailed, "reports an error")
		failure.excerpt = proc.Output{Stdout: reply.Text}.Excerpt()
		return reply, failure
	case worker.Skipped:
		return reply, p.lapse(reply.Name, record.CauseSkipped, skipReason(reply.Text))
	}
	return reply, nil
}

// blame explains the end of a process that was running the named benchmark.
func (s site) blame(name string, output proc.Output, err error, limit time.Duration, byBudget bool) error {
	failure := s.lapse(name, record.CauseFailed, "")
	switch {
	case err == nil:
		return errEnded
	case errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded):
		return err
	case errors.Is(err, proc.ErrTimeout) && byBudget:
		failure.cause, failure.what, failure.waited = record.CauseOverBudget, "hangs, or is too slow for the budget", limit
	case errors.Is(err, proc.ErrTimeout):
		failure.cause, failure.what = record.CauseHung, "hangs or is too slow: it "+err.Error()
	case strings.Contains(output.Stderr, "flag provided but not defined"):
		first, _, _ := strings.Cut(output.Stderr, "\n")
		return fmt.Errorf("the tests of %s refuse a flag after --: %s", s.pkg.ImportPath, first)
	case strings.Contains(output.Stderr, "panic: "):
		failure.what, failure.excerpt = "panics", proc.Output{Stderr: output.Stderr}.Excerpt()
	default:
		failure.what, failure.excerpt = "ends its process: "+err.Error(), output.Excerpt()
	}
	return failure
}

var logLine = regexp.MustCompile(`(?m)^\s+\S+\.go:\d+: (.+)$`)

// skipReason finds what b.Skip said, which is the last thing logged.
func skipReason(log string) string {
	lines := logLine.FindAllStringSubmatch(log, -1)
	if lines == nil {
		return "it skips itself"
	}
	return lines[len(lines)-1][1]
}

// expect returns the next reply, in a process that is at a leaf and must not end.
func (p *process) expect() (worker.Reply, error) {
	reply, err := p.receive()
	if errors.Is(err, errEnded) {
		err = p.lapse(p.running, record.CauseFailed, "gave no result: it ends its process, or its name changes from run to run")
	}
	return reply, err
}

// time has the worker run one stretch.
func (p *process) time(o worker.Order) (worker.Stretch, error) {
	o.Verb = worker.Time
	p.send(o)
	reply, err := p.expect()
	return reply.Stretch, err
}

// leave lets the benchmark finish, and returns the metrics that it reported.
func (p *process) leave() (metrics map[record.Unit]float64, processed int64, err error) {
	metrics = map[record.Unit]float64{}
	p.send(worker.Order{Verb: worker.Proceed})
	for {
		reply, err := p.expect()
		if err != nil || reply.Kind != worker.Metric {
			return metrics, reply.Processed, err
		}
		metrics[record.Unit(reply.Name)] = reply.Value
	}
}

// finish lets the process end by itself, as its clean-ups and TestMain may need.
func (p *process) finish() error {
	for {
		reply, err := p.receive()
		switch {
		case errors.Is(err, errEnded):
			return nil
		case p.dead:
			return err
		case reply.Kind == worker.Entering:
			p.send(worker.Order{Verb: worker.Omit})
		}
	}
}
