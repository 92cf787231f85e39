package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/toolchain/proc"
)

// A Program is the solution that is checked.
type Program interface {
	// Run gives the program one input. The error is that it could not be started, or ctx's.
	Run(ctx context.Context, input string) (Result, error)
}

// A Result is what came of one run.
type Result struct {
	Stdout, Stderr string
	Fault          Fault  // of the run itself, whatever it printed
	Why            string // the fault in words
	Unread         bool   // no input was seen to be read
	CPU            time.Duration
	Memory         uint64 // the peak, in bytes, or 0 if it is not known
}

// A Fault is a way to fail a case. The zero value is none.
type Fault string

// The faults.
const (
	WrongAnswer Fault = "Wrong answer"
	Crash       Fault = "Crash"
	TimeOut     Fault = "Time-out"
	Flood       Fault = "Too much output"
)

// maxOutput is how much of each stream is kept, in bytes. An answer takes a few.
const maxOutput = 1 << 20

// A Command is a Program that is started once for each case.
type Command struct {
	Args    []string
	Timeout time.Duration
}

// Run implements [Program]. It kills the command's whole process group at the end.
func (c Command) Run(ctx context.Context, input string) (Result, error) {
	stdin, remove, err := inputFile(input)
	if err != nil {
		return Result{}, err
	}
	defer remove()
	running, kill := context.WithCancel(ctx)
	defer kill()
	stdout, outErr := newCapture(kill)
	stderr, errErr := newCapture(func() {})
	defer stdout.text()
	defer stderr.text()
	if err := errors.Join(outErr, errErr); err != nil {
		return Result{}, err
	}

	var cmd *exec.Cmd
	process, err := proc.Command{Path: c.Args[0], Args: c.Args[1:]}.Start(running, func(prepared *exec.Cmd) {
		cmd, prepared.Stdin, prepared.Stdout, prepared.Stderr = prepared, stdin, stdout.pipe, stderr.pipe
	})
	if err != nil {
		return Result{}, fmt.Errorf("cannot start the program: %w%s", err, startHint(c.Args[0]))
	}
	_, err = process.Wait(c.Timeout)

	state := cmd.ProcessState
	offset, _ := stdin.Seek(0, io.SeekCurrent) // the child shares it
	r := Result{Stdout: stdout.text(), Stderr: stderr.text(), Unread: offset == 0}
	switch code := state.ExitCode(); {
	case ctx.Err() != nil:
		return r, ctx.Err()
	case state == nil:
		return r, err
	case stdout.overflowed:
		r.Fault, r.Why = Flood, fmt.Sprintf("it printed over %d MiB, and was stopped", maxOutput>>20)
	case errors.Is(err, proc.ErrTimeout):
		r.Fault, r.Why = TimeOut, fmt.Sprintf("it was still running after %v (--timeout)", c.Timeout)
	case r.Unread && (code == 126 || code == 127 || code > 0 && slices.ContainsFunc(c.Args, isMissingSource)):
		// A shell, a loader or an interpreter started, but did not find the program.
		return r, fmt.Errorf("cannot start the program: %w%s", err, excerpt(r.Stderr))
	case err != nil:
		r.Fault, r.Why = Crash, "it ended with "+state.String()
	}
	r.CPU, r.Memory = state.UserTime()+state.SystemTime(), peakMemory(state)
	return r, nil
}

var sourceFile = regexp.MustCompile(`^\S+\.(py|java|jar|js|go|rb|sh)$`)

func isMissingSource(arg string) bool {
	_, err := os.Stat(arg)
	return sourceFile.MatchString(arg) && errors.Is(err, os.ErrNotExist)
}

// startHint helps someone who named a source file, left out "./" or quoted the whole command.
func startHint(path string) string {
	if _, err := os.Stat(path); err != nil && !strings.Contains(path, " ") {
		return ""
	}
	return "\nGive the command as you would type it, without quotes, such as: ./a.out, python3 main.py, java Main.java"
}

// inputFile puts the input in a file, as judges do. A pipe would fail the programs
// that ask for its size in order to read it in one call.
func inputFile(input string) (file *os.File, remove func(), err error) {
	if file, err = os.CreateTemp("", "hotpath-case-"); err != nil {
		return nil, nil, err
	}
	remove = func() {
		file.Close()
		os.Remove(file.Name())
	}
	if _, err = file.WriteAt([]byte(input), 0); err != nil {
		remove()
		return nil, nil, err
	}
	return file, remove, nil
}

// A capture keeps the last maxOutput bytes written to a pipe. With a pipe of its own
// making, os/exec would wait for every process that the program left behind.
type capture struct {
	pipe, from *os.File
	done       chan struct{}
	overflow   func()
	kept       []byte
	overflowed bool
}

func newCapture(overflow func()) (*capture, error) {
	from, pipe, err := os.Pipe()
	c := &capture{pipe: pipe, from: from, done: make(chan struct{}), overflow: overflow}
	go func() {
		defer close(c.done)
		_, _ = io.Copy(c, from) // text closes it
	}()
	return c, err
}

func (c *capture) Write(p []byte) (int, error) {
	if c.kept = append(c.kept, p...); len(c.kept) > maxOutput {
		c.kept, c.overflowed = c.kept[len(c.kept)-maxOutput:], true
		c.overflow()
	}
	return len(p), nil
}

// text ends the capture. Only a process that left its group can keep the pipe open.
func (c *capture) text() string {
	c.pipe.Close()
	proc.Receive(c.done, time.Second)
	c.from.Close()
	<-c.done
	return string(c.kept)
}
