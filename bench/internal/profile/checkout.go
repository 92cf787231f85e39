package profile

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/stack"
)

// A checkout is the code at hand, which may or may not be that of a foreign profile.
type checkout struct {
	dir      string
	folders  map[string]string // of its packages and their imports, by import path; with forward slashes
	commands []string          // the import paths of its main packages
	goroot   string            // its src folder, with a final slash

	sampled map[string][]stack.Frame // the lines that the profile names, by file
	parsed  map[string]*goFile
}

// openCheckout lists the module or workspace that holds dir. Outside any, or
// without Go, the checkout is empty.
func openCheckout(ctx context.Context, dir string) *checkout {
	c := &checkout{dir: dir, folders: map[string]string{}, goroot: "/absent/go/src/", sampled: map[string][]stack.Frame{}, parsed: map[string]*goFile{}}
	list, _ := c.goList(ctx, "-e", "-deps", "-f", "{{.ImportPath}}\t{{.Name}}\t{{.Dir}}", "work")
	for line := range strings.Lines(list) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if len(fields) != 3 || fields[2] == "" {
			continue
		}
		if c.folders[fields[0]] = filepath.ToSlash(fields[2]); fields[1] == "main" {
			c.commands = append(c.commands, fields[0])
		}
	}
	if folder, known := c.folders["runtime"]; known {
		c.goroot = strings.TrimSuffix(folder, "runtime")
	}
	return c
}

func (c *checkout) goList(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", append([]string{"list", "-buildvcs=false"}, args...)...)
	cmd.Dir = c.dir
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(strings.Join(strings.Fields(string(exit.Stderr)), " "))
	}
	return string(out), err
}

// packageOf returns the import path of a file's package, if the checkout has it.
func (c *checkout) packageOf(file string) (string, bool) {
	for importPath, folder := range c.folders {
		if folder == path.Dir(filepath.ToSlash(file)) {
			return importPath, true
		}
	}
	return "", false
}

// diagnose has the compiler log its decisions on the packages of some files into a folder.
func (c *checkout) diagnose(ctx context.Context, files []string, folder string) error {
	// As a URL, the folder may have spaces in its name.
	destination := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(folder), "/")}
	flags := []string{"-export", "-trimpath=false"}
	var packages []string
	for _, file := range files {
		if strings.HasSuffix(file, "_test.go") {
			flags = append(flags, "-test")
		}
		if importPath, _ := c.packageOf(file); !slices.Contains(packages, importPath) {
			packages, flags = append(packages, importPath), append(flags, fmt.Sprintf("-gcflags=%s=-json=0,%s", importPath, &destination))
		}
	}
	if len(packages) == 0 {
		return fs.ErrNotExist
	}
	_, err := c.goList(ctx, append(flags, packages...)...)
	return err
}

// A mismatchError says how a file differs from the one that was profiled.
type mismatchError string

func (e mismatchError) Error() string { return string(e) }

// read returns a file of the checkout, unless it cannot be the one that was profiled.
// A profile holds no text, so an edit that moves no line goes unnoticed.
func (c *checkout) read(file string) ([]byte, error) {
	if _, known := c.packageOf(file); !known {
		return nil, fs.ErrNotExist
	}
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, mismatchError(filepath.Base(file) + " is missing")
	}
	if err != nil || filepath.Ext(file) != ".go" {
		return text, err
	}
	parsed := c.parse(file)
	if parsed == nil {
		return nil, mismatchError(filepath.Base(file) + " does not parse")
	}
	slices.SortFunc(c.sampled[file], func(a, b stack.Frame) int { return a.Line - b.Line })
	for _, f := range c.sampled[file] {
		if why := parsed.mismatch(f); why != "" {
			return nil, mismatchError("in " + filepath.Base(file) + ", " + why)
		}
	}
	return text, nil
}

// A goFile is where a file's functions lie.
type goFile struct {
	lines     []string
	functions map[string][][2]int // the first and last lines of those of a name, without its receiver
}

// parse returns nil for a file that is missing or is not Go.
func (c *checkout) parse(file string) *goFile {
	if parsed, tried := c.parsed[file]; tried {
		return parsed
	}
	c.parsed[file] = nil
	text, err := os.ReadFile(file)
	if err != nil {
		return nil
	}
	positions := token.NewFileSet()
	syntax, err := parser.ParseFile(positions, "", text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	parsed := &goFile{splitLines(string(text)), map[string][][2]int{}}
	for _, declaration := range syntax.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok {
			span := [2]int{positions.PositionFor(f.Pos(), false).Line, positions.PositionFor(f.End(), false).Line}
			parsed.functions[f.Name.Name] = append(parsed.functions[f.Name.Name], span)
		}
	}
	c.parsed[file] = parsed
	return parsed
}

// mismatch says why a frame cannot be of the file, or returns nothing.
func (g *goFile) mismatch(f stack.Frame) string {
	if f.Line <= 0 {
		return ""
	}
	if !generatedName.MatchString(f.Function) {
		name := strings.TrimSuffix(f.Function, "[...]")
		name = name[strings.LastIndexByte(name, '.')+1:]
		spans := g.functions[name]
		switch at := slices.IndexFunc(spans, func(s [2]int) bool { return s[0] == f.Start || f.Start == 0 && s[0] <= f.Line && f.Line <= s[1] }); {
		case len(spans) == 0:
			return "there is no function " + name
		case at < 0 && f.Start > 0:
			return fmt.Sprintf("%s begins on line %d, not %d", name, spans[0][0], f.Start)
		case at < 0 || f.Line > spans[at][1]:
			return fmt.Sprintf("%s does not hold line %d", name, f.Line)
		}
	}
	if f.Line > len(g.lines) || strings.TrimSpace(g.lines[f.Line-1]) == "" || strings.HasPrefix(strings.TrimSpace(g.lines[f.Line-1]), "//") {
		return fmt.Sprintf("line %d has no code", f.Line)
	}
	return ""
}
