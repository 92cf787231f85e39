// Package variant holds what the variants of every hot path have in common:
// a name, an idea, the limits they work within, and a way to decline.
package variant

import (
	"fmt"
	"strings"
)

// A Variant is one implementation of the hot path whose interface is T.
type Variant[T any] struct {
	Name string
	Idea string // one line, shown by `hotpath list` and in reports

	// New returns an instance that may reuse its buffers from call to call,
	// and so must not be shared between goroutines.
	New func(Options) T
}

// Find returns the variant with the given name, or an error that lists the
// names there are.
func Find[T any](variants []Variant[T], name string) (Variant[T], error) {
	names := make([]string, len(variants))
	for i, v := range variants {
		if v.Name == name {
			return v, nil
		}
		names[i] = v.Name
	}
	return Variant[T]{}, fmt.Errorf("no variant named %q: choose from %s", name, strings.Join(names, ", "))
}
