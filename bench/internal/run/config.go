package run

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/record"
)

// A Config says what to measure on every side, and how.
type Config struct {
	Run       string
	Variants  []string
	Key       string
	Input     string // an absolute path, or empty
	Shard     Shard
	Full      bool
	NoProfile bool
	Verbose   bool
	Gate      *record.Gate // nil without one
	Unit      record.Unit  // if set, one that every build must measure
	TestFlags []string     // for the test binaries, as they take them: -test.short, not -short

	// Unaffected, if set, says why the change between the sides cannot affect a benchmark,
	// or anything below it, and is otherwise empty. It takes a name such as BenchmarkX/a.
	Unaffected func(importPath, benchmark string) (why string)

	Builds  int           // zero to settle by itself
	Budget  time.Duration // zero for none
	Started time.Time     // from when the budget counts
	Timeout time.Duration
	CPUs    []int // the values of GOMAXPROCS; none to choose for each table

	MaxMemory      int64
	MaxMemoryGiven bool // by the user, rather than by default

	Seed      uint64 // of the workloads
	OrderSeed uint64 // of the order of turns

	Scratch  string // an absolute folder for temporary files
	Profiles string // the folder that gets the profiles
}

// ownFlags are the test flags that would fight the engine, and what to use instead.
var ownFlags = map[string]string{"bench": "--run", "benchtime": "--budget", "count": "--builds", "cpu": "--cpu"}

// Validate says which flag, if any, has a value that cannot be used.
func (c *Config) Validate() error {
	if _, err := parsePattern(c.Run); err != nil {
		return fmt.Errorf("--run: %w", err)
	}
	for _, flag := range c.TestFlags {
		name, _, _ := strings.Cut(strings.TrimPrefix(flag, "-test."), "=")
		if instead, ok := ownFlags[name]; ok && strings.HasPrefix(flag, "-test.") {
			return fmt.Errorf("-%s cannot go after --, since hotpath decides that itself: use %s", name, instead)
		}
	}
	switch {
	case c.Budget < 0:
		return fmt.Errorf("--budget cannot be negative: %v", c.Budget)
	case c.Timeout < 0:
		return fmt.Errorf("--timeout cannot be negative: %v", c.Timeout)
	case len(c.CPUs) > 0 && slices.Min(c.CPUs) < 1:
		return fmt.Errorf("--cpu must be 1 or more, not %d", slices.Min(c.CPUs))
	case len(slices.Compact(slices.Sorted(slices.Values(c.CPUs)))) < len(c.CPUs):
		return errors.New("--cpu lists a count twice")
	case c.Key == "" || strings.ContainsAny(c.Key, "=/ "):
		return fmt.Errorf("--key must be the part before the = in a benchmark's name, such as impl, not %q", c.Key)
	case len(c.Variants) > 0 && (c.Run != "" || c.Input != ""):
		return errors.New("--variants names the benchmarks to compare, so it cannot go with --run or --input")
	}
	return c.validateInput()
}

// procs returns the values of GOMAXPROCS to survey at. Zero stands for what go test would use.
func (c *Config) procs() []int {
	if len(c.CPUs) == 0 {
		return []int{0}
	}
	return c.CPUs
}

// FirstProcs returns the GOMAXPROCS of a benchmark that uses no other goroutines.
func (c *Config) FirstProcs() int { return max(1, c.procs()[0]) }

// listed returns GOMAXPROCS as it tells tables apart: zero unless --cpu lists several.
func (c *Config) listed(procs int) int {
	if len(c.CPUs) < 2 {
		return 0
	}
	return procs
}

func (c *Config) judgesMemory() bool {
	isMemory := func(u record.Unit) bool { return u == record.PeakHeap || u == record.Retained }
	return isMemory(c.Unit) || c.Gate != nil && slices.ContainsFunc(c.Gate.Limits, func(l record.Limit) bool { return isMemory(l.Unit) })
}

func (c *Config) validateInput() error {
	if c.Input == "" {
		return nil
	}
	info, err := os.Stat(c.Input)
	if err != nil {
		return fmt.Errorf("--input: %w", err)
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("--input: %s is not a regular file, and every build must read it again", c.Input)
	}
	return nil
}

// A Shard is one of several parts of a run. The zero value is the whole.
// It is a flag's value, written I/N.
type Shard struct {
	Index, Count int // Index counts from 1
}

// Set parses a shard.
func (s *Shard) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	var indexErr, countErr error
	s.Index, indexErr = strconv.Atoi(index)
	s.Count, countErr = strconv.Atoi(count)
	if indexErr != nil || countErr != nil || s.Index < 1 || s.Index > s.Count {
		return errors.New("want I/N with I from 1 to N, such as 2/4")
	}
	return nil
}

func (s *Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Type names the flag's value in help.
func (*Shard) Type() string { return "I/N" }

// has reports whether the i-th comparison of the whole run is in the shard.
func (s *Shard) has(i int) bool { return s.Count == 0 || i%s.Count == s.Index-1 }
