package reach

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/reach/objfile"
	"example.com/hotpath/bench/internal/toolchain"
)

// A goPackage is what `go list` says of a package.
type goPackage struct {
	ImportPath     string // "sort [sort.test]" if it is compiled for that test
	Dir            string
	Export         string // its archive in the build cache; empty unless it was compiled
	Standard       bool
	DepOnly        bool // no pattern matches it
	Imports        []string
	GoFiles        []string
	CgoFiles       []string
	EmbedFiles     []string
	DefaultGODEBUG string
}

// A build is the packages of a side, with all that they and their tests import.
// It reads each of their files once.
type build struct {
	side     *toolchain.Side
	packages map[string]*goPackage
	overlay  map[string]string
	archives map[string]*objfile.Archive
	sources  map[string]*sourceFile
}

func newBuild(side *toolchain.Side) *build {
	return &build{
		side: side, overlay: side.Overlay(),
		packages: map[string]*goPackage{}, archives: map[string]*objfile.Archive{}, sources: map[string]*sourceFile{},
	}
}

// list adds some packages. With the flag -export it compiles just what `go test`
// would, so the engine finds it all in the build cache.
func (b *build) list(ctx context.Context, args ...string) error {
	const fields = "-json=ImportPath,Dir,Standard,DepOnly,Imports,GoFiles,CgoFiles,EmbedFiles,DefaultGODEBUG,Export"
	out, err := b.side.Go(ctx, slices.Concat([]string{"list", "-e", "-deps", "-test", fields}, b.side.BuildFlags(), args)...)
	if err != nil {
		return fmt.Errorf("go list: %w%s", err, out.Excerpt())
	}
	for decoder := json.NewDecoder(strings.NewReader(out.Stdout)); decoder.More(); {
		p := new(goPackage)
		if err := decoder.Decode(p); err != nil {
			return fmt.Errorf("reading the output of go list: %w", err)
		}
		b.packages[p.ImportPath] = p
	}
	return nil
}

// linked returns the packages in a package's test binary, by their plain import paths.
func (b *build) linked(importPath string) map[string]*goPackage {
	linked := map[string]*goPackage{}
	for queue := []string{importPath + ".test"}; len(queue) > 0; queue = queue[1:] {
		path, _, _ := strings.Cut(queue[0], " ")
		if p := b.packages[queue[0]]; p != nil && linked[path] == nil && path != "unsafe" { // which has no archive
			linked[path], queue = p, append(queue, p.Imports...)
		}
	}
	return linked
}

// orderedAfter returns the imports that decide when a package is initialised among the user's others.
func (b *build) orderedAfter(p *goPackage) []string {
	return slices.DeleteFunc(slices.Sorted(slices.Values(p.Imports)), func(path string) bool { return b.packages[path] == nil || b.packages[path].Standard })
}

func (b *build) archive(p *goPackage) (_ *objfile.Archive, err error) {
	if b.archives[p.Export] == nil {
		b.archives[p.Export], err = objfile.Read(p.Export, b.side.Root())
	}
	return b.archives[p.Export], err
}

// ownSources returns the Go files of those packages that lie in the side's tree.
func (b *build) ownSources(packages map[string]*goPackage) (files []*sourceFile, err error) {
	for _, importPath := range slices.Sorted(maps.Keys(packages)) {
		p := packages[importPath]
		if p.Standard {
			continue
		}
		folder, own := fromRoot(b.side.Root(), p.Dir)
		if !own {
			continue
		}
		for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
			if filepath.IsAbs(name) { // the go command wrote it
				continue
			}
			path := filepath.Join(p.Dir, name)
			if b.sources[path] == nil {
				text, err := os.ReadFile(cmp.Or(b.overlay[path], path))
				if err != nil {
					return nil, err
				}
				if b.sources[path], err = parseSource(path, text); err != nil {
					return nil, err
				}
				b.sources[path].importPath, b.sources[path].name = importPath, filepath.ToSlash(filepath.Join(folder, name))
			}
			files = append(files, b.sources[path])
		}
	}
	return files, nil
}

// fromRoot returns the way from a root to a path below it, with slashes. The way to the root may hold links.
func fromRoot(root, path string) (_ string, below bool) {
	resolvedRoot, _ := filepath.EvalSymlinks(root)
	resolvedPath, _ := filepath.EvalSymlinks(path)
	for _, pair := range [][2]string{{root, path}, {resolvedRoot, path}, {resolvedRoot, resolvedPath}} {
		if way, err := filepath.Rel(pair[0], pair[1]); err == nil && filepath.IsLocal(way) {
			return filepath.ToSlash(way), true
		}
	}
	return "", false
}
