package gitrev

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// A Commit is one of a range.
type Commit struct {
	Hash, Short string
	Parents     []string
	Subject     string
}

// Range returns the commits from one revision to a later one, both included and
// the oldest first. Each is a parent of the next: the first parent that descends
// from the earlier revision. So a merged branch is one commit.
func (r *Repository) Range(ctx context.Context, from, to string) ([]Commit, error) {
	first, _, err := r.Resolve(ctx, from)
	if err != nil {
		return nil, err
	}
	last, _, err := r.Resolve(ctx, to)
	if err != nil {
		return nil, err
	}
	switch shared := r.MergeBase(ctx, first, last); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case first == last:
		return nil, fmt.Errorf("%s and %s are the same commit", from, to)
	case shared == last:
		return nil, fmt.Errorf("%s is newer than %s: swap them", from, to)
	case shared == "":
		return nil, fmt.Errorf("%s and %s share no history; if this clone is shallow, run `git fetch --unshallow`", from, to)
	case shared != first:
		return nil, fmt.Errorf("%s is not an ancestor of %s: start from %.12s, where they part", from, to, shared)
	}
	descendants, err := r.log(ctx, "--ancestry-path", first+".."+last)
	if err != nil {
		return nil, err
	}
	oldest, err := r.log(ctx, "-1", first)
	if err != nil {
		return nil, err
	}
	byHash := map[string]*Commit{}
	for _, c := range slices.Concat(descendants, oldest) {
		byHash[c.Hash] = &c
	}
	commits := []Commit{*byHash[last]}
	for c := byHash[last]; c.Hash != first; commits = append(commits, *c) {
		c = byHash[c.Parents[slices.IndexFunc(c.Parents, func(parent string) bool { return byHash[parent] != nil })]]
	}
	slices.Reverse(commits)
	return commits, nil
}

// MergeBase returns the commit at which two others part, or "" if there is none.
func (r *Repository) MergeBase(ctx context.Context, a, b string) string {
	shared, _ := r.Git(ctx, "merge-base", a, b)
	return shared
}

func (r *Repository) log(ctx context.Context, args ...string) ([]Commit, error) {
	out, err := r.Git(ctx, slices.Concat([]string{"rev-list", "--format=%H%x00%h%x00%P%x00%s"}, args, []string{"--"})...)
	var commits []Commit
	for line := range strings.SplitSeq(out, "\n") {
		// The other lines are rev-list's own, one before each of ours.
		if fields := strings.SplitN(line, "\x00", 4); len(fields) == 4 {
			commits = append(commits, Commit{Hash: fields[0], Short: fields[1], Parents: strings.Fields(fields[2]), Subject: fields[3]})
		}
	}
	return commits, err
}
