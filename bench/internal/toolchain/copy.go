package toolchain

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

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
	fill  func(to string) error  // writes the side's own code; nil if it has none
	takes func(path string) bool // chooses what it gets from the working tree besides
}

// copyInto makes side a copy of the working tree s, by a recipe, and returns the files that it took from s.
func (s *Side) copyInto(ctx context.Context, side *Side, r recipe) (taken []string, err error) {
	folder, err := s.tool.makeCopyFolder(s.root)
	if err != nil {
		return nil, err
	}
	c := &treeCopy{Copy: mirror.Copy{From: s.root, To: filepath.Join(folder, cmp.Or(strings.Trim(filepath.Base(s.root), `/\`), "tree"))}, tree: s}
	side.tool, side.copy, side.inventory = s.tool, c, s.inventory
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
	inventory := *s.inventory
	inventory.Skip = s.tool.ownFolders()
	if taken, err = c.Fill(ctx, &inventory, r.takes); err != nil {
		return nil, err
	}
	c.LinkSiblings()
	if side.goEnv, err = c.RewriteModules(s.Dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(side.Dir, 0o755); err != nil {
		return nil, err
	}
	if err := side.prepare(ctx); err != nil {
		return nil, side.blame(err)
	}
	return taken, nil
}

// makeCopyFolder makes a folder for a copy of the tree at root. Go's build cache
// knows a package by its folder too, so the name is the same from run to run:
// only what has changed is then compiled again. All names have one length, since
// code that formats its own file's path, as loggers do, costs more for a longer one.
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

// Root returns the top of the side's files. Its length is the same on all sides that are revisions.
func (s *Side) Root() string {
	if s.copy != nil {
		return s.copy.To
	}
	return s.root
}

// place returns the side's own version of a path of the user's, which may be relative.
func (s *Side) place(path string) string {
	if s.copy == nil {
		return s.absolute(path)
	}
	path = s.copy.tree.absolute(path)
	if folder, moved := s.moved[path]; moved {
		return filepath.Join(s.copy.To, folder)
	}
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

func (s *Side) absolute(path string) string { return resolve(s.Dir, path) }

// takeInventory finds the top of the working tree s, and sorts the files under it.
func (s *Side) takeInventory(ctx context.Context) (err error) {
	s.inventory = new(mirror.Inventory)
	if s.repo, s.noRepo = gitrev.Open(ctx, s.Dir); s.repo == nil {
		s.root = s.moduleRoot()
	} else {
		tracked, trackedErr := s.repo.Tracked(ctx)
		ignored, ignoredErr := s.repo.Ignored(ctx)
		s.root, s.inventory.Tracked, s.inventory.Ignored = s.repo.Root, mirror.NewSet(tracked), ignored
		err = errors.Join(trackedErr, ignoredErr)
	}
	s.inventory.Built = mirror.NewSet(fromRoot(s.root, s.files()))
	return err
}

// moduleRoot returns the top of the side's workspace or module.
func (s *Side) moduleRoot() string {
	top := s.Dir
	for _, file := range []string{s.settings["GOMOD"], s.settings["GOWORK"]} {
		if _, inside := within(filepath.Dir(file), top); inside && file != os.DevNull {
			top = filepath.Dir(file)
		}
	}
	top, _ = filepath.EvalSymlinks(top)
	return top
}

// ignores reports whether git ignores a file of the side.
func (s *Side) ignores(file string) bool {
	path, inside := mirror.Copy{From: s.Root()}.Rel(file)
	return inside && s.inventory != nil && !s.inventory.Tracked[path] && mirror.Under(path, s.inventory.Ignored)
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
