// Package mazegen draws maze games from a seeded source.
package mazegen

import (
	"math"
	"math/rand/v2"

	"example.com/hotpath/impl/maze"
	"example.com/hotpath/impl/maze/board"
)

// A Shape is what is fixed about a random game.
type Shape struct {
	Side, Runners, Turns int
	Walls                float64 // the chance that a cell is a wall
}

// Mixed draws a game from anywhere within the judge's bounds.
func Mixed(rng *rand.Rand) *maze.Problem {
	return Game(rng, Shape{Side: 4 + rng.IntN(7), Runners: 1 + rng.IntN(10), Turns: 1 + rng.IntN(100), Walls: 0.9 * rng.Float64()})
}

// Hard draws a game of the judge's largest size, with walls on half of the
// board or more.
func Hard(rng *rand.Rand) *maze.Problem {
	return Game(rng, Shape{Side: 10, Runners: 10, Turns: 100, Walls: 0.5 + 0.5*rng.Float64()})
}

// Short draws a game of few turns within the judge's bounds. It ends with runners
// still on the board, before a wrong step can be made up for.
func Short(rng *rand.Rand) *maze.Problem {
	p := Mixed(rng)
	p.Turns = 1 + rng.IntN(5)
	return p
}

// Game draws a game of the given shape. The exit and the runners fall anywhere,
// and the cells under them are cleared.
func Game(rng *rand.Rand, shape Shape) *maze.Problem {
	p := &maze.Problem{
		Board:   Board(rng, shape.Side, shape.Walls),
		Runners: make([]board.Point, shape.Runners),
		Turns:   shape.Turns,
	}
	place := func() board.Point {
		draw, side := rng.Uint64(), uint64(shape.Side) // half of the bits for each coordinate
		at := board.Point{Row: int(draw >> 32 * side >> 32), Col: int(uint64(uint32(draw)) * side >> 32)}
		p.Board.Cells[at.Row*shape.Side+at.Col] = 0
		return at
	}
	p.Exit = place()
	for i := range p.Runners {
		p.Runners[i] = place()
		for p.Runners[i] == p.Exit {
			p.Runners[i] = place()
		}
	}
	return p
}

// Board draws a board whose cells are walls with the given chance, of any
// strength alike.
func Board(rng *rand.Rand, side int, walls float64) board.Board {
	// Sixteen bits give a cell. Scaled, those of a wall come to less than MaxStrength.
	const bits, perDraw = 16, 4
	cells := make([]byte, side*side, (side*side+perDraw-1)/perDraw*perDraw)
	if walls*(1<<bits) >= 1 {
		scale := uint64(math.Ceil(maze.MaxStrength * (1 << bits) / walls))
		strength := func(draw uint64) byte {
			return byte(maze.MaxStrength - min(uint64(uint16(draw))*scale>>(2*bits), maze.MaxStrength))
		}
		for rest := cells[:cap(cells)]; len(rest) >= perDraw; rest = rest[perDraw:] {
			draw := rng.Uint64()
			rest[0], rest[1], rest[2], rest[3] = strength(draw), strength(draw>>bits), strength(draw>>(2*bits)), strength(draw>>(3*bits))
		}
	}
	return board.Board{Side: side, Cells: cells}
}

// Awkward draws a game up to the given size that leans towards the extremes: no
// walls or nothing else, walls all of one strength, runners piled on a few cells.
func Awkward(rng *rand.Rand, maxSide, maxRunners, maxTurns int) *maze.Problem {
	upTo := func(least, most int) int {
		between := least + rng.IntN(most-least+1)
		return []int{least, most, between, between, between, between}[rng.IntN(6)]
	}
	p := Game(rng, Shape{
		Side:    upTo(maze.MinSide, maxSide),
		Runners: upTo(1, maxRunners),
		Turns:   upTo(1, maxTurns),
		Walls:   float64(upTo(0, 100)) / 100,
	})
	if rng.IntN(4) == 0 {
		strength := byte(upTo(1, maze.MaxStrength))
		for i, cell := range p.Board.Cells {
			p.Board.Cells[i] = min(cell, 1) * strength
		}
	}
	if rng.IntN(4) == 0 {
		piles := upTo(1, 3)
		for i := range p.Runners {
			p.Runners[i] = p.Runners[i%piles]
		}
	}
	return p
}

// Square draws a square of the given side, anywhere on a board.
func Square(rng *rand.Rand, boardSide, side int) board.Square {
	return board.Square{Top: rng.IntN(boardSide - side + 1), Left: rng.IntN(boardSide - side + 1), Side: side}
}
