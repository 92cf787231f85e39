package profile

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/hotpath/bench/internal/profile/stack"
)

// An owner says whose code a file is. Costs are shown in the code that is
// nearest to the user, which is the highest owner that a profile holds.
type owner int

const (
	nobody owner = iota // the runtime, the harness and generated code
	standardLibrary
	dependency
	user
)

// A sourceFile is a file named in a raw profile.
type sourceFile struct {
	diskPath string
	owner    owner
}

// A locator gives files names that hold nothing of this machine, and remembers
// where they are.
type locator struct {
	importPaths map[string]string // by folder, with forward slashes
	folders     map[string]string // the reverse
	goroot      string            // its src folder, with a final slash
	files       map[string]sourceFile
}

func newLocator(sources map[string]string) *locator {
	l := &locator{importPaths: map[string]string{}, folders: map[string]string{}, files: map[string]sourceFile{}}
	for folder, importPath := range sources {
		folder = filepath.ToSlash(folder)
		l.importPaths[folder], l.folders[importPath] = importPath, folder
	}
	l.goroot = strings.TrimSuffix(l.folders["runtime"], "runtime")
	return l
}

var moduleVersion = regexp.MustCompile(`@v[^/]*`)

// portable returns the frame with its file named by import path and base name.
func (l *locator) portable(f stack.Frame) stack.Frame {
	f.Function = stack.WithoutTypeArguments(f.Function)
	if f.File == "" {
		return f
	}
	folder, base := splitFile(f.File)
	folder = path.Clean(folder)
	// Under -trimpath the folder is an import path already, but for a version.
	if onDisk, trimmed := l.folders[moduleVersion.ReplaceAllString(folder, "")]; trimmed {
		folder = onDisk
	}
	if importPath, known := l.importPaths[folder]; known {
		f.File = path.Join(importPath, base)
		l.files[f.File] = sourceFile{filepath.FromSlash(path.Join(folder, base)), l.ownerOf(folder, importPath)}
		return f
	}
	// A //line directive may name any file, which belongs with its function's package.
	importPath := importPathOf(f.Function)
	diskPath := filepath.FromSlash(f.File)
	f.File = path.Join(importPath, base)
	if home, known := l.folders[importPath]; known && l.files[f.File].diskPath == "" {
		if !filepath.IsAbs(diskPath) {
			diskPath = filepath.Join(home, diskPath)
		}
		if _, err := os.Stat(diskPath); err == nil { // cgo's and the compiler's own files are not there
			l.files[f.File] = sourceFile{diskPath, l.ownerOf(home, importPath)}
		}
	}
	return f
}

// importPathOf returns the package in whose folder a function is declared, if it has one.
func importPathOf(function string) string {
	return strings.TrimSuffix(strings.ReplaceAll(stack.PackageOf(function), "%2e", "."), "_test")
}

// name returns the portable name of a file that holds code of a function.
func (l *locator) name(file, function string) string {
	return l.portable(stack.Frame{Function: function, File: file}).File
}

func (l *locator) ownerOf(folder, importPath string) owner {
	switch {
	case stack.IsHarnessPackage(importPath) || importPath == "testing" || strings.HasPrefix(importPath, "testing/internal/") || stack.IsRuntime(importPath+".") || strings.HasPrefix(importPath, "internal/"):
		return nobody
	case l.goroot != "" && strings.HasPrefix(folder, l.goroot):
		return standardLibrary
	case strings.Contains(folder, "@v") || strings.HasSuffix(folder, "/vendor/"+importPath):
		return dependency
	}
	return user
}
