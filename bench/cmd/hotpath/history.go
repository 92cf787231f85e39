package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain"
	"example.com/hotpath/bench/internal/toolchain/gitrev"
)

// mostCommits is how many commits a history measures. Each costs a compile and a
// link for every layout, and widens the intervals of the rest.
const mostCommits = 10

// overHistory returns a side for each commit of a range such as v1.2..HEAD, or for
// a spread of them. It depends on the commits alone, so all shards pick the same.
func (s *session) overHistory(ctx context.Context, span string) ([]*toolchain.Side, error) {
	from, to, ok := strings.Cut(span, "..")
	if !ok || from == "" || strings.HasPrefix(to, ".") {
		return nil, fmt.Errorf("--history wants a range such as v1.2..HEAD or HEAD~8.., not %q", span)
	}
	if to == "" {
		to = "HEAD"
	}
	_, commits, err := s.commits(ctx, from, to)
	if err != nil {
		return nil, fmt.Errorf("--history: %w", err)
	}
	s.kind = record.KindHistory
	var sides []*toolchain.Side
	var broken []string
	for _, choices := range spread(len(commits), mostCommits) {
		for _, i := range choices {
			fmt.Fprintf(s.progress, "Compiling %s\n", commits[i].Short)
			side, err := compiledAt(ctx, s.tree, commits[i])
			if err == nil {
				sides = append(sides, side)
				break
			}
			if !isBuildError(err) {
				return nil, err
			}
			fmt.Fprintf(s.progress, "Skipping a commit: %v\n", err)
			broken = append(broken, commits[i].Short)
		}
	}
	if len(sides) < 2 {
		return nil, fmt.Errorf("--history needs two commits that build, and these do not: %s", strings.Join(broken, ", "))
	}
	if len(broken) > 0 {
		s.warn(record.Incomplete, "these commits do not build, and were skipped: "+strings.Join(broken, ", "),
			"the verdicts stand, but a step after a skipped commit may have come with that commit")
	}
	if len(commits) > mostCommits {
		s.warn(record.Incomplete, fmt.Sprintf("%d of the range's %d commits were measured", len(sides), len(commits)),
			"to find the commit behind a step, give its two ends to hotpath bisect, or to --history")
	}
	return sides, nil
}

// spread picks up to n of count places, evenly and with both ends. With each come
// the neighbours that may stand in for it, which no other pick has.
func spread(count, n int) [][]int {
	const standIns = 2 // past these, a whole run of commits is probably broken
	n = min(n, count)
	place := func(pick int) int { return pick * (count - 1) / (n - 1) }
	picks := make([][]int, n)
	for pick := range n - 1 {
		for i := place(pick); i < place(pick+1) && len(picks[pick]) <= standIns; i++ {
			picks[pick] = append(picks[pick], i)
		}
	}
	picks[n-1] = []int{count - 1}
	return picks
}

// compiledAt returns the side of a commit once it is known to build.
func compiledAt(ctx context.Context, tree *toolchain.Side, commit gitrev.Commit) (*toolchain.Side, error) {
	side, err := sideAt(ctx, tree, commit)
	if err != nil {
		return nil, err
	}
	for _, p := range side.Packages {
		if err := p.Link(ctx, 0); err != nil {
			side.Close()
			return nil, err
		}
	}
	return side, nil
}

func sideAt(ctx context.Context, tree *toolchain.Side, commit gitrev.Commit) (*toolchain.Side, error) {
	side, err := tree.At(ctx, commit.Hash, commit.Short)
	if err == nil {
		side.Where = "at " + commit.Short
	}
	return side, err
}

func isBuildError(err error) bool { return errors.As(err, new(*toolchain.BuildError)) }

// commits lists a range of the working tree's repository.
func (s *session) commits(ctx context.Context, from, to string) (*gitrev.Repository, []gitrev.Commit, error) {
	if s.tree.Carried() {
		return nil, nil, errors.New("name the packages to measure, such as ./... for a whole module")
	}
	repo, err := gitrev.Open(ctx, s.tree.Dir)
	if err != nil {
		return nil, nil, err
	}
	commits, err := repo.Range(ctx, from, to)
	if err == nil && s.tree.Dirty && to == "HEAD" {
		fmt.Fprintln(s.progress, "Only commits are measured, and not the uncommitted changes")
	}
	return repo, commits, err
}
