package main

import (
	"context"
	"io"
	"strings"
	"testing"
)

func TestInterruptWhileWaitingForInput(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	stdin, typist := io.Pipe()
	defer typist.Close()
	go func() {
		// The write returns once solve is reading, and no more ever comes.
		_, _ = io.WriteString(typist, "3 5\n")
		interrupt()
	}()

	var stdout, stderr strings.Builder
	status := execute(ctx, []string{"solve", "marble"}, stdin, &stdout, &stderr)
	if status != 130 || stdout.String() != "" || stderr.String() != "hotpath: interrupted\n" {
		t.Errorf("status %d, stdout %q, stderr %q", status, &stdout, &stderr)
	}
}
