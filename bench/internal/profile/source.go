package profile

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/toolchain"
)

const (
	listedWeight  = 0.01 // the share of any cost that makes a function hot
	maxListings   = 12
	maxWholeLines = 70 // a longer function is cut down to its costly lines
	contextLines  = 3
)

// What stands for the text of a line that cannot be shown.
const (
	lostText    = "(no matching source)"
	ignoredText = "(not saved, since git ignores the file)"
)

// savedText returns the text of a listed line, or nothing.
func savedText(excerpts []store.Excerpt, file string, line int) string {
	for _, e := range excerpts {
		if text := e.Lines[line]; e.File == file && text != "" && text != lostText && text != ignoredText {
			return text
		}
	}
	return ""
}

// excerpts reads the text of the stacks' hot functions.
func excerpts(stacks []stack.Stack, own []string, read func(file string) (string, error)) (all []store.Excerpt) {
	total := stack.Sum(stacks).Cost
	for _, f := range stack.CostsByLine(stacks, own) {
		if f.Cum.Weight(total) < listedWeight || len(all) == maxListings {
			continue
		}
		lines := map[int]string{}
		if text, err := read(f.File); err == nil {
			lines = cut(f, text)
		} else {
			for n := range f.Lines {
				if lines[n] = lostText; errors.Is(err, toolchain.ErrIgnored) {
					lines[n] = ignoredText
				}
			}
		}
		if len(lines) > 0 {
			all = append(all, store.Excerpt{Function: f.Name, File: f.File, Lines: lines})
		}
	}
	return all
}

// ownFiles returns the files that are nearest to the user: theirs if any ran,
// but the standard library's when that is what is being measured.
func ownFiles(stacks []stack.Stack, files map[string]sourceFile) []string {
	byOwner := map[owner][]string{}
	nearest := standardLibrary
	for _, s := range stacks {
		for _, f := range s.Frames {
			who := files[f.File].owner
			byOwner[who] = append(byOwner[who], f.File)
			nearest = max(nearest, who)
		}
	}
	slices.Sort(byOwner[nearest])
	return slices.Compact(byOwner[nearest])
}

// cut returns the lines of a file that show a function.
func cut(f *stack.FunctionLines, text string) map[int]string {
	lines := splitLines(text)
	kept := map[int]string{}
	keep := func(first, last int) {
		for n := max(first, 1); n <= min(last, len(lines)); n++ {
			kept[n] = lines[n-1]
		}
	}
	costly := slices.Sorted(maps.Keys(f.Lines))
	first := cmp.Or(f.Start, costly[0])
	var last int
	switch path.Ext(f.File) {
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
		if line := lines[n-1]; strings.TrimSpace(line) != "" && stack.HasAnyPrefix(line, "\t", " ") {
			end = n
		}
	}
	return end
}
