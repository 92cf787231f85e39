// Package marblegen draws seeded marble boards.
package marblegen

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"sync"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/variant"
)

// largeWalls is the share of walls inside a large board.
const largeWalls = 0.2

// Board draws a board whose inner cells are walls with the given probability,
// and then puts the marbles and the hole on three of them, chosen uniformly.
// It needs three inner cells or more.
func Board(rng *rand.Rand, rows, cols int, walls float64) *marble.Problem {
	cells := bytes.Repeat([]byte{marble.Wall}, rows*cols)
	for row := 1; row < rows-1; row++ {
		for col := 1; col < cols-1; col++ {
			if rng.Float64() >= walls {
				cells[row*cols+col] = marble.Floor
			}
		}
	}
	return withPieces(rng, rows, cols, cells)
}

// judgeBoard is Board for sides up to 10, which pools need by the ten thousand. It
// takes a row from one random word, a byte for each cell, and so needs no branch.
func judgeBoard(rng *rand.Rand, rows, cols int, walls float64) *marble.Problem {
	cells, lowestFloor := bytes.Repeat([]byte{marble.Wall}, rows*cols), int(256*walls+0.5)
	for row := 1; row < rows-1; row++ {
		inside, random := cells[row*cols+1:][:cols-2], rng.Uint64()
		for col := range inside {
			isWall := byte((int(byte(random)) - lowestFloor) >> 8) // all ones, or none
			inside[col], random = marble.Wall&isWall|marble.Floor&^isWall, random>>8
		}
	}
	return withPieces(rng, rows, cols, cells)
}

func withPieces(rng *rand.Rand, rows, cols int, cells []byte) *marble.Problem {
	for pieces := []byte{marble.Red, marble.Blue, marble.Hole}; len(pieces) > 0; {
		cell := &cells[(1+rng.IntN(rows-2))*cols+1+rng.IntN(cols-2)]
		if *cell == marble.Floor || *cell == marble.Wall {
			*cell, pieces = pieces[0], pieces[1:]
		}
	}
	return &marble.Problem{Rows: rows, Cols: cols, Cells: cells}
}

// Mixed draws a board of the judge's size, with up to 40% walls.
func Mixed(rng *rand.Rand) *marble.Problem {
	for {
		if rows, cols := 3+rng.IntN(8), 3+rng.IntN(8); (rows-2)*(cols-2) >= 3 {
			return judgeBoard(rng, rows, cols, 0.4*rng.Float64())
		}
	}
}

// Hard draws a 10×10 board with 10% to 30% walls that can be won, but in no
// fewer than 7 tilts. Some need more than its judge, 13460, allows.
func Hard(rng *rand.Rand) *marble.Problem {
	p := sample(func() *marble.Problem { return judgeBoard(rng, 10, 10, 0.1+0.2*rng.Float64()) },
		func(tilts int) bool { return tilts >= 7 })
	p.Judge = marble.Judge13460
	return p
}

// AtLimit draws a board of the judge's size that takes exactly 10 or 11 tilts: the
// last that judge 13460 allows, or the first that it does not.
func AtLimit(rng *rand.Rand) *marble.Problem {
	want := 10 + rng.IntN(2)
	p := sample(func() *marble.Problem { return judgeBoard(rng, 7+rng.IntN(4), 7+rng.IntN(4), 0.25) },
		func(tilts int) bool { return tilts == want })
	p.Judge = marble.Judge13460
	return p
}

// TenTilts draws a square board for judge 13460, whose limit keeps the search
// short however large the board is.
func TenTilts(rng *rand.Rand, side int) *marble.Problem { return Board(rng, side, side, largeWalls) }

// Solvable draws a square board, for judge 15653, that can be won but in no
// fewer than side/4 tilts.
func Solvable(rng *rand.Rand, side int) *marble.Problem {
	return sample(func() *marble.Problem { return TenTilts(rng, side) }, func(tilts int) bool { return tilts >= side/4 })
}

// Unsolvable draws a square board, for judge 15653, that cannot be won.
func Unsolvable(rng *rand.Rand, side int) *marble.Problem {
	return sample(func() *marble.Problem { return TenTilts(rng, side) }, func(tilts int) bool { return tilts == marble.Unsolved })
}

// solvers spares each draw a solver's buffers.
var solvers = sync.Pool{New: func() any {
	tuned, err := variant.Find(marble.Solvers(), "tuned")
	if err != nil {
		panic(err)
	}
	return tuned.New(variant.Options{})
}}

// sample draws boards until it accepts one's answer under judge 15653. The
// answer is exact, so which solver gives it has no effect on what is drawn.
func sample(draw func() *marble.Problem, accept func(tilts int) bool) *marble.Problem {
	solver, _ := solvers.Get().(marble.Solver)
	defer solvers.Put(solver)
	for {
		p := draw()
		p.Judge = marble.Judge15653
		answer, err := solver.Solve(p)
		if err != nil {
			panic(fmt.Sprintf("marblegen: cannot classify a board of side %d: %v", p.Rows, err))
		}
		if accept(answer.Tilts) {
			return p
		}
	}
}
