// Package proc runs child processes so that none outlives its welcome: on a
// time limit, a cancelled context or a normal exit, its whole group is killed.
package proc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// ErrTimeout is the error of a command that passed its time limit.
var ErrTimeout = errors.New("passed the time limit")

// A Command is a program to run, with no standard input.
type Command struct {
	Path    string
	Args    []string
	Dir     string
	Env     []string      // added to this process's own
	Timeout time.Duration // zero for none
}

// Output is what a command wrote. Of a flood, the start and the end are kept.
type Output struct {
	Stdout, Stderr string
}

// Run runs the command. The error wraps ErrTimeout after the time limit, and is
// the context's own once that is done. The output is valid in every case.
func (c Command) Run(ctx context.Context) (Output, error) {
	p, err := c.Start(ctx, func(*exec.Cmd) {})
	if err != nil {
		return Output{}, err
	}
	return p.Wait(c.Timeout)
}

// A Process is a command that has started. Wait or Kill must end it.
type Process struct {
	PID int

	process   *os.Process
	suspended bool
	kill      context.CancelFunc
	ended     chan struct{}
	output    Output
	err       error
}

// Start starts the command, once prepare has made its changes, such as to the streams.
func (c Command) Start(ctx context.Context, prepare func(*exec.Cmd)) (*Process, error) {
	killable, kill := context.WithCancel(ctx)
	var stdout, stderr endsBuffer
	cmd := exec.CommandContext(killable, c.Path, c.Args...)
	cmd.Dir = c.Dir
	cmd.Env = append(cmd.Environ(), c.Env...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.WaitDelay = time.Second // a grandchild may hold the pipes open
	isolate(cmd)
	cmd.Cancel = func() error { return killGroup(cmd.Process) }
	prepare(cmd)
	if err := cmd.Start(); err != nil {
		kill()
		return nil, err
	}
	p := &Process{PID: cmd.Process.Pid, process: cmd.Process, kill: kill, ended: make(chan struct{})}
	go func() {
		defer close(p.ended)
		defer kill()
		if err := cmd.Wait(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
			p.err = cmp.Or(ctx.Err(), err)
		}
		_ = killGroup(cmd.Process) // usually nobody is left
		p.output = Output{Stdout: stdout.String(), Stderr: stderr.String()}
	}()
	return p, nil
}

// Wait waits for the end of the process, for at most limit unless that is zero.
// Its results are those of [Command.Run].
func (p *Process) Wait(limit time.Duration) (Output, error) {
	if _, inTime := Receive(p.ended, limit); !inTime {
		return p.Kill(), Timeout(limit)
	}
	return p.output, p.err
}

// Kill ends the process, unless it has ended, and returns what it wrote.
func (p *Process) Kill() Output {
	p.kill()
	<-p.ended
	return p.output
}

// Timeout returns ErrTimeout with its limit.
func Timeout(limit time.Duration) error {
	return fmt.Errorf("%w of %v (--timeout)", ErrTimeout, limit)
}

// Excerpt returns the output, shortened and indented to go below an error
// message. It starts with a newline unless it is empty.
func (o Output) Excerpt() string {
	const head, tail = 30, 10
	text := strings.TrimSpace(o.Stdout + o.Stderr)
	if text == "" {
		return ""
	}
	lines := strings.Split(text, "\n")
	if cut := len(lines) - head - tail; cut > 1 {
		lines = append(append(lines[:head:head], fmt.Sprintf("[%d more lines]", cut)), lines[head+cut:]...)
	}
	return "\n    " + strings.Join(lines, "\n    ")
}

// An endsBuffer keeps the start and the end of what is written to it, since a
// benchmark that prints in its loop can write gigabytes.
type endsBuffer struct {
	head, tail []byte
}

const endSize = 8 << 20

func (b *endsBuffer) Write(p []byte) (int, error) {
	room := min(len(p), endSize-len(b.head))
	b.head = append(b.head, p[:room]...)
	b.tail = append(b.tail, p[room:]...)
	if len(b.tail) > 2*endSize {
		b.tail = append(b.tail[:0], b.tail[len(b.tail)-endSize:]...)
	}
	return len(p), nil
}

func (b *endsBuffer) String() string { return string(b.head) + string(b.tail) }
