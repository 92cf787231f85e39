package profile

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"
)

var (
	unsafeInFileName = regexp.MustCompile(`[^A-Za-z0-9_]+`)
	plainFileName    = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)
	windowsDevice    = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// hashedName returns a file name that resembles name, and that differs from
// that of any other name even where letter case is ignored.
func hashedName(name string) string {
	const maxLength = 40
	slug := unsafeInFileName.ReplaceAllString(name, "_")
	hash := sha256.Sum256([]byte(name))
	return slug[:min(len(slug), maxLength)] + "_" + hex.EncodeToString(hash[:4])
}

// fileStem returns how the names of a variant's files begin.
func fileStem(impl string) string {
	if plainFileName.MatchString(impl) && !windowsDevice.MatchString(impl) {
		return impl
	}
	return "_" + hashedName(impl) // no plain name begins so
}

// withoutTypeArguments turns "p.F[go.shape.int].func1" into "p.F[...].func1",
// as the runtime's tracebacks do. The shapes can run to thousands of characters.
func withoutTypeArguments(function string) string {
	open, end := strings.IndexByte(function, '['), strings.LastIndexByte(function, ']')
	if open <= 0 || end < open {
		return function
	}
	return function[:open] + "[...]" + function[end+1:]
}

// packageOf returns the import path in a function's full name, if it has one.
func packageOf(function string) string {
	name := strings.LastIndexByte(function, '/') + 1
	dot := strings.IndexByte(function[name:], '.')
	if dot < 0 {
		return ""
	}
	return function[:name+dot]
}

// ShortName returns a function's name with only the last element of its import
// path: "rotate.(*inPlace).Turn".
func ShortName(function string) string {
	if isRuntime(function) {
		return function // "maps.Put" would pass for the public package
	}
	// The linker escapes a dot in that element, as in "yaml%2ev3".
	return strings.ReplaceAll(function[strings.LastIndexByte(function, '/')+1:], "%2e", ".")
}

func isRuntime(function string) bool {
	return hasAnyPrefix(function, "runtime.", "runtime/internal/", "internal/runtime/")
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}
