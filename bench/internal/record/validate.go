package record

import (
	"errors"
	"fmt"
	"path/filepath"
)

// validate checks all that the readers of a Run rely on.
func (r *Run) validate() error {
	if r.Format < 1 || len(r.Origins) == 0 {
		return errors.New("it is not a hotpath run")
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
	for _, t := range c.Tables {
		if err := t.validate(); err != nil {
			return fmt.Errorf("%s: %w", t.Workload, err)
		}
	}
	for _, p := range c.Profiles {
		if !filepath.IsLocal(p.CPU) || !filepath.IsLocal(p.Allocs) {
			return fmt.Errorf("the profiles of %s lie outside the run", p.Impl)
		}
	}
	return nil
}

func (t *Table) validate() error {
	if len(t.Series) == 0 {
		return errors.New("it has no samples")
	}
	for _, s := range t.AllSeries() {
		if len(s.Builds) == 0 || t.Method != Unpaired && len(s.Builds) != len(t.Series[0].Builds) {
			return fmt.Errorf("builds of %s are missing", s.Impl)
		}
		for _, sample := range s.Builds {
			if !sample.valid() {
				return fmt.Errorf("samples of %s are missing or impossible", s.Impl)
			}
		}
	}
	return nil
}

func (s Slices) valid() bool {
	if len(s.Ops) == 0 || len(s.NS) != len(s.Ops) || len(s.Stolen) != 0 && len(s.Stolen) != len(s.Ops) {
		return false
	}
	for i, ops := range s.Ops {
		if ops <= 0 || s.Net(i) < 0 {
			return false
		}
	}
	return true
}
