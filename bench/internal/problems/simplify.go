package problems

import (
	"iter"
	"slices"
)

// chunks yields ranges of n things to remove: all of them, each half, each quarter,
// and so on down to each one.
func chunks(n int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for size := n; size > 0; size /= 2 {
			for from := 0; from < n; from += size {
				if !yield(from, min(from+size, n)) {
					return
				}
			}
		}
	}
}

// without returns a copy of s that lacks s[from:to].
func without[T any](s []T, from, to int) []T { return slices.Concat(s[:from], s[to:]) }

// below returns smaller values to try for n, in order: 0, 1, 2, 4 and so on, and n-1.
func below(n int) (values []int) {
	for v := 0; v < n-1; v = max(1, 2*v) {
		values = append(values, v)
	}
	if n > 0 {
		values = append(values, n-1)
	}
	return values
}

// indexes returns those of the cells that are wanted.
func indexes(cells []byte, wanted func(i int) bool) (found []int) {
	for i := range cells {
		if wanted(i) {
			found = append(found, i)
		}
	}
	return found
}

// filled returns a copy of cells with some set to a value.
func filled(cells []byte, indexes []int, value byte) []byte {
	cells = slices.Clone(cells)
	for _, i := range indexes {
		cells[i] = value
	}
	return cells
}
