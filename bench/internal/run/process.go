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
	procs    int    // zero for what go test would use
}

// A launch says how to start a test binary.
type launch struct {
	site
	layout  int
	only    string // if set, the one sub-benchmark to run
	pipes   string // the variable that gets them, which decides who serves
	env     []string
	request *wire.Request // for the library; nil if it is to be left out
}

// A launcher starts the processes of a run.
type launcher struct {
	config *Config
	clock  *clock
}

// start launches a worker, which the caller must stop.
func (l *launcher) start(ctx context.Context, how launch) (*process, error) {
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(how.function+how.only), "/", "$/^") + "$"
	flags, env := []string{"-test.bench=" + pattern, "-test.benchtime=1x"}, how.env
	if how.procs > 0 { // the flag overrules the code's own setting, and the variable reaches its init
		flags, env = append(flags, fmt.Sprint("-test.cpu=", how.procs)), append(slices.Clip(env), fmt.Sprint("GOMAXPROCS=", how.procs))
	}
	// The user's flags come last, where they cannot end the parsing of ours.
	cmd, err := how.pkg.Command(ctx, how.layout, append(flags, l.config.TestFlags...)...)
	if err != nil {
		return nil, err
	}
	p := &process{site: how.site, clock: l.clock, running: how.function}
	if p.exchange, err = newExchange(l.config.Scratch, how.request); err != nil {
		return nil, err
	}
	// Every variable is set, so that none leaks in from the user's shell.
	cmd.Env = slices.Concat(cmd.Env, []string{
		fmt.Sprint(wire.EnvSeed+"=", l.config.Seed),
		fmt.Sprint(wire.EnvFull+"=", l.config.Full),
		fmt.Sprint(wire.EnvMaxMemory+"=", l.config.MaxMemory),
		fmt.Sprint(wire.EnvSkip+"=", how.request == nil),
		wire.EnvInput + "=" + l.config.Input, wire.EnvRequest + "=" + p.exchange.requestFile(),
	}, env)
	if p.Dialogue, err = cmd.Converse(ctx, how.pipes); err != nil {
		return nil, err
	}
	return p, nil
}

// within reports whether a benchmark is the other, or below it.
func within(name, parent string) bool { return name == parent || strings.HasPrefix(name, parent+"/") }

// A process is a worker, as the engine sees it.
type process struct {
	*proc.Dialogue
	site
	exchange exchange
	clock    *clock
	patience time.Duration // if set, a limit on each reply that is tighter than the clock's

	running string        // the benchmark to blame if it dies
	waited  time.Duration // for its reply to the last order
	last    worker.Reply
	idle    bool // it awaits an order
	dead    bool
}

func (p *process) stop() proc.Output {
	defer p.exchange.close()
	return p.Kill()
}

// send gives the process an order, if it awaits one.
func (p *process) send(o worker.Order) {
	if p.idle {
		_, _ = p.To.Write(worker.Encode(o)) // if it has died, its reply will say how
		p.idle, p.waited = false, 0
	}
	p.Resume()
}

// errEnded is the error of a process that has ended in good order.
var errEnded = errors.New("the benchmark's process has ended")

// poll waits a little for the next reply, which is then p.last. What is the benchmark's fault is a *failureError.
func (p *process) poll(wait time.Duration) (replied bool, err error) {
	started := p.clock.now()
	line, inTime := proc.Receive(p.Lines, wait)
	p.waited += p.clock.now() - started
	switch {
	case !inTime:
		return false, p.checkLimits()
	case line == "":
		p.dead = true
		return false, p.blame(p.Wait(p.clock.timeout))
	}
	if p.last, err = worker.Decode[worker.Reply](line); err != nil {
		return false, fmt.Errorf("%s gave a reply that cannot be read: %w", p.running, err)
	}
	p.idle = p.last.Kind.AwaitsOrder()
	switch p.last.Kind {
	case worker.Failed:
		failure := p.failure(p.last.Name, record.CauseFailed, "reports an error")
		failure.excerpt = proc.Output{Stdout: p.last.Text}.Excerpt()
		return true, failure
	case worker.Skipped:
		return true, p.failure(p.last.Name, record.CauseSkipped, skipReason(p.last.Text))
	}
	return true, nil
}

// checkLimits ends a process whose reply is overdue.
func (p *process) checkLimits() error {
	switch {
	case p.clock.timeout > 0 && p.waited >= p.clock.timeout:
		p.dead = true
		return p.blame(p.Kill(), proc.Timeout(p.clock.timeout))
	case p.patience > 0 && p.waited >= p.patience || !p.clock.hasTimeFor(0):
		p.dead = true
		p.Kill()
		return &failureError{site: p.site, name: p.running, cause: record.CauseOverBudget, what: "hangs, or is too slow for the budget", waited: p.waited}
	}
	return nil
}

// blame explains the end of the process.
func (p *process) blame(output proc.Output, err error) error {
	failure := p.failure(p.running, record.CauseFailed, "")
	switch {
	case err == nil:
		return errEnded
	case errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded):
		return err
	case errors.Is(err, proc.ErrTimeout):
		failure.cause, failure.what = record.CauseHung, "hangs or is too slow: it "+err.Error()
	case strings.Contains(output.Stderr, "flag provided but not defined"):
		first, _, _ := strings.Cut(output.Stderr, "\n")
		return fmt.Errorf("the tests of %s refuse a flag after --: %s", p.pkg.ImportPath, first)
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

// ask sends an order, if the process awaits one, and returns the next reply.
func (p *process) ask(o worker.Order) (worker.Reply, error) {
	const wait = 20 * time.Millisecond // between two looks at the limits
	for p.send(o); ; {
		if replied, err := p.poll(wait); replied || err != nil {
			return p.last, err
		}
	}
}

// run has the worker run one batch.
func (p *process) run(o worker.Order) (worker.Batch, error) {
	o.Verb = worker.Run
	reply, err := p.ask(o)
	return reply.Batch, p.mustGoOn(err)
}

// mustGoOn makes a failure of a process's end, where a benchmark is yet to give its result.
func (p *process) mustGoOn(err error) error {
	if errors.Is(err, errEnded) {
		return p.failure(p.running, record.CauseFailed, "gave no result: it ends its process, or its name changes from run to run")
	}
	return err
}

// leave lets the benchmark finish, which is when many check their results, and
// returns the metrics that it reported.
func (p *process) leave() (map[record.Unit]float64, error) {
	metrics := map[record.Unit]float64{}
	for {
		reply, err := p.ask(worker.Order{Verb: worker.Proceed})
		if err != nil || reply.Kind != worker.Metric {
			return metrics, p.mustGoOn(err)
		}
		metrics[record.Unit(reply.Name)] = reply.Value
	}
}
