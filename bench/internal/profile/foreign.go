package profile

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
)

// Match sets a foreign profile beside the checkout that holds dir, if there is one.
// It names the profile's files by import path, and returns the hot source with the
// compiler's decisions. The warning, if any, says what source is lacking and why.
func Match(ctx context.Context, f *store.Foreign, dir string) (source store.Source, warning string, err error) {
	scratch, err := os.MkdirTemp("", "hotpath-compiler-")
	if err != nil {
		return source, "", err
	}
	defer os.RemoveAll(scratch)
	c := openCheckout(ctx, dir)
	reader := rawReader{locator: newLocator(c.adopt(f.Stacks))}
	set := f.Set()
	var shown, mismatches []string
	var uncompiled error
	capture := Capture{ReadSource: func(file string) ([]byte, error) {
		text, err := c.read(file)
		if mismatch, ok := errors.AsType[mismatchError](err); ok {
			mismatches = append(mismatches, string(mismatch))
		} else if err == nil {
			shown = append(shown, file)
		}
		return text, err
	}, Diagnose: func([]string) (string, error) {
		uncompiled = c.diagnose(ctx, shown, scratch)
		return scratch, uncompiled
	}}
	portable := map[stack.Frame]stack.Frame{}
	for _, s := range f.Stacks {
		for i, frame := range s.Frames {
			if _, known := portable[frame]; !known {
				portable[frame] = reader.portable(frame)
			}
			s.Frames[i] = portable[frame]
		}
	}
	source = capture.code(set, reader)
	source.Notes = notes(set, source, readDecisions(capture.diagnose(source.Excerpts), source.Excerpts, reader.locator), nil)
	switch mismatches = slices.Compact(slices.Sorted(slices.Values(mismatches))); {
	case len(mismatches) > 0:
		warning = "the source here does not match the profile: " + strings.Join(mismatches[:min(3, len(mismatches))], "; ") +
			". The figures stand, but such files are not shown. Check out the revision that was profiled."
	case len(shown) == 0 && len(source.Excerpts) > 0:
		warning = "the profile's code is not in this folder's module, so its source is not shown. Run this in a checkout of that code, with Go on PATH."
	case len(shown) > 0 && uncompiled != nil:
		warning = "the compiler's decisions are not shown, as the code does not compile here: " + uncompiled.Error()
	}
	return source, warning, ctx.Err()
}

// adopt rewrites the stacks' file names as they would be on this machine, and
// returns the import path of each of their folders.
func (c *checkout) adopt(stacks []stack.Stack) (sources map[string]string) {
	recorded := map[string]map[stack.Frame]bool{} // by folder, with base names
	for _, s := range stacks {
		for _, f := range s.Frames {
			folder, base := splitFile(f.File)
			if recorded[folder] == nil {
				recorded[folder] = map[stack.Frame]bool{}
			}
			recorded[folder][stack.Frame{Function: f.Function, File: base, Line: f.Line, Start: f.Start}] = true
		}
	}
	delete(recorded, "") // the compiler's and cgo's own files
	sources = map[string]string{c.goroot + "runtime": "runtime"}
	for importPath, folder := range c.folders {
		sources[folder] = importPath
	}
	here := map[string]string{}
	for folder, set := range recorded {
		frames := slices.Collect(maps.Keys(set))
		importPath := commonestPackage(frames)
		if importPath == "main" {
			importPath = c.mainPackage(folder, frames)
		}
		if importPath == "" {
			continue
		}
		here[folder] = c.folderOf(importPath, strings.TrimSuffix(folder, "/"))
		sources[here[folder]] = importPath
		for _, f := range frames {
			file := filepath.FromSlash(path.Join(here[folder], f.File))
			c.sampled[file] = append(c.sampled[file], f)
		}
	}
	for _, s := range stacks {
		for i, f := range s.Frames {
			folder, base := splitFile(f.File)
			s.Frames[i].File = path.Join(here[folder], base)
		}
	}
	return sources
}

// splitFile splits a path from any system.
func splitFile(file string) (folder, base string) {
	return path.Split(strings.ReplaceAll(file, `\`, "/"))
}

// generatedName matches the functions that the compiler makes and names: closures,
// the bodies of loops over functions, wrappers and initializers.
var generatedName = regexp.MustCompile(`\.(func|gowrap|deferwrap|init\.?)\d*(\.\d+)*$|-range\d+|-fm$`)

// commonestPackage returns the package of a folder's frames. A few may be named
// for another: a closure whose maker was inlined there, or a //go:linkname.
func commonestPackage(frames []stack.Frame) (commonest string) {
	const ofDeclared, ofGenerated = 100, 1
	votes, voted := map[string]int{}, map[string]bool{}
	for _, f := range frames {
		weight := ofDeclared
		if generatedName.MatchString(f.Function) {
			weight = ofGenerated
		}
		if importPath := importPathOf(f.Function); importPath != "" && !voted[f.Function] {
			votes[importPath] += weight
		}
		voted[f.Function] = true
	}
	for _, importPath := range slices.Sorted(maps.Keys(votes)) {
		if votes[importPath] > votes[commonest] {
			commonest = importPath
		}
	}
	return commonest
}

// mainPackage returns the checkout's command that is most like a recorded folder,
// since a profile calls every one "main": by its path, and then by its lines.
func (c *checkout) mainPackage(recorded string, frames []stack.Frame) string {
	best, bestScore := "main", []int{0, 0}
	for _, importPath := range c.commands {
		score := []int{commonEnding(moduleVersion.ReplaceAllString(recorded, ""), importPath), 0}
		for _, f := range frames {
			if file := c.parse(filepath.Join(c.folders[importPath], f.File)); file != nil {
				if score[1]++; file.mismatch(f) == "" {
					score[1]++
				}
			}
		}
		if score[1] > 0 && slices.Compare(score, bestScore) > 0 {
			best, bestScore = importPath, score
		}
	}
	return best
}

// commonEnding returns in how many elements two paths end alike.
func commonEnding(a, b string) (n int) {
	as, bs := strings.Split(path.Clean(a), "/"), strings.Split(b, "/")
	for n < min(len(as), len(bs)) && as[len(as)-1-n] == bs[len(bs)-1-n] {
		n++
	}
	return n
}

// folderOf returns a package's folder. For one that the checkout lacks it makes up
// a name that tells the locator whose code it is.
func (c *checkout) folderOf(importPath, recorded string) string {
	if folder, known := c.folders[importPath]; known {
		return folder
	}
	host, _, _ := strings.Cut(importPath, "/")
	switch {
	case !strings.Contains(host, ".") && (recorded == importPath || strings.HasSuffix(recorded, "/src/"+importPath)):
		return path.Join(c.goroot, importPath)
	case moduleVersion.MatchString(recorded) && importPath != "main" || strings.HasSuffix(recorded, "vendor/"+importPath):
		return fmt.Sprintf("/absent/%s@v0", importPath)
	}
	return path.Join("/absent", importPath)
}
