// Package proc runs child processes so that none outlives its welcome: on a
// time limit, a cancelled context or a normal exit, its whole group is killed.
package proc

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// ErrTimeout is the error of a command that passed its time limit.
var ErrTimeout = errors.New("passed the time limit")

// A Command is a program to run to its end, with no standard input.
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
	limited := ctx
	if c.Timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, c.Timeout)
		defer cancel()
	}
	var stdout, stderr endsBuffer
	cmd := exec.CommandContext(limited, c.Path, c.Args...)
	cmd.Dir = c.Dir
	cmd.Env = append(cmd.Environ(), c.Env...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.WaitDelay = time.Second // a grandchild may hold the pipes open
	isolate(cmd)
	cmd.Cancel = func() error { return killGroup(cmd.Process) }

	err := cmd.Run()
	if cmd.Process != nil {
		_ = killGroup(cmd.Process) // usually nobody is left
	}
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		err = nil
	case ctx.Err() != nil:
		err = ctx.Err()
	case limited.Err() != nil:
		err = fmt.Errorf("%w of %v (--timeout)", ErrTimeout, c.Timeout)
	}
	return Output{Stdout: stdout.String(), Stderr: stderr.String()}, err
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
