package problems

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/maze"
	"example.com/hotpath/impl/outline"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/oracle/marbleoracle"
)

// shared is the folder beside the checkout that holds other people's cases.
var shared = filepath.Join("..", "..", "..", "..", "shared")

func TestPublishedCases(t *testing.T) { testAnswers(t, filepath.Join(shared, "cases"), "/*.out*") }
func TestPools(t *testing.T)          { testAnswers(t, filepath.Join(shared, "pools"), "-*.out*") }

// The corner cases are our own, so every clone has them. Their answers come from
// separate programs, which share no code with the solvers.
func TestCornerCases(t *testing.T) { testAnswers(t, "corners", ".out*") }

// testAnswers holds every solver to every file of answers in a folder. The pattern
// follows a problem's name.
func testAnswers(t *testing.T, folder, pattern string) {
	if _, err := os.Stat(folder); err != nil {
		t.Skipf("there is no ../shared/%s beside the checkout, so its answers were not checked", filepath.Base(folder))
	}
	answerFiles := func(problem string) []string {
		files, err := filepath.Glob(filepath.Join(folder, problem+pattern))
		if err != nil || len(files) == 0 {
			t.Fatalf("no answers for %s in %s (error: %v)", problem, folder, err)
		}
		return files
	}
	for _, file := range answerFiles("maze") {
		hold(t, file, maze.Parse, maze.Solvers(), readAnswers(t, file, 2), sameText[maze.Problem, maze.Answer])
	}
	for _, file := range answerFiles("outline") {
		hold(t, file, outline.Parse, outline.Solvers(), readAnswers(t, file, 1), sameText[outline.Problem, outline.Answer])
	}
	for _, file := range answerFiles("marble") {
		for judge, want := range marbleAnswers(t, file) {
			number, err := marble.ParseJudge(judge)
			if err != nil {
				t.Fatal(err)
			}
			hold(t, file, marbleRules(number).parse, marble.Solvers(), want, sameTilts)
		}
	}
}

// hold gives each solver each case that a file answers. It goes case by case, so
// that a solver with a narrow range is still checked within it.
func hold[Case, Answer any, S solver[Case, Answer]](
	t *testing.T, file string, parse func(string, io.Reader) ([]Case, error),
	solvers []variant.Variant[S], want []string, check func(*Case, Answer, string) error,
) {
	t.Helper()
	input := strings.TrimSuffix(file, filepath.Ext(file)) + ".in"
	cases, err := parse(input, bytes.NewReader(readFile(t, input)))
	if err != nil || len(cases) != len(want) {
		t.Fatalf("%s: %d answers for %d cases (error: %v)", file, len(want), len(cases), err)
	}
	for _, s := range solvers {
		instance := s.New(variant.Options{})
		for i := range cases {
			answer, err := instance.Solve(&cases[i])
			if err == nil {
				err = check(&cases[i], answer, want[i])
			}
			if err != nil && !isFairDecline(err, s.Name, file) {
				t.Errorf("%s, case %d, %s: %v", file, i+1, s.Name, err)
				break
			}
		}
	}
}

// isFairDecline reports whether err is a decline, with a reason, from a solver
// that may decline a case of this file.
func isFairDecline(err error, solver, file string) bool {
	declined, ok := errors.AsType[*variant.DeclinedError](err)
	switch {
	case !ok || declined.Reason == "" || solver == "tuned":
		return false
	case solver == "baseline" || solver == "plain":
		// Only cases that people posted break the judges' rules.
		return strings.HasPrefix(filepath.Base(file), "community-")
	}
	return true
}

func sameText[Case any, Answer fmt.Stringer](_ *Case, got Answer, want string) error {
	if got.String() != want {
		return fmt.Errorf("got %q, want %q", got, want)
	}
	return nil
}

// sameTilts replays the path of judge 15644, as any shortest one is right.
func sameTilts(board *marble.Problem, got marble.Answer, want string) error {
	if board.Judge != marble.Judge15644 || want == "-1" {
		return sameText(board, got, want)
	}
	tilts, path, _ := strings.Cut(got.String(), "\n")
	if tilts != want || strconv.Itoa(len(path)) != want {
		return fmt.Errorf("got %q, want a path of %s tilts", got, want)
	}
	return marbleoracle.Replay(board, path)
}

// marbleAnswers returns the answers that a file implies, by judge, without paths.
func marbleAnswers(t *testing.T, file string) map[string][]string {
	t.Helper()
	answers := readAnswers(t, file, 1)
	switch _, judge, _ := strings.Cut(filepath.Ext(file), "-"); judge {
	case "15644":
		return map[string][]string{judge: answers[:1]}
	case "13459", "15653":
		return map[string][]string{judge: answers}
	}
	possible := make([]string, len(answers))
	for i, tilts := range answers {
		possible[i] = "1"
		if tilts == "-1" {
			possible[i] = "0"
		}
	}
	return map[string][]string{"13460": answers, "15644": answers, "13459": possible}
}

func readAnswers(t *testing.T, file string, linesEach int) []string {
	t.Helper()
	var answers []string
	for lines := range slices.Chunk(strings.Split(strings.TrimSpace(string(readFile(t, file))), "\n"), linesEach) {
		answers = append(answers, strings.Join(lines, "\n"))
	}
	return answers
}

func readFile(t *testing.T, file string) []byte {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return text
}
