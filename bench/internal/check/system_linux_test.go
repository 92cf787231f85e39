package check

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func shell(script string) Command { return Command{[]string{"sh", "-c", script}, time.Minute} }

func TestNoChildIsLeft(t *testing.T) {
	older := exec.CommandContext(t.Context(), "sleep", "600")
	if err := older.Start(); err != nil {
		t.Fatal(err)
	}
	killAll := adoptOrphans()
	r, err := shell(`sleep 600 & echo $!; setsid sh -c 'sleep 600 >/dev/null 2>&1 & echo $!'`).Run(t.Context(), "")
	killAll()

	pids := strings.Fields(r.Stdout)
	if err != nil || r.Fault != "" || len(pids) != 2 {
		t.Fatalf("got %+v and %v", r, err)
	}
	for _, field := range pids {
		if pid, _ := strconv.Atoi(field); !errors.Is(unix.Kill(pid, 0), unix.ESRCH) {
			t.Errorf("process %d is still there", pid)
		}
	}
	if err := unix.Kill(older.Process.Pid, 0); err != nil {
		t.Errorf("a child that was there before is gone: %v", err)
	}
}

func TestAnInterruptIsNoFault(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if r, err := shell("sleep 600").Run(ctx, ""); err == nil || r.Fault != "" {
		t.Errorf("got %+v and %v", r, err)
	}
}

func TestInputIsAFileThatIsRemoved(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	r, err := shell("test -f /dev/stdin && cat").Run(t.Context(), "1 2\n")
	if left, _ := os.ReadDir(dir); err != nil || r.Stdout != "1 2\n" || r.Unread || len(left) > 0 {
		t.Errorf("got %+v and %v, and %v is left", r, err, left)
	}
}

func TestOurMemoryIsNotTheProgramsPeak(t *testing.T) {
	defer adoptOrphans()()
	const ours = 64 << 20
	if len(strings.Repeat("x", ours)) != ours {
		t.Fatal("the memory was not touched")
	}
	small := shell("read line")
	if r, err := small.Run(t.Context(), "1\n"); err != nil || r.Memory != 0 {
		t.Errorf("got %d bytes and %v, want an unknown peak", r.Memory, err)
	}
	if peak := small.smallPeakMemory(t.Context(), "1\n"); peak == 0 || peak > ours/2 {
		t.Errorf("a shell's peak is %d bytes", peak)
	}
}
