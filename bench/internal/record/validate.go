package record

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
)

// validate checks all that the readers of a Run rely on.
func (r *Run) validate() error {
	if r.Format < 1 || len(r.Origins) == 0 {
		return errors.New("it is not a hotpath run")
	}
	if r.Gate != nil {
		for _, limit := range r.Gate.Limits {
			if limit.Percent < 0 || limit.Unit == "" {
				return fmt.Errorf("the gate's limit %v is impossible", limit)
			}
		}
	}
	for _, c := range r.Comparisons {
		if err := c.validate(len(r.Origins)); err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
	}
	return nil
}

func (c *Comparison) validate(origins int) error {
	if c.Origin < 0 || c.Origin >= origins {
		return errors.New("its origin is missing")
	}
	if len(c.Tables) == 0 {
		return errors.New("it has no tables")
	}
	type point struct {
		sweep       string
		size, procs int
	}
	points := map[point]bool{}
	for _, t := range c.Tables {
		err := t.validate()
		if at := (point{t.Sweep, t.Size, t.Procs}); err == nil && t.Size > 0 {
			if points[at] {
				err = fmt.Errorf("its sweep has the size %d twice", t.Size)
			}
			points[at] = true
		}
		if err != nil {
			return fmt.Errorf("%s: %w", t.Workload, err)
		}
	}
	for _, p := range c.Profiles {
		for _, file := range []string{p.CPU, p.Allocs} {
			if !filepath.IsLocal(file) || !fs.ValidPath(file) || path.Dir(file) == "." {
				return fmt.Errorf("the profiles of %s lie outside the run's subfolders", p.Impl)
			}
		}
	}
	return nil
}

func (t *Table) validate() error {
	for _, field := range []struct {
		name  string
		value float64
	}{
		{"size", float64(t.Size)}, {"gomaxprocs", float64(t.Procs)}, {"gomaxprocs", float64(t.RanAt)}, {"bias", t.Bias},
		{"inputs", float64(t.Inputs)}, {"bytes", t.Bytes}, {"overhead_ns", t.Overhead},
	} {
		if field.value < 0 || field.value > MaxCount {
			return fmt.Errorf("its %s of %v is impossible", field.name, field.value)
		}
	}
	if t.Rule != nil && !t.Rule.valid() {
		return errors.New("its rule for stopping is impossible")
	}
	if len(t.Series) == 0 {
		return errors.New("it has no samples")
	}
	names := map[string]bool{}
	for _, s := range t.Series {
		if names[s.Impl] {
			return fmt.Errorf("it has two series of %s", s.Impl)
		}
		names[s.Impl] = true
	}
	for _, s := range t.AllSeries() {
		// The control may have sat out the later builds.
		lacking := len(t.Series[0].Builds) - len(s.Builds)
		if len(s.Builds) == 0 || t.Method != Unpaired && (lacking < 0 || lacking > 0 && s != t.Control) || len(s.Solo) > len(s.Builds) {
			return fmt.Errorf("builds of %s are missing", s.Impl)
		}
		if slices.ContainsFunc(s.Builds, func(s Sample) bool { return !s.valid() || s.Disturbed < 0 || s.Disturbed > 1 }) || slices.ContainsFunc(s.Solo, func(s Slices) bool { return !s.valid() }) {
			return fmt.Errorf("samples of %s are missing or impossible", s.Impl)
		}
	}
	return nil
}

// valid reports whether the looks come in order, and share out no more than the whole risk.
func (r *Rule) valid() bool {
	const rounding = 1e-9
	builds, risk := 0, 0.0
	for _, look := range r.Looks {
		if look.Builds <= builds || look.Risk <= 0 {
			return false
		}
		builds, risk = look.Builds, risk+look.Risk
	}
	return risk <= 1+rounding
}

func (s Slices) valid() bool {
	if len(s.Ops) == 0 || len(s.NS) != len(s.Ops) || len(s.Stolen) != 0 && len(s.Stolen) != len(s.Ops) {
		return false
	}
	var ops, ns float64 // which cannot overflow
	for i := range s.Ops {
		if s.Ops[i] <= 0 || s.NS[i] < 0 || s.Net(i) < 0 {
			return false
		}
		ops, ns = ops+float64(s.Ops[i]), ns+float64(max(s.NS[i], s.Net(i)))
	}
	return max(ops, ns) <= MaxCount
}
