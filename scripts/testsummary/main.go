// Testsummary runs go test with its arguments, and ends by listing the tests that
// were skipped and why, which go test tells only amid all the output of -v.
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "go test:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	cmd := exec.Command("go", append([]string{"test", "-json"}, args...)...)
	cmd.Stderr = os.Stderr
	events, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	return errors.Join(summarize(os.Stdout, events), cmd.Wait())
}

// An event is a line of go test -json.
type event struct {
	Action, Package, Test, Output string
}

type summary struct {
	w       io.Writer
	held    map[string]string // the output of unfinished tests, by package and name
	skipped []string
}

// summarize prints what plain go test would, and then the skipped tests.
func summarize(w io.Writer, events io.Reader) error {
	s := summary{w: w, held: map[string]string{}}
	lines := bufio.NewScanner(events)
	lines.Buffer(nil, 1<<30)
	for lines.Scan() {
		var e event
		if json.Unmarshal(lines.Bytes(), &e) != nil {
			e = event{Output: lines.Text() + "\n"}
		}
		s.add(e)
	}
	if len(s.skipped) > 0 {
		slices.Sort(s.skipped)
		fmt.Fprintf(w, "\nSKIPPED:\n%s", strings.Join(s.skipped, ""))
	}
	return lines.Err()
}

func (s *summary) add(e event) {
	test := e.Package + " " + e.Test
	switch {
	case e.Test == "":
		s.addToPackage(e)
	case e.Action == "output":
		if !strings.HasPrefix(e.Output, "=== ") && !strings.HasPrefix(e.Output, "--- SKIP") {
			s.held[test] += e.Output
		}
	case e.Action == "skip":
		// The reason is the last thing that the test logged.
		log := strings.TrimSpace(s.held[test])
		reason := strings.TrimSpace(log[strings.LastIndex(log, "\n")+1:])
		s.skipped = append(s.skipped, fmt.Sprintf("  %s\n      %s\n", test, reason))
		delete(s.held, test)
	case e.Action == "pass":
		delete(s.held, test)
	}
}

// addToPackage prints a package's own output. Before its verdict comes that of
// each test that failed, or that a crash or a time limit left unfinished.
func (s *summary) addToPackage(e event) {
	if strings.HasPrefix(e.Output, "FAIL") || e.Action == "fail" {
		for _, test := range slices.Sorted(maps.Keys(s.held)) {
			if strings.HasPrefix(test, e.Package+" ") {
				fmt.Fprint(s.w, s.held[test])
				delete(s.held, test)
			}
		}
	}
	if e.Output != "PASS\n" && !strings.HasSuffix(e.Output, "[no test files]\n") {
		fmt.Fprint(s.w, e.Output)
	}
}
