package toolchain

import (
	"context"
	"os"
	"strings"

	"example.com/hotpath/bench/internal/toolchain/probe"
)

// probeFlags returns the flags that build the probe into the test binaries of
// packages seen from dir, or none where it cannot go: the user has an overlay
// of their own, or Go itself lies in the module cache, which allows none.
// Launched benchmarks then do without, and say so.
func (g *Go) probeFlags(ctx context.Context, dir string) []string {
	env, err := g.Env(ctx, dir, "GOROOT", "GOFLAGS")
	if err != nil || strings.Contains(env["GOFLAGS"], "-overlay") {
		return nil
	}
	folder, err := os.MkdirTemp(g.scratch, "probe")
	if err != nil {
		return nil
	}
	overlay, err := probe.Overlay(env["GOROOT"], folder)
	if err != nil {
		return nil
	}
	flag := "-overlay=" + overlay
	if _, err := g.Run(ctx, dir, "build", flag, "testing"); err != nil {
		return nil
	}
	return []string{flag}
}
