package toolchain

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/hotpath/bench/internal/toolchain/gitrev"
	"example.com/hotpath/bench/internal/toolchain/mirror"
)

// A treeCopy is where a side is built that is not built in the working tree.
type treeCopy struct {
	mirror.Copy
	tree *Side // the working tree
}

// A recipe says how to fill a copy.
type recipe struct {
	root      string // of the working tree
	inventory *mirror.Inventory
	fill      func(to string) error  // writes the side's own code; nil if it has none
	lend      func(path string) bool // chooses what it gets from the working tree besides
}

// copyInto makes side a copy of the working tree s, by a recipe, and returns what was lent to it.
func (s *Side) copyInto(ctx context.Context, side *Side, r recipe) (lent []string, err error) {
	folder, err := s.tool.makeCopyFolder(r.root)
	if err != nil {
		return nil, err
	}
	c := &treeCopy{Copy: mirror.Copy{From: r.root, To: filepath.Join(folder, "tree")}, tree: s}
	side.tool, side.copy = s.tool, c
	side.Dir = side.place(s.Dir)
	for _, pattern := range s.patterns {
		if filepath.IsAbs(pattern) {
			pattern = side.place(pattern)
		}
		side.patterns = append(side.patterns, pattern)
	}
	if err = os.Mkdir(c.To, 0o755); err == nil && r.fill != nil {
		err = r.fill(c.To)
	}
	if err != nil {
		return nil, err
	}
	inventory := *r.inventory
	inventory.Skip = s.tool.ownFolders()
	if lent, err = c.Lend(ctx, &inventory, r.lend); err != nil {
		return nil, err
	}
	if side.goEnv, err = c.Mend(s.Dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(side.Dir, 0o755); err != nil {
		return nil, err
	}
	if err := side.prepare(ctx); err != nil {
		return nil, side.blame(err)
	}
	return lent, nil
}

// makeCopyFolder makes a folder for a copy of the tree at root. Go's build cache
// knows a package by its folder too, so the name is the same from run to run:
// only what has changed is then compiled again.
func (g *Go) makeCopyFolder(root string) (string, error) {
	sum := sha256.Sum256(fmt.Append(nil, os.Getuid(), root))
	for n := 0; ; n++ {
		folder := filepath.Join(filepath.Dir(g.Scratch), fmt.Sprintf("hotpath-%x-%03d", sum[:4], n))
		if err := os.Mkdir(folder, 0o700); !errors.Is(err, fs.ErrExist) {
			if err == nil {
				g.own(folder)
			}
			return folder, err
		}
	}
}

// place returns the side's own version of a path of the user's, which may be relative.
func (s *Side) place(path string) string {
	if s.copy == nil {
		return s.absolute(path)
	}
	path = s.copy.tree.absolute(path)
	if placed, ok := s.copy.Place(path); ok {
		return placed
	}
	return path
}

// existing is like place, but returns the user's file where the side has none.
func (s *Side) existing(path string) string {
	if _, err := os.Stat(s.place(path)); err != nil && s.copy != nil {
		return s.copy.tree.absolute(path)
	}
	return s.place(path)
}

func (s *Side) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.Dir, path)
}

// takeInventory sorts the files of the working tree s under root. Outside a repository, repo is nil.
func (s *Side) takeInventory(ctx context.Context, root string, repo *gitrev.Repository) (*mirror.Inventory, error) {
	if s.inventory != nil {
		return s.inventory, nil
	}
	inv := &mirror.Inventory{Built: mirror.NewSet(fromRoot(root, s.files())), Names: s.mentionedNames()}
	if repo != nil {
		tracked, trackedErr := repo.Tracked(ctx)
		ignored, ignoredErr := repo.Ignored(ctx)
		if err := errors.Join(trackedErr, ignoredErr); err != nil {
			return nil, err
		}
		inv.Tracked, inv.Ignored = mirror.NewSet(tracked), ignored
	}
	s.inventory = inv
	return inv, nil
}

// fromRoot returns the ways from root to those of the files that lie under it.
func fromRoot(root string, files []string) (paths []string) {
	for _, file := range files {
		if path, ok := (mirror.Copy{From: root}).Rel(file); ok {
			paths = append(paths, path)
		}
	}
	return paths
}
