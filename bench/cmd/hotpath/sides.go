package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/results"
	"example.com/hotpath/bench/internal/toolchain"
)

// snapshotFile is the name under which a run keeps the code that it measured.
const snapshotFile = "code.zip"

// saveCode saves the working tree with the run, for a later --base-run. Failing to is no reason not to measure.
func (s *session) saveCode(ctx context.Context) {
	snapshot, err := s.tree.Snapshot(ctx)
	if err == nil && snapshot != nil {
		_, err = s.draft.Attach(snapshotFile, snapshot)
	}
	if err != nil && ctx.Err() == nil {
		fmt.Fprintf(s.cmd.ErrOrStderr(), "hotpath: this run cannot be the base of a --base-run: %v\n", err)
	}
}

// againstRevision returns the sides of --base.
func (s *session) againstRevision(ctx context.Context, ref string) ([]*toolchain.Side, error) {
	base, err := s.tree.At(ctx, ref, record.Base)
	if err != nil {
		return nil, err
	}
	return s.against(ctx, base)
}

// againstRun returns the sides of --base-run. A bare name is looked for under out too.
func (s *session) againstRun(ctx context.Context, run, out string) ([]*toolchain.Side, error) {
	snapshot, err := results.Attached(run, out, snapshotFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("--base-run: the run %s does not hold the code that it measured, as those from text, from the built-in suite "+
			"or from an earlier hotpath do not: make a new run before your next edit, or use --base with a commit", run)
	}
	if err != nil {
		return nil, fmt.Errorf("--base-run: %w", err)
	}
	base, err := s.tree.Restore(ctx, snapshot, filepath.Base(run))
	if err != nil {
		return nil, err
	}
	return s.against(ctx, base)
}

func (s *session) against(ctx context.Context, base *toolchain.Side) ([]*toolchain.Side, error) {
	s.kind = record.KindBase
	head, err := s.tree.Beside(ctx, base)
	return []*toolchain.Side{base, head}, err
}
