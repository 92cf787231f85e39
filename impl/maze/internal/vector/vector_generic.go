//go:build !amd64 || purego

package vector

import "example.com/hotpath/impl/maze/board"

// Available reports whether this CPU and this build can run Play.
func Available() bool { return false }

func play([]byte, int, []board.Point, *board.Point, int) (steps int64, key uint16) {
	panic("vector: Play needs AVX2")
}
