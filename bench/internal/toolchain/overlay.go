package toolchain

import (
	"context"
	"os"
	"strings"

	"example.com/hotpath/bench/internal/toolchain/probe"
)

// probeFlags returns the flags that build the probe into the test binaries of
// the side, or none where it cannot go: the user has an overlay
// of their own, or Go itself lies in the module cache, which allows none.
// Launched benchmarks then do without, and say so.
func (s *Side) probeFlags(ctx context.Context) []string {
	if strings.Contains(s.settings["GOFLAGS"], "-overlay") {
		return nil
	}
	folder, err := os.MkdirTemp(s.tool.Scratch, "probe")
	if err != nil {
		return nil
	}
	overlay, err := probe.Overlay(s.settings["GOROOT"], folder)
	if err != nil {
		return nil
	}
	flag := "-overlay=" + overlay
	if _, err := s.Go(ctx, "build", flag, "testing"); err != nil {
		return nil
	}
	return []string{flag}
}
