package toolchain

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// leastAlike is the share of its text that a package must have kept to count as
// moved, and not as replaced by another. It is the share that git asks of a renamed file.
const leastAlike = 0.5

var benchmarkDeclaration = regexp.MustCompile(`(?m)^func (Benchmark[\pL\pN_]*)\(`)

// findMoved looks in a copy for the packages of the working tree that lay in another
// folder then. It goes by their text, as git knows nothing of a move that is not staged.
func (s *Side) findMoved() {
	lost := slices.DeleteFunc(slices.Clone(s.copy.tree.Packages), func(own *Package) bool { return holdsGo(s.place(own.Dir)) })
	if len(lost) == 0 {
		return
	}
	s.moved = map[string]string{}
	gone := s.goneBenchmarks()
	for _, own := range lost {
		best, most := "", 0.0
		for _, folder := range gone {
			if !slices.ContainsFunc(folder.benchmarks, func(name string) bool { return slices.Contains(own.Benchmarks, name) }) {
				continue
			}
			if share := alike(own.Dir, filepath.Join(s.copy.To, folder.path)); share >= leastAlike && share > most {
				best, most = folder.path, share
			}
		}
		if best != "" {
			s.moved[own.Dir] = best
			s.patterns = append(s.patterns, s.place(own.Dir))
			gone = slices.DeleteFunc(gone, func(f benchmarkFolder) bool { return f.path == best })
		}
	}
}

type benchmarkFolder struct {
	path       string // from the root
	benchmarks []string
}

// goneBenchmarks returns the benchmarks of a copy that the working tree does not have in the same folder.
func (s *Side) goneBenchmarks() (gone []benchmarkFolder) {
	_ = fs.WalkDir(os.DirFS(s.copy.To), ".", func(path string, d fs.DirEntry, err error) error { // it returns only what this does
		if err != nil || !d.IsDir() {
			return nil //nolint:nilerr // what cannot be read holds no package
		}
		if d.Name() == "testdata" || d.Name() == "vendor" {
			return fs.SkipDir
		}
		if then := benchmarksIn(filepath.Join(s.copy.To, path)); len(then) > 0 {
			now := benchmarksIn(filepath.Join(s.copy.From, path))
			gone = append(gone, benchmarkFolder{path, slices.DeleteFunc(then, func(name string) bool { return slices.Contains(now, name) })})
		}
		return nil
	})
	return gone
}

func benchmarksIn(dir string) (names []string) {
	for _, match := range benchmarkDeclaration.FindAllStringSubmatch(textOf(dir, "*_test.go"), -1) {
		names = append(names, match[1])
	}
	return names
}

// alike returns the share of the smaller of two packages that is in lines which both have.
func alike(a, b string) float64 {
	textA, textB := textOf(a, "*.go"), textOf(b, "*.go")
	unmatched, shared := map[string]int{}, 0
	for line := range strings.Lines(textA) {
		unmatched[line]++
	}
	for line := range strings.Lines(textB) {
		if unmatched[line]--; unmatched[line] >= 0 {
			shared += len(line)
		}
	}
	return float64(shared) / float64(max(1, min(len(textA), len(textB))))
}

// textOf joins the files of a folder whose names match a pattern.
func textOf(dir, pattern string) string {
	var all strings.Builder
	names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are sound
	for _, name := range names {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		all.Write(text)
		all.WriteByte('\n')
	}
	return all.String()
}
