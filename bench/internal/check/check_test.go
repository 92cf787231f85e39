package check

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/hotpath/bench/internal/cli"
)

func TestATimeOutCountsOnlyAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var running, most atomic.Int32
		right := planted[1].program(none)
		crowded := programFunc(func(input string) (Result, error) {
			company := running.Add(1)
			defer running.Add(-1)
			time.Sleep(time.Second)
			if company > 1 {
				most.Store(company)
				return Result{Fault: TimeOut}, nil
			}
			return right.Run(t.Context(), input)
		})
		judge := find(t, "marble")
		if failed := firstFailure(t, judge, slices.Collect(judge.Generate(1, 8)), crowded); failed != nil || most.Load() != 2 {
			t.Errorf("the failure is %v, with %d runs at once", failed, most.Load())
		}
	})
}

func TestAFailureThatDoesNotRepeatStillFails(t *testing.T) {
	runs, right := 0, planted[1].program(none)
	flaky := programFunc(func(input string) (Result, error) {
		if runs++; runs == 3 {
			return Result{Stdout: "\x1b[2J7\n"}, nil
		}
		return right.Run(t.Context(), input)
	})
	var out strings.Builder
	judge := find(t, "marble")
	err := Check{Judge: judge, Cases: slices.Collect(judge.Generate(1, 8)), Program: flaky, Jobs: 1, Out: t.TempDir(), Stdout: &out, Stderr: io.Discard}.Run(t.Context())
	for _, want := range []string{"Wrong answer on case 3 of 8", `    \x1b[2J7`, "passed on a second run"} {
		if cli.Status(err) != cli.CheckFailed || !strings.Contains(out.String(), want) {
			t.Errorf("want %q and a failure, got %v and\n%s", want, err, &out)
		}
	}
}

func TestASlowProgramGetsARatio(t *testing.T) {
	judge, right := find(t, "marble"), planted[1].program(none)
	slow := programFunc(func(input string) (Result, error) {
		r, err := right.Run(t.Context(), input)
		if r.CPU, r.Memory = 20*time.Millisecond, 8<<20; input != judge.Trivial().Input() {
			r.CPU, r.Memory = 320*time.Millisecond, 30<<20
		}
		return r, err
	})
	var out strings.Builder
	err := Check{Judge: judge, Cases: slices.Collect(judge.Generate(1, 1)), Program: slow, Jobs: 1, Stdout: &out, Stderr: io.Discard}.Run(t.Context())
	for _, want := range []string{
		`your program +320 ms +30 MiB`, `start-up +20 ms +8.0 MiB`, `solving +300 ms`, `Case 1 took longest: 320 ms`,
		`about [\d,]+× as long as tuned and [\d,]+× as long as baseline`,
	} {
		if err != nil || !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("want %q, got %v and\n%s", want, err, &out)
		}
	}
}

func TestStartUpIsSetApart(t *testing.T) {
	costs := func(ms ...int) (all []cost) {
		for _, m := range slices.Repeat(ms, 5) {
			all = append(all, cost{cpu: time.Duration(m) * time.Millisecond})
		}
		return all
	}
	for name, c := range map[string]struct {
		runs, idle []cost
		solving    string
		comparable bool
	}{
		"within the noise":    {costs(101, 103), costs(99, 101), "under 22 ms", false},
		"below start-up":      {costs(90, 90), costs(99, 101), "under 20 ms", false},
		"clear, but swamped":  {costs(149, 151), costs(99, 101), "50 ms", false},
		"outweighs start-up":  {costs(399, 401), costs(99, 101), "300 ms", true},
		"an erratic start-up": {costs(250, 250), costs(10, 190), "150 ms", false},
	} {
		if got := split(c.runs, c.idle); got.solving() != c.solving || got.comparable() != c.comparable {
			t.Errorf("%s: got %q and %v, want %q and %v", name, got.solving(), got.comparable(), c.solving, c.comparable)
		}
	}
}
