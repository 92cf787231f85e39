//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

func TestNoWayOfEndingLeavesFiles(t *testing.T) {
	for name, c := range map[string]struct {
		signals []syscall.Signal // or else the pipe is closed
		status  int
	}{
		"closed pipe":  {nil, brokenPipe},
		"Ctrl-C twice": {[]syscall.Signal{syscall.SIGINT, syscall.SIGINT}, 130},
		"terminated":   {[]syscall.Signal{syscall.SIGTERM}, 130},
		"quit":         {[]syscall.Signal{syscall.SIGQUIT}, 130},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			cmd := exec.CommandContext(t.Context(), "hotpath", "bench", "strings", "--run", "^IndexRune$", "--out", filepath.Join(dir, "out"))
			cmd.Env = append(os.Environ(), "TMPDIR="+dir)
			stderr, err := cmd.StderrPipe()
			if err == nil {
				err = cmd.Start()
			}
			if err == nil { // by its first line it has its lock and its temporary folder
				_, err = bufio.NewReader(stderr).ReadString('\n')
			}
			if err != nil {
				t.Fatal(err)
			}
			for _, signal := range c.signals {
				_ = cmd.Process.Signal(signal) // it may have ended already
			}
			if c.signals != nil {
				_, _ = io.Copy(io.Discard, stderr)
			}
			stderr.Close()
			_ = cmd.Wait() // the status is checked below
			if left, _ := os.ReadDir(dir); len(left) > 0 || cmd.ProcessState.ExitCode() != c.status {
				t.Errorf("it ended with %v, want status %d, and left %v", cmd.ProcessState, c.status, left)
			}
		})
	}
}
