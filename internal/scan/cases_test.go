package scan_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/hotpath/internal/scan"
	"example.com/hotpath/internal/scan/scantest"
)

// parsePairs reads a format whose case is one line of two numbers.
func parsePairs(name string, r io.Reader) ([][2]int, error) {
	return scan.Cases(name, r, scan.Format[[2]int]{Append: func(cases [][2]int, s *scan.Scanner) ([][2]int, error) {
		line, _ := s.Next()
		var pair [2]int
		n, err := line.Ints(pair[:])
		if err == nil && n != 2 {
			err = scan.BadOpening(line.Errorf("not a pair"))
		}
		return append(cases, pair), err
	}})
}

func TestCommonForms(t *testing.T) {
	scantest.Accepts(t, parsePairs, "10 -2\n", [2]int{10, -2})
}

func TestRarerForms(t *testing.T) {
	for name, text := range map[string]string{
		"Latin-1 no-break space":    "10\xa02",
		"ideographic space":         "10\u30002",
		"zero-width space":          "1\u200b0 2",
		"DOS end of file":           "10 2\r\n\x1a",
		"title in CP949":            "\xbf\xb9\xc1\xa6 1\n10 2",
		"titles with a date":        "# BOJ 13460 (5x5)\nSaved 2024-03-01 10:30\n10 2",
		"title led by a number":     "13460 구슬 탈출 2\n10 2",
		"comment with no space":     "10 2#3",
		"data commented out":        "# 3 4\n10 2\n#5 6",
		"names as a title":          "N M\n10 2",
		"first title names outputs": "Expected output below\n10 2",
	} {
		got, err := parsePairs("f", strings.NewReader(text))
		if want := [][2]int{{10, 2}}; err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v and %v, want %v", name, got, err, want)
		}
	}
}

func TestSlips(t *testing.T) {
	scantest.Refuses(t, parsePairs, []scantest.Slip{
		{"", 1, "empty"},
		{"\ufeff\n \n", 1, "empty"},
		{"1 2\n\x00", 2, "not text"},
		{"\x08\xc6\x1c\xc8 \x001\x00", 1, "with a byte-order mark"}, // "예제 1" in UTF-16
		{"1\x000\x00 \x002\x00", 1, "with a byte-order mark"},
		{"\x001\x000\x00 \x002", 1, "with a byte-order mark"},
		{"```text\n1 2\n```\n", 1, "Markdown fence"},
		{"Input:\n", 1, "no case follows"},
		{"1 2\nthe end\n", 2, "no case follows"},

		{"3\n1 2\n3 4\n", 1, "says 3 cases, but the file holds 2"},
		{"\n1\n1 2\n3 4\n", 2, "says 1 case, but the file holds 2"},
		{"999999999999\n1 2\n", 1, "but the file holds 1"},
		{"0\n", 1, "at least 1"},
		{"2\n2\n1 2\n", 2, "line 1 was taken for the count"},
		{"2\n1 2 3\n", 2, "line 1 was taken for the count"},

		{"1 2\n7\n", 2, "expected answer"},
		{"1 2\r\n\r\n-1\r\n3 4\r\n", 3, "expected answer"},
		{"1 2\r\r7", 3, "expected answer"},
		{"1 2\n예제 출력 1\n3 4\n", 2, "expected answer"},
		{"1 2\nOutput: 7\n3 4\n", 2, "expected answer"},

		// A damaged line is no title.
		{"1O 2\n3 4\n", 1, "letter O for the digit 0"},
		{"1OO 2\n3 4\n", 1, "letter O for the digit 0"},
		{"l0 2\n3 4\n", 1, `"l0" is not a whole number`},
		{"1 two\n3 4\n", 1, `"two" is not a whole number`},
		{"sizes 1 2 3\n3 4\n", 1, `"sizes" is not a whole number`},
		{"\xff1 2\n3 4\n", 1, "not a whole number"},
		{"Input: 1\n2 3 4\n", 2, "line 1 was taken for a title"},

		{"1 2 <- the pair\n", 1, "if it is a comment, put # before it"},
		{"1 2 3 # too many\n", 1, "not a pair"},
		{"1 2\n# expected\n7\n", 3, "expected answer"},

		{"1,2\n", 1, "spaces between numbers"},
		{"1 −2\n", 1, "minus sign"},
		{"1 2.0\n", 1, "not a whole number"},
		{"1 " + strings.Repeat("9", 100), 1, `9..." is too large`},
	})
}

func TestFailedReadIsNoEndOfFile(t *testing.T) {
	broken := errors.New("cable pulled")
	for _, before := range []string{"", "1 2\n", "1 2\n3"} {
		cases, err := parsePairs("f", io.MultiReader(strings.NewReader(before), iotest.ErrReader(broken)))
		if cases != nil || !errors.Is(err, broken) {
			t.Errorf("after %q: got %v and %v", before, cases, err)
		}
	}
}
