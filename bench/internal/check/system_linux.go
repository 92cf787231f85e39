package check

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes this process the parent of whatever a program leaves behind,
// even outside its process group. The function returned kills all the children that
// are new by then. An older one may be the tee of "> >(tee log)".
func adoptOrphans() (killAll func()) {
	older := children()
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it, groups are still killed
	return func() {
		for found := true; found; { // each death may hand us more
			found = false
			for pid := range children() {
				if !older[pid] && unix.Kill(pid, unix.SIGKILL) == nil {
					_, _ = unix.Wait4(pid, nil, 0, nil)
					found = true
				}
			}
		}
		_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
	}
}

func children() map[int]bool {
	pids := map[int]bool{}
	lists, _ := filepath.Glob("/proc/self/task/*/children")
	for _, list := range lists {
		text, _ := os.ReadFile(list) // a thread may have ended
		for field := range strings.FieldsSeq(string(text)) {
			if pid, err := strconv.Atoi(field); err == nil {
				pids[pid] = true
			}
		}
	}
	return pids
}

// peakMemory returns a child's peak, or 0 if ours hides it: Linux starts a child's
// peak at its parent's, which is ten times that of a small C++ program.
func peakMemory(state *os.ProcessState) uint64 {
	var self unix.Rusage
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok || unix.Getrusage(unix.RUSAGE_SELF, &self) != nil || usage.Maxrss <= self.Maxrss {
		return 0
	}
	return uint64(usage.Maxrss) << 10
}

// smallPeakMemory finds a peak that ours hides, or returns 0. A shell, which is small,
// forks the command and exits. We adopt the command, and only then let it start.
func (c Command) smallPeakMemory(ctx context.Context, input string) uint64 {
	stdin, remove, err := inputFile(input)
	if err != nil {
		return 0
	}
	defer remove()
	gate, open, err := os.Pipe()
	if err != nil {
		return 0
	}
	defer gate.Close()
	shell := exec.Command("/bin/sh", append([]string{"-c", `(read -r _ <&3; exec "$@" <&4 3<&- 4<&-) &`, "sh"}, c.Args...)...)
	shell.ExtraFiles, shell.SysProcAttr = []*os.File{gate, stdin}, &syscall.SysProcAttr{Setpgid: true}
	err = shell.Run()
	open.Close()
	if err != nil {
		return 0
	}

	group := -shell.Process.Pid
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = unix.Kill(group, unix.SIGKILL) })()
	var status unix.WaitStatus
	var usage unix.Rusage
	if _, err := unix.Wait4(group, &status, 0, &usage); err != nil || status != 0 {
		return 0
	}
	return uint64(usage.Maxrss) << 10
}
