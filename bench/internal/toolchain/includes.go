package toolchain

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Go's build cache knows a package by the files in its own folder. After an edit to
// a file that C or assembly includes from another folder, it serves the old code. So
// one Go file of such a package is overlaid with a copy that ends in their checksum.

var (
	includeLine     = regexp.MustCompile(`(?:#[ \t]*(?:include|include_next|import|embed)|\.incbin|\.include)[ \t]*\\?["<]([^">\\\n]+)`)
	computedInclude = regexp.MustCompile(`#[ \t]*include[ \t]+[A-Za-z_]`)
	searchFlag      = regexp.MustCompile(`^(-I|-iquote|-isystem|-idirafter|-include|-imacros)(.*)`)
)

// includes returns the files that a package may include, whatever the #if lines
// say. They are not all if a macro names one.
func (s *Side) includes(l *listed) (files []string, complete bool) {
	var queue []string
	for _, name := range slices.Concat(l.CgoFiles, l.CFiles, l.CXXFiles, l.MFiles, l.FFiles, l.SFiles) {
		queue = append(queue, filepath.Join(l.Dir, name))
	}
	if len(queue) == 0 {
		return nil, true
	}
	searched := s.searched(l)
	add := func(path string) {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !slices.Contains(files, path) {
			files, queue = append(files, path), append(queue, path)
		}
	}
	for _, path := range searched {
		add(path)
	}
	for complete = true; len(queue) > 0; queue = queue[1:] {
		text, _ := os.ReadFile(s.Source(queue[0])) // the compiler reports a file that cannot be read
		complete = complete && !computedInclude.Match(text)
		for _, match := range includeLine.FindAllSubmatch(text, -1) {
			for _, folder := range slices.Concat([]string{filepath.Dir(queue[0])}, searched) {
				add(resolve(folder, string(match[1])))
			}
		}
	}
	return files, complete
}

// searched returns the folders in which a package's compilers look, and the files that flags have them include.
func (s *Side) searched(l *listed) []string {
	flags := slices.Concat(l.CgoCPPFLAGS, l.CgoCFLAGS, l.CgoCXXFLAGS)
	for _, text := range append(s.flagValues("asmflags"), s.settings["CGO_CPPFLAGS"], s.settings["CGO_CFLAGS"], s.settings["CGO_CXXFLAGS"]) {
		flags = append(flags, splitQuoted(text)...)
	}
	paths := []string{l.Dir}
	for i, flag := range flags {
		if match := searchFlag.FindStringSubmatch(flag); match != nil && match[2] != "" {
			paths = append(paths, resolve(l.Dir, strings.TrimPrefix(match[2], "=")))
		} else if match != nil && i+1 < len(flags) {
			paths = append(paths, resolve(l.Dir, flags[i+1]))
		}
	}
	return paths
}

// trackIncludes has a package compiled again whenever a file that it includes has changed, and returns those files.
func (s *Side) trackIncludes(l *listed) ([]string, error) {
	files, complete := s.includes(l)
	unseen := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return slices.Contains(l.files(), file) })
	if goFiles := slices.Concat(l.GoFiles, l.CgoFiles); len(goFiles) > 0 && (len(unseen) > 0 || !complete) {
		sum := sha256.New()
		for _, file := range unseen {
			text, _ := os.ReadFile(file)
			fmt.Fprintln(sum, checksum(text))
		}
		if !complete {
			fmt.Fprintln(sum, s.tool.opened.Format(time.RFC3339Nano))
		}
		// Not a test file, which the package is also compiled without.
		i := max(0, slices.IndexFunc(goFiles, func(name string) bool { return !strings.HasSuffix(name, "_test.go") }))
		return unseen, s.appendTo(filepath.Join(l.Dir, goFiles[i]), fmt.Sprintf("\n// %x\n", sum.Sum(nil)))
	}
	return unseen, nil
}

// resolve returns a path as seen from a folder.
func resolve(folder, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}
