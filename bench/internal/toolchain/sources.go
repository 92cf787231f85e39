package toolchain

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// The go command's rule: no lower-case letter follows the prefix.
var benchmarkName = regexp.MustCompile(`^Benchmark($|\P{Ll})`)

// findBenchmarks reads the names from the source. Asking the test binary would
// run the TestMain of every package, also of those that we have no business with.
func findBenchmarks(dir string, testFiles []string) (names []string, err error) {
	for _, name := range testFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for _, decl := range file.Decls {
			// A package and its external tests may share a name; one pattern runs both.
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && benchmarkName.MatchString(f.Name.Name) && !slices.Contains(names, f.Name.Name) {
				names = append(names, f.Name.Name)
			}
		}
	}
	return names, nil
}

// A stamp changes when its file does.
type stamp struct{ size, modified int64 }

var sourceExtensions = []string{".go", ".s", ".c", ".cc", ".cpp", ".h"}

func stampSources(dirs []string) map[string]stamp {
	stamps := map[string]stamp{}
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir) // a folder that has gone shows by its missing files
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && slices.Contains(sourceExtensions, filepath.Ext(entry.Name())) {
				stamps[filepath.Join(dir, entry.Name())] = stamp{info.Size(), info.ModTime().UnixNano()}
			}
		}
	}
	return stamps
}

// changedFile returns a file that was edited, added or removed, if there is one.
func changedFile(before, after map[string]stamp) string {
	for _, files := range []map[string]stamp{before, after} {
		for path := range files {
			if before[path] != after[path] {
				return path
			}
		}
	}
	return ""
}
