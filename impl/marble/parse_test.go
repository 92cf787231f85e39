package marble_test

import (
	"strings"
	"testing"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/internal/scan/scantest"
)

const boardText = "4 6\n######\n#R..##\n#B#O.#\n######\n"

func TestParse(t *testing.T) {
	want := marble.Problem{Rows: 4, Cols: 6, Cells: []byte("#######R..###B#O.#######")}
	scantest.Accepts(t, marble.Parse, boardText, want)
	scantest.Accepts(t, marble.Parse, strings.ToLower(boardText), want)
}

var slips = []scantest.Slip{
	{"#####\n#ROB#\n#####\n", 1, `size line "N M" is missing`},
	{"3\n#####\n#ROB#\n#####\n", 2, "line 1 was taken for the count"},
	{"Input: 3 5\n#####\n#ROB#\n#####\n", 2, "line 1 was taken for a title"},
	{"3 5 1\n", 1, "needs 2 numbers, but has 3"},
	{"3x5\n#####\n", 1, `"3x5" is not a whole number`},
	{"2 5\n", 1, "from 3 to 1024"},
	{"3 1025\n", 1, "from 3 to 1024"},
	{"4294967296 4294967296\n", 1, "from 3 to 1024"},
	{"5 3\n#####\n#ROB#\n#####\n", 2, "swapped"},

	{"3 5\n#####\n#R0B#\n#####\n", 3, "column 3 is the digit 0"},
	{"3 5\n#####\n#RОB#\n#####\n", 3, "column 3 is 'О' (U+041E)"},
	{"3 5\n#####\n#RXB#\n#####\n", 3, "none of # . O R B"},
	{"3 5\n# # # # #\n", 2, "space at column 2"},
	{"3 5\n#####\n#ROB\n#####\n", 3, "row 2 is short"},
	{"3 5\n#####\n#RO.B#\n#####\n", 3, "row 2 is long"},
	{"4 5\n#####\n#ROB#\n#####\n", 4, "ends after 3 of the board's 4 rows"},
	{"4 5\n#####\n#ROB#\n#####\n" + boardText, 5, "want row 4"},
	{"3 5\n#####\n#ROB#\n#...#\n#####\n", 5, "one row too many"},
	{boardText + "#Rxx.#\n" + boardText, 6, "one row too many"},

	{"3 5\n#####\n#ROB#\n##.##\n", 4, "border is open at row 3, column 3"},
	{"3 5\n#####\n#R.BO\n#####\n", 3, "border is open at row 2, column 5"},
	{"4 5\n#####\n#ROB#\n#.r.#\n#####\n", 4, "row 3, column 3 is a second R"},
	{"\n3 5\n#####\n#RO.#\n#####\n", 2, "blue marble"},

	{boardText + "2\n", 6, "expected answer"},
	{boardText + "-1\n" + boardText, 6, "expected answer"},
	{boardText + "RD\n" + boardText, 6, "expected answer"},
	{"1\n" + boardText + boardText, 1, "says 1 case"},
}

func TestParseSlips(t *testing.T) { scantest.Refuses(t, marble.Parse, slips) }

func FuzzParse(f *testing.F) {
	roomy := "7 8\n########\n#R..#..#\n#.#....#\n#...O#.#\n##.....#\n#..#..B#\n########\n"
	scantest.Fuzz(f, marble.Parse, marble.Solvers(), []string{boardText, roomy}, slips)
}
