package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"syscall"
	"time"

	"example.com/hotpath/bench/internal/cli"
)

const (
	// brokenPipe is the status that shells report of a program whose reader has gone.
	brokenPipe = 141
	// grace is how long a second signal waits for the cleaning up that the first
	// began. People press Ctrl-C twice from habit.
	grace = 3 * time.Second
)

// watchEndings turns the ways in which a process is ended into the end of a
// context, so that the command removes its temporary files and its lock. It
// returns that, with the standard output and error to use.
func watchEndings() (ctx context.Context, stdout, stderr io.Writer) {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // catching it would undo nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		cancel(nil)
		<-signals
		time.Sleep(grace)
		os.Exit(cli.Interrupted)
	}()
	// Caught, SIGPIPE makes the write fail instead of killing us. It cannot end
	// the context itself, since a browser that hangs up raises it too.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return ctx, watched(os.Stdout, cancel), watched(os.Stderr, cancel)
}

// watched leaves a terminal as it is, so that it can still be told for one.
func watched(file *os.File, cancel context.CancelCauseFunc) io.Writer {
	if info, err := file.Stat(); err != nil || info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) == 0 {
		return file
	}
	return pipe{file, cancel}
}

// A pipe ends the command when nobody reads it any longer.
type pipe struct {
	file   *os.File
	cancel context.CancelCauseFunc
}

func (p pipe) Write(text []byte) (int, error) {
	n, err := p.file.Write(text)
	if errors.Is(err, syscall.EPIPE) {
		p.cancel(err)
	}
	return n, err
}
