package main

import (
	"context"
	"fmt"
	"path/filepath"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/results"
	"example.com/hotpath/bench/internal/toolchain"
)

// saveCode keeps the working tree's code for a later --base-run. Failing to is no reason not to measure.
func (s *session) saveCode(ctx context.Context) {
	snapshot, err := s.tree.Snapshot(ctx)
	if err == nil && snapshot != nil {
		commit := s.tree.Commit
		if s.tree.Dirty {
			commit = ""
		}
		err = s.draft.KeepCode(snapshot, commit)
	}
	if err != nil && ctx.Err() == nil {
		fmt.Fprintf(s.cmd.ErrOrStderr(), "hotpath: this run cannot be the base of a --base-run, since its code cannot be kept: %v\n", err)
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
	code, err := results.CodeOf(run, out)
	if err != nil {
		return nil, fmt.Errorf("--base-run: %w", err)
	}
	if code.Snapshot == nil {
		return s.againstRevision(ctx, code.Commit)
	}
	base, err := s.tree.Restore(ctx, code.Snapshot, filepath.Base(run))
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
