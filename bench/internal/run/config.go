package run

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A Config holds the arguments and flags of `hotpath bench`.
type Config struct {
	Packages  []string // none for the built-in suite
	Run       string
	Variants  []string
	Key       string
	Input     string
	Base      string
	Shard     Shard
	Full      bool
	NoProfile bool

	Out, Name string
	Force     bool

	Builds    int
	Budget    time.Duration // zero for none
	Timeout   time.Duration
	CPU       int
	MaxMemory int64
	Tags      string
	FuncAlign int

	// Seed gives the workloads. Only if FixLayouts does it also give the layouts
	// and the order of rounds, which otherwise are new in every run: a second run
	// on the same layouts would repeat the first one's luck.
	Seed       uint64
	FixLayouts bool

	// For the record.
	Version string
	Flags   []string
}

const maxBuilds = 1000

func (c *Config) validate() error {
	if _, err := regexp.Compile(c.Run); err != nil {
		return fmt.Errorf("--run: %w", err)
	}
	switch {
	case c.Builds < 1 || c.Builds > maxBuilds:
		return fmt.Errorf("--builds must be from 1 to %d, not %d", maxBuilds, c.Builds)
	case c.Budget < 0:
		return fmt.Errorf("--budget cannot be negative: %v", c.Budget)
	case c.Timeout < 0:
		return fmt.Errorf("--timeout cannot be negative: %v", c.Timeout)
	case c.CPU < 1:
		return fmt.Errorf("--cpu must be 1 or more, not %d", c.CPU)
	case c.FuncAlign < 0 || c.FuncAlign&(c.FuncAlign-1) != 0:
		return fmt.Errorf("--funcalign must be a power of two, such as 64, not %d", c.FuncAlign)
	case c.Key == "" || strings.ContainsAny(c.Key, "=/ "):
		return fmt.Errorf("--key must be the part before the = in a benchmark's name, such as impl, not %q", c.Key)
	case len(c.Variants) > 0 && (c.Base != "" || c.Run != "" || c.Input != ""):
		return errors.New("--variants names the benchmarks to compare, so it cannot go with --base, --run or --input")
	}
	return c.validateInput()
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
