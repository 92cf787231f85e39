package profile

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

// Open loads the profiles of the comparison with the given name in a saved run.
// Its error for an unknown name lists the choices.
func Open(run record.Folders, comparison string) (*Comparison, error) {
	saved, err := record.Load(run.Results)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, c := range saved.Comparisons {
		names = append(names, c.Name)
	}
	i := slices.Index(names, comparison)
	if i < 0 {
		i = slices.Index(names, strings.TrimPrefix(comparison, "Benchmark"))
	}
	if i < 0 {
		return nil, fmt.Errorf("%s has no comparison %q; choose from: %s", run.Results, comparison, strings.Join(names, ", "))
	}
	return Load(run.Profiles, &saved.Comparisons[i])
}

// Choose is like Variant, but its error for an unknown name lists the choices.
func (c *Comparison) Choose(impl string) (*Variant, error) {
	if v := c.Variant(impl); v != nil {
		return v, nil
	}
	var names []string
	for _, v := range c.Variants {
		names = append(names, v.Impl)
	}
	return nil, fmt.Errorf("%s has no profile of %q; choose from: %s", c.title(), impl, strings.Join(names, ", "))
}

func (c *Comparison) title() string {
	if c.Workload == "" {
		return c.Name
	}
	return c.Name + "/" + c.Workload
}
