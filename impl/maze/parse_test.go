package maze_test

import (
	"io"
	"testing"

	"example.com/hotpath/impl/maze"
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/internal/scan/scantest"
)

const (
	rowsText = "0 9 0\n0 0 1\n0 0 0\n"
	gameText = "3 2 7\n" + rowsText + "1 1\n2 1\n3 2\n"

	// At side 2 a row looks just like a runner.
	tinyGameText = "2 1 1\n0 1\n2 0\n1 1\n2 2\n"
)

func TestParse(t *testing.T) {
	scantest.Accepts(t, maze.Parse, gameText, maze.Problem{
		Board:   board.Board{Side: 3, Cells: []byte{0, 9, 0, 0, 0, 1, 0, 0, 0}},
		Runners: []board.Point{{Row: 0, Col: 0}, {Row: 1, Col: 0}},
		Exit:    board.Point{Row: 2, Col: 1},
		Turns:   7,
	})
	scantest.Accepts(t, maze.Parse, tinyGameText, maze.Problem{
		Board:   board.Board{Side: 2, Cells: []byte{0, 1, 2, 0}},
		Runners: []board.Point{{Row: 0, Col: 0}},
		Exit:    board.Point{Row: 1, Col: 1},
		Turns:   1,
	})
}

var slips = []scantest.Slip{
	{rowsText + "1 1\n3 2\n", 1, "is the size line missing?"},
	{"1 0 0 0\n", 1, "is the size line missing?"},
	{"3 2\n" + rowsText, 1, "needs 3 numbers, but has 2"},
	{"3\n" + rowsText, 2, "line 1 was taken for the count"},
	{"3 2 1O\n" + rowsText, 1, "letter O"},
	{"1 1 1\n", 1, "N is 1, but must be from 2 to 4096"},
	{"4097 1 1\n", 1, "N is 4097"},
	{"4000000000 1 1\n", 1, "N is 4000000000"},
	{"3 0 1\n", 1, "M is 0"},
	{"3 100001 1\n", 1, "M is 100001"},
	{"3 1 0\n", 1, "K is 0"},
	{"3 1 1000001\n", 1, "K is 1000001"},

	{"3 1 1\n0 0 0\n", 2, "ends after 1 of the board's 3 rows"},
	{"3 1 1\n0 0 0\n0\n", 3, "row 2 is short"},
	{"3 1 1\n0 0 0\n0 0 0\n1 1\n3 3\n", 4, "is a row missing?"},
	{"3 1 1\n0 0 0 0\n", 2, "row 1 is long"},
	{"3 1 1\n090\n", 2, "needs spaces"},
	{"3 1 1\n0 O 0\n", 2, "letter O"},
	{"3 1 1\n0 256 0\n", 2, "row 1, column 2 is 256"},
	{"3 1 1\n0 0 -1\n", 2, "row 1, column 3 is -1"},
	{"3 1 1\n" + rowsText + "0 0 0\n1 1\n3 2\n", 5, "another row"},

	{"3 2 1\n" + rowsText + "1 1\n3 2\n", 6, "M is 2 on line 1"},
	{"3 2 1\n" + rowsText + "1 1\n3 2\n" + gameText, 7, `want "r c" for the exit`},
	{"3 1 1\n" + rowsText + "1 1\n1 1\n3 2\n", 7, "too many"},
	{"3 1 1\n" + rowsText + "0 0\n3 2\n", 5, "count from 1 to 3"},
	{"3 1 1\n" + rowsText + "1 2\n3 2\n", 5, "runner 1 at row 1, column 2 is on a wall"},
	{"3 2 1\n" + rowsText + "1 1\n3 2\n3 2\n", 6, "runner 2 at row 3, column 2 is on the exit"},
	{"3 1 1\n" + rowsText + "1 1\n2 3\n", 6, "the exit at row 2, column 3 is on a wall"},
	{"3 1 1\n" + rowsText + "1 1\n4 1\n", 6, "off the board"},

	{gameText + "4\n3 2\n", 8, "expected answer"},
	{"2\n" + gameText + "4\n3 2\n" + gameText, 9, "expected answer"},
	{"2\n" + gameText, 1, "says 2 cases"},
}

func TestParseSlips(t *testing.T) { scantest.Refuses(t, maze.Parse, slips) }

func FuzzParse(f *testing.F) {
	parseShortGames := func(name string, r io.Reader) ([]maze.Problem, error) {
		games, err := maze.Parse(name, r)
		for i := range games {
			games[i].Turns = min(games[i].Turns, 1000) // or one game could stall the fuzzer
		}
		return games, err
	}
	scantest.Fuzz(f, parseShortGames, maze.Solvers(), []string{gameText, tinyGameText}, slips)
}
