package stack

import (
	"strings"
)

// WithoutTypeArguments turns "p.F[go.shape.int].func1" into "p.F[...].func1",
// as the runtime's tracebacks do. The shapes can run to thousands of characters.
func WithoutTypeArguments(function string) string {
	open, end := strings.IndexByte(function, '['), strings.LastIndexByte(function, ']')
	if open <= 0 || end < open {
		return function
	}
	return function[:open] + "[...]" + function[end+1:]
}

// PackageOf returns the import path in a function's full name, if it has one.
func PackageOf(function string) string {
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
	if IsRuntime(function) {
		return function // "maps.Put" would pass for the public package
	}
	// The linker escapes a dot in that element, as in "yaml%2ev3".
	return strings.ReplaceAll(function[strings.LastIndexByte(function, '/')+1:], "%2e", ".")
}

// IsRuntime reports whether a function is the Go runtime's.
func IsRuntime(function string) bool {
	return HasAnyPrefix(function, "runtime.", "runtime/internal/", "internal/runtime/")
}

// HasAnyPrefix reports whether s begins with any of the prefixes.
func HasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}
