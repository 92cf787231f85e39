//go:build unix

package proc

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The grandchild holds a pipe open, so the pipe ends only when it has died.
func TestCancellingKillsGrandchildrenToo(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := Command{Path: "sh", Args: []string{"-c", `sleep 3600 >"$0" & wait`, pipe}}.Run(ctx)
		ended <- err
	}()
	held, err := os.Open(pipe)
	cancel()
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	if _, err := io.ReadAll(held); err != nil {
		t.Error(err)
	}
}

func TestTimeoutIsNamed(t *testing.T) {
	_, err := Command{Path: "sleep", Args: []string{"3600"}, Timeout: time.Millisecond}.Run(t.Context())
	if !errors.Is(err, ErrTimeout) || !strings.Contains(err.Error(), "1ms") {
		t.Errorf("got %v", err)
	}
}

func TestAFloodKeepsItsEnds(t *testing.T) {
	var b endsBuffer
	flood := []byte(strings.Repeat("more\n", 1<<18))
	_, _ = b.Write([]byte("first\n"))
	for range 40 {
		_, _ = b.Write(flood)
	}
	_, _ = b.Write([]byte("last\n"))
	excerpt := Output{Stdout: b.String()}.Excerpt()
	if len(b.String()) > 3*endSize || len(excerpt) > 1000 || !strings.HasPrefix(excerpt, "\n    first") || !strings.HasSuffix(excerpt, "last") {
		t.Errorf("kept %d bytes, with the excerpt %.1000q", len(b.String()), excerpt)
	}
}
