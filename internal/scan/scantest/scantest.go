// Package scantest holds what the tests of every parser ask of it.
package scantest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"example.com/hotpath/impl/variant"
)

// A Parser is the Parse function of a problem.
type Parser[Case any] func(name string, r io.Reader) ([]Case, error)

// Accepts checks that a clean case, which ends in a newline, gives want: alone
// and repeated, and in each form in which people keep files.
func Accepts[Case any](t *testing.T, parse Parser[Case], clean string, want Case) {
	t.Helper()
	layouts := []struct {
		text  string
		cases int
	}{
		{clean, 1},
		{"1\n" + clean, 1},
		{"예제 입력 1\n" + clean, 1},
		{"Input:\n2\n" + clean + clean, 2},
		{clean + clean + clean, 3},
		{"2\nCase #1:\n" + clean + "[Example 2, expected 7]\n" + clean, 2},
		{"#1\n" + clean + "2번 예제\n" + clean, 2},
		{"\ufeff" + clean + "\ufeff" + clean, 2},
	}
	for _, layout := range layouts {
		for form, text := range forms(layout.text) {
			got, err := parse("f", iotest.OneByteReader(strings.NewReader(text)))
			if err != nil {
				t.Errorf("%s of %q: %v", form, layout.text, err)
			} else if diff := cmp.Diff(slices.Repeat([]Case{want}, layout.cases), got); diff != "" {
				t.Errorf("%s of %q (-want +got):\n%s", form, layout.text, diff)
			}
		}
	}
}

func forms(clean string) map[string]string {
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	return map[string]string{
		"clean form":       clean,
		"CRLF":             crlf,
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark":  "\ufeff" + clean,
		"UTF-16LE":         encodeUTF16("\ufeff"+crlf, binary.LittleEndian),
		"UTF-16BE":         encodeUTF16("\ufeff"+clean, binary.BigEndian),
		"no final newline": strings.TrimSuffix(clean, "\n"),
		"blank lines":      "\n" + strings.ReplaceAll(clean, "\n", "\n \n\n"),
		"trailing spaces":  strings.ReplaceAll(clean, "\n", " \t\n"),
		"indented":         "\t" + strings.ReplaceAll(clean, "\n", "\n\u00a0 "),
		"tabs":             strings.ReplaceAll(clean, " ", "\t"),
		"comments":         strings.ReplaceAll(clean, "\n", "  # rows, then 2 more\n# 다음 줄\n"),
		"C comments":       strings.ReplaceAll(clean, "\n", "// 1 2 3\n//\n"),
		"no-break spaces":  strings.ReplaceAll(clean, " ", "\u00a0"),
	}
}

func encodeUTF16(text string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

// A Slip is a bad file, the line to blame and part of the cause. It is an alias
// so that go vet lets tables leave out the names of its fields.
type Slip = struct {
	Text  string
	Line  int
	Cause string
}

// Refuses checks that each slip gets its error, and no cases.
func Refuses[Case any](t *testing.T, parse Parser[Case], slips []Slip) {
	t.Helper()
	for _, slip := range slips {
		cases, err := parse("f", strings.NewReader(slip.Text))
		at := fmt.Sprintf("f:%d: ", slip.Line)
		if cases != nil || err == nil || !strings.HasPrefix(err.Error(), at) || !strings.Contains(err.Error(), slip.Cause) {
			t.Errorf("%.200q\n got %d cases and %v\nwant %s...%s...", slip.Text, len(cases), err, at, slip.Cause)
		}
	}
}

// A Solver is the Solver of a problem.
type Solver[Case, Answer any] interface {
	Solve(*Case) (Answer, error)
}

// Fuzz checks that a text gets either a short error at a line, or cases on which
// the solvers agree. The seeds are the good texts and the slips.
func Fuzz[Case any, Answer comparable, S Solver[Case, Answer]](
	f *testing.F, parse Parser[Case], solvers []variant.Variant[S], good []string, slips []Slip,
) {
	f.Helper()
	for _, text := range good {
		f.Add(text)
		f.Add("Input:\n2\n" + text + text)
		f.Add(forms(text)["UTF-16LE"])
	}
	for _, slip := range slips {
		f.Add(slip.Text)
	}
	message := regexp.MustCompile(`^f:[1-9]\d*: .{1,1000}$`)
	f.Fuzz(func(t *testing.T, text string) {
		cases, err := parse("f", strings.NewReader(text))
		if (err == nil) == (len(cases) == 0) || err != nil && !message.MatchString(err.Error()) {
			t.Fatalf("got %d cases and the error %v", len(cases), err)
		}
		for i := range cases {
			if err := agree(solvers, &cases[i]); err != nil {
				t.Fatalf("case %d: %v", i+1, err)
			}
		}
	})
}

func agree[Case any, Answer comparable, S Solver[Case, Answer]](solvers []variant.Variant[S], c *Case) error {
	// A small budget makes the grids decline what would stall the fuzzer.
	small := variant.Options{MaxMemory: 4 << 20}
	byAnswer := map[Answer][]string{}
	for _, solver := range solvers {
		options := small
		if solver.Name == "tuned" {
			options = variant.Options{}
		}
		answer, err := solver.New(options).Solve(c)
		switch {
		case err == nil:
			byAnswer[answer] = append(byAnswer[answer], solver.Name)
		case solver.Name == "tuned" || !errors.As(err, new(*variant.DeclinedError)):
			return fmt.Errorf("%s: %w", solver.Name, err)
		}
	}
	if len(byAnswer) != 1 {
		return fmt.Errorf("the solvers disagree: %v", byAnswer)
	}
	return nil
}
