package solve

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/oracle/marbleoracle"
)

// shared is the folder beside the checkout that holds other people's cases.
var shared = filepath.Join("..", "..", "..", "..", "shared")

func TestPublishedCases(t *testing.T) { testAnswers(t, "cases", "%s/*.out*") }
func TestPools(t *testing.T)          { testAnswers(t, "pools", "%s-*.out*") }

// testAnswers holds every solver to every file of answers in a shared folder.
// The pattern takes the problem's name.
func testAnswers(t *testing.T, folder, pattern string) {
	if _, err := os.Stat(filepath.Join(shared, folder)); err != nil {
		t.Skipf("there is no ../shared/%s beside the checkout, so its answers were not checked", folder)
	}
	for _, problem := range Problems() {
		files, err := filepath.Glob(filepath.Join(shared, folder, fmt.Sprintf(pattern, problem.Name)))
		if err != nil || len(files) == 0 {
			t.Fatalf("no answers for %s in %s (error: %v)", problem.Name, folder, err)
		}
		for _, file := range files {
			for judge, want := range expectations(t, problem.Name, file) {
				for _, solver := range problem.Solvers {
					input := strings.TrimSuffix(file, filepath.Ext(file)) + ".in"
					req := Request{Problem: problem.Name, Solver: solver, Judge: judge, File: input}
					if err := check(t, req, want); err != nil {
						t.Errorf("%s, %s, judge %q: %v", file, solver, judge, err)
					}
				}
			}
		}
	}
}

// expectations returns the answers that a file implies, by judge. For judge
// 15644 they are only the numbers of tilts, as any shortest path is right.
func expectations(t *testing.T, problem, file string) map[string][]string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	lines := splitLines(text)
	_, judge, _ := strings.Cut(filepath.Ext(file), "-")
	switch {
	case problem != "marble":
		return map[string][]string{"": lines}
	case judge == "15644":
		return map[string][]string{judge: lines[:1]}
	case judge != "" && judge != "computed":
		return map[string][]string{judge: lines}
	}
	possible := make([]string, len(lines))
	for i, tilts := range lines {
		possible[i] = "1"
		if tilts == "-1" {
			possible[i] = "0"
		}
	}
	return map[string][]string{"13460": lines, "15644": lines, "13459": possible}
}

func check(t *testing.T, req Request, want []string) error {
	out, err := Run(t.Context(), req)
	if declined, ok := errors.AsType[*variant.DeclinedError](err); ok && mayDecline(req, declined.Reason) {
		t.Log(err)
		return nil
	}
	if err != nil {
		return err
	}
	got := splitLines(out)
	if req.Judge == "15644" {
		if got, err = replayPaths(req.File, got); err != nil {
			return err
		}
	}
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return fmt.Errorf("line %d of the answers is %q, want %q", i+1, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		return fmt.Errorf("%d lines of answers, want %d", len(got), len(want))
	}
	return nil
}

// mayDecline reports whether a decline is fair: the solver needs assembly that
// cannot run here, or the case is one that people posted, as only those break
// the judges' bounds.
func mayDecline(req Request, reason string) bool {
	if req.Solver == "tuned" || reason == "" {
		return false
	}
	return strings.Contains(reason, "purego") || strings.HasPrefix(filepath.Base(req.File), "community-")
}

// replayPaths checks the paths in judge 15644's output, and returns the rest.
func replayPaths(file string, lines []string) (tilts []string, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	boards, err := marble.Parse(file, bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	for i := 0; len(lines) > 0; i++ {
		count := lines[0]
		tilts, lines = append(tilts, count), lines[1:]
		if count == "-1" {
			continue
		}
		if len(lines) == 0 || strconv.Itoa(len(lines[0])) != count {
			return nil, fmt.Errorf("case %d has no path of %s tilts", i+1, count)
		}
		if err := marbleoracle.Replay(&boards[i], lines[0]); err != nil {
			return nil, fmt.Errorf("case %d: %w", i+1, err)
		}
		lines = lines[1:]
	}
	return tilts, nil
}

func splitLines(text []byte) []string {
	return strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
}
