package profile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	sourcesFile = "sources.json.gz"

	listedWeight  = 0.01 // the share of the time or bytes that makes a function hot
	maxListings   = 12
	maxWholeLines = 70 // a longer function is cut down to its costly lines
	contextLines  = 3
)

// A variantSource is the source text saved for one variant. Variants do not
// share it, because two git revisions have different text under one name.
type variantSource struct {
	// Own lists the files in which costs are shown. What their code calls in any
	// other file is charged to the calling line.
	Own      []string  `json:"own"`
	Excerpts []excerpt `json:"excerpts"`
}

// An excerpt is the text of a hot function, by line number.
type excerpt struct {
	Function string         `json:"function"`
	File     string         `json:"file"`
	Lines    map[int]string `json:"lines"`
}

// writeSources saves the sources, which are keyed by the name of a CPU profile.
func writeSources(folder string, sources map[string]variantSource) error {
	return writeGzip(filepath.Join(folder, sourcesFile), func(w io.Writer) error { return json.NewEncoder(w).Encode(sources) })
}

func readSources(folder string) (map[string]variantSource, error) {
	path := filepath.Join(folder, sourcesFile)
	data, err := readGzip(path)
	if err != nil {
		return nil, err
	}
	var sources map[string]variantSource
	if err := json.Unmarshal(data, &sources); err != nil {
		return nil, fmt.Errorf("%s: the file is damaged: %w", path, err)
	}
	return sources, nil
}

// collectSource reads the text of the stacks' hot functions. It leaves out what
// it cannot read: a profile is of use without.
func collectSource(stacks []stack, files map[string]sourceFile) variantSource {
	source := variantSource{Own: ownFiles(stacks, files)}
	total := sum(stacks).cost
	for _, f := range costsByLine(stacks, source.Own) {
		if f.cum.weight(total) < listedWeight || len(source.Excerpts) == maxListings {
			continue
		}
		text, err := os.ReadFile(files[f.file].diskPath)
		if err != nil {
			continue
		}
		if lines := cut(f, string(text)); len(lines) > 0 {
			source.Excerpts = append(source.Excerpts, excerpt{f.name, f.file, lines})
		}
	}
	return source
}

// ownFiles returns the files that are nearest to the user: theirs if any ran,
// but the standard library's when that is what is being measured.
func ownFiles(stacks []stack, files map[string]sourceFile) []string {
	byOwner := map[owner][]string{}
	nearest := standardLibrary
	for _, s := range stacks {
		for _, f := range s.frames {
			who := files[f.file].owner
			byOwner[who] = append(byOwner[who], f.file)
			nearest = max(nearest, who)
		}
	}
	slices.Sort(byOwner[nearest])
	return slices.Compact(byOwner[nearest])
}

// cut returns the lines of a file that show a function.
func cut(f *functionLines, text string) map[int]string {
	lines := strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
	kept := map[int]string{}
	keep := func(first, last int) {
		for n := max(first, 1); n <= min(last, len(lines)); n++ {
			kept[n] = lines[n-1]
		}
	}
	costly := slices.Sorted(maps.Keys(f.lines))
	first := cmp.Or(f.start, costly[0])
	last := assemblyEnd(lines, first)
	if strings.HasSuffix(f.file, ".go") {
		last = goEnd(text, first)
	}
	if last-first < maxWholeLines {
		keep(first, last)
	}
	keep(first, first)
	for _, n := range costly {
		switch {
		case n < first || n > last:
			keep(n, n)
		case last-first >= maxWholeLines:
			keep(max(n-contextLines, first), min(n+contextLines, last))
		}
	}
	return kept
}

// goEnd returns the last line of the function that starts on a line.
func goEnd(text string, start int) int {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", text, parser.SkipObjectResolution)
	if err != nil {
		return start
	}
	end := start
	for node := range ast.Preorder(file) {
		switch node.(type) {
		case *ast.FuncDecl, *ast.FuncLit, *ast.RangeStmt: // the body of a range over a function is a function too
			if positions.PositionFor(node.Pos(), false).Line == start {
				end = max(end, positions.PositionFor(node.End(), false).Line)
			}
		}
	}
	return end
}

// assemblyEnd returns the last instruction before the next TEXT directive.
func assemblyEnd(lines []string, start int) int {
	end := start
	for n := start + 1; n <= len(lines) && !strings.HasPrefix(lines[n-1], "TEXT"); n++ {
		if line := lines[n-1]; strings.TrimSpace(line) != "" && hasAnyPrefix(line, "\t", " ") {
			end = n
		}
	}
	return end
}
