package reach

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/reach/objfile"
)

// An exposure is how near to the change some code comes.
type exposure int

const (
	unreachable exposure = iota // nothing that it refers to leads there
	indirect                    // only a type's list of methods does: by reflection, or an assertion to an interface
	direct                      // calls, function values or interface values do, if they are ever used
	changed                     // it differs, or uses data, types or unwatched code that differ
)

// A node is all the symbols of one name in a binary.
type node struct {
	symbols   []*objfile.Symbol
	referrers []*node
	functions []*function // one of which runs whenever it does; none if it cannot be watched
	exposure  exposure
}

// A graph is the symbols of a binary's packages, by name.
type graph map[string]*node

func (g graph) add(archive *objfile.Archive) {
	for i, s := range archive.Symbols {
		if g[s.Name] == nil {
			g[s.Name] = new(node)
		}
		g[s.Name].symbols = append(g[s.Name].symbols, &archive.Symbols[i])
	}
}

func (n *node) digests() (all []objfile.Digest) {
	for _, s := range n.symbols {
		all = append(all, s.Digest)
	}
	slices.SortFunc(all, func(a, b objfile.Digest) int { return bytes.Compare(a[:], b[:]) })
	return slices.Compact(all)
}

// locate finds the source of each function among the files that can be watched.
func (g graph) locate(files []*sourceFile) {
	type place struct {
		file string
		line int
	}
	at := map[place][]*function{}
	for _, file := range files {
		for _, f := range file.functions {
			name := f.position.Filename
			// The second is its name under -trimpath.
			for _, name := range []string{filepath.ToSlash(name), strings.TrimSuffix(file.importPath, "_test") + "/" + filepath.Base(name)} {
				at[place{name, f.position.Line}] = append(at[place{name, f.position.Line}], f)
			}
		}
	}
	for name, n := range g {
		for _, file := range n.symbols[0].Files {
			for _, f := range at[place{file, n.symbols[0].StartLine}] {
				if f.compilesTo(name) {
					n.functions = append(n.functions, f)
				}
			}
		}
	}
	// The compiler writes T.M-fm for a method value, and (*T).M if only T.M is declared. Each runs the method.
	for name, n := range g {
		method := strings.TrimSuffix(name, "-fm")
		for _, wrapped := range []*node{g[method], g[pointerReceiver.ReplaceAllString(method, "$1")]} {
			if n.functions == nil && n.symbols[0].IsFunc && wrapped != nil {
				n.functions = wrapped.functions
			}
		}
	}
}

var (
	pointerReceiver = regexp.MustCompile(`\(\*(.*)\)`)
	typeArguments   = regexp.MustCompile(`\[.*\]`)
	literalName     = regexp.MustCompile(`\.func\d+(\.\d+)*$`)
	initName        = regexp.MustCompile(`\.init\.\d+$`)
)

// compilesTo tells a function's own symbol from others that start on its line,
// such as a package's initialiser.
func (f *function) compilesTo(symbol string) bool {
	switch f.name {
	case "":
		return literalName.MatchString(symbol)
	case "init":
		return initName.MatchString(symbol)
	}
	return strings.HasSuffix(typeArguments.ReplaceAllString(symbol, ""), "."+f.name)
}

// expose gives each node of head its exposure to what differs from the base.
func (g graph) expose(base graph) {
	var queue []*node
	for name, n := range g {
		for _, s := range n.symbols {
			for _, ref := range s.Refs {
				if target := g[ref]; target != nil {
					target.referrers = append(target.referrers, n)
				}
			}
		}
		// A shared symbol that seems new may have been in a package that we did not read.
		if old := base[name]; old == nil && !n.symbols[0].Shared || old != nil && !slices.Equal(old.digests(), n.digests()) {
			n.exposure, queue = changed, append(queue, n)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, referrer := range queue[0].referrers {
			if e := queue[0].passedTo(referrer); e > referrer.exposure {
				referrer.exposure, queue = e, append(queue, referrer)
			}
		}
	}
}

// passedTo returns the exposure that a node gives to one that refers to it.
func (n *node) passedTo(referrer *node) exposure {
	switch {
	case n.exposure == changed && n.functions == nil: // nothing would show that it was used
		return changed
	case n.symbols[0].IsFunc && !referrer.symbols[0].IsFunc && strings.HasPrefix(referrer.symbols[0].Name, "type:"):
		return indirect
	}
	return min(n.exposure, direct)
}

// exposures returns that of each function in the source, where it is not unreachable.
func (g graph) exposures() map[*function]exposure {
	all := map[*function]exposure{}
	for _, n := range g {
		for _, f := range n.functions {
			if n.exposure > all[f] {
				all[f] = n.exposure
			}
		}
	}
	return all
}

// initExposure returns that of the code which runs before main.
func (g graph) initExposure(base graph) (e exposure) {
	for name := range base {
		if strings.HasSuffix(name, objfile.InitSuffix) && g[name] == nil {
			return changed
		}
	}
	for name, n := range g {
		if strings.HasSuffix(name, objfile.InitSuffix) {
			e = max(e, n.exposure)
		}
	}
	return e
}

// variableBytes returns the size of all variables, which the collector scans whoever uses them.
func (g graph) variableBytes() (total int) {
	for _, n := range g {
		total += n.symbols[0].VariableSize
	}
	return total
}
