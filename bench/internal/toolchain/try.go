package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/toolchain/proc"
)

// Try returns the side that is the working tree s under a setting. It fails if
// Go rejects the setting, or this machine cannot run what it builds.
func (s *Side) Try(ctx context.Context, setting Setting) (*Side, error) {
	name := setting.Masked(&s.tool.Mask)
	side := &Side{
		Name: name, Where: "with " + name, Dir: s.Dir, Env: setting.env,
		Commit: s.Commit, Dirty: s.Dirty, tool: s.tool, patterns: s.patterns, carried: s.carried, root: s.root, inventory: s.inventory,
	}
	for _, flag := range setting.flags {
		// The go command would forget the tags that every side has.
		if common := s.tags(); flagName(flag) == "tags" && common != "" {
			flag = "-tags=" + common + "," + strings.TrimPrefix(flag, "-tags=")
		}
		side.Flags = append(side.Flags, flag)
	}
	err := side.useToolchain(setting.toolchain)
	if err == nil {
		err = side.load(ctx)
	}
	if err == nil {
		err = side.runEmptyProgram(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("--try %s: %w", setting.Text, err)
	}
	return side, nil
}

// tags returns the build tags in force.
func (s *Side) tags() string {
	if given := s.flagValues("tags"); s.tool.Tags == "" && len(given) > 0 {
		return given[len(given)-1]
	}
	return s.tool.Tags
}

// useToolchain has the side built by a go command, or by that of a Go installation.
func (s *Side) useToolchain(path string) (err error) {
	if path == "" {
		return nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "bin", "go")
	}
	if path, err = exec.LookPath(path); err != nil {
		return fmt.Errorf("there is no such toolchain: %w", err)
	}
	// Left to itself it might hand over to the toolchain that go.mod names.
	s.goEnv = append(s.goEnv, "GOTOOLCHAIN=local", "GOROOT=")
	s.goPath, err = filepath.Abs(path)
	return err
}

// runEmptyProgram builds and runs an empty program, so that a fault of the side's
// settings is not taken for one of its benchmarks.
func (s *Side) runEmptyProgram(ctx context.Context) error {
	source, binary := filepath.Join(s.folder, "empty.go"), filepath.Join(s.folder, "empty.exe")
	if err := os.WriteFile(source, []byte("package main\n\nfunc main() {}\n"), 0o644); err != nil {
		return err
	}
	out, err := s.Go(ctx, slices.Concat([]string{"build", "-o", binary}, s.BuildFlags(), s.LinkFlags(), []string{source})...)
	if err != nil {
		return fmt.Errorf("the go command rejects it: %w%s", err, out.Excerpt())
	}
	if out, err = (proc.Command{Path: binary, Env: s.Env}).Run(ctx); err != nil {
		// The runtime says why, and a trace follows after an empty line.
		reason, _, _ := strings.Cut(out.Stderr, "\n\n")
		if cannotStart, ok := errors.AsType[*os.PathError](err); ok {
			err, reason = cannotStart.Err, "it is built for "+s.settings["GOOS"]+"/"+s.settings["GOARCH"]
		}
		return fmt.Errorf("no program runs with it on this machine: %w%s", err, proc.Output{Stderr: reason}.Excerpt())
	}
	return nil
}
