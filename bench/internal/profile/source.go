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
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	sourcesFile = "sources.json.gz"

	listedWeight  = 0.01 // the share of any cost that makes a function hot
	maxListings   = 12
	maxWholeLines = 70 // a longer function is cut down to its costly lines
	contextLines  = 3
)

// A variantSource is what is saved for one variant beside its profiles. Variants
// do not share it, because two git revisions have different text under one name.
type variantSource struct {
	// Own lists the files in which costs are shown. What their code calls in any
	// other file is charged to the calling line.
	Own      []string  `json:"own"`
	Excerpts []excerpt `json:"excerpts"`

	// The first release saved none of these.
	Notes    []note         `json:"notes,omitempty"`
	Routines []savedRoutine `json:"routines,omitempty"`
	Heap     *Heap          `json:"heap,omitempty"`
	Waits    bool           `json:"waits,omitempty"` // it has a profile of its waits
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

// lostText stands for a line whose file cannot be read as it was compiled.
const lostText = "(the file has changed or gone since it was compiled)"

// excerpts reads the text of the stacks' hot functions.
func excerpts(stacks []stack, own []string, read func(file string) (string, error)) (all []excerpt) {
	total := sum(stacks).cost
	for _, f := range costsByLine(stacks, own) {
		if f.cum.Weight(total) < listedWeight || len(all) == maxListings {
			continue
		}
		lines := map[int]string{}
		if text, err := read(f.file); err == nil {
			lines = cut(f, text)
		} else {
			for n := range f.lines {
				lines[n] = lostText
			}
		}
		if len(lines) > 0 {
			all = append(all, excerpt{f.name, f.file, lines})
		}
	}
	return all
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
	lines := splitLines(text)
	kept := map[int]string{}
	keep := func(first, last int) {
		for n := max(first, 1); n <= min(last, len(lines)); n++ {
			kept[n] = lines[n-1]
		}
	}
	costly := slices.Sorted(maps.Keys(f.lines))
	first := cmp.Or(f.start, costly[0])
	var last int
	switch path.Ext(f.file) {
	case ".go":
		last = goEnd(text, first)
	case ".s":
		last = assemblyEnd(lines, first)
	default: // a grammar or a template, in which we cannot tell where a function ends
		for _, n := range costly {
			keep(n-contextLines, n+contextLines)
		}
		return kept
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

func splitLines(text string) []string {
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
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
