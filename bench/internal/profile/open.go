package profile

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

// Open loads the profiles of a comparison in a saved run. The name may go on to
// a workload, as in "Sum/size=64". The error for an unknown one lists the choices.
func Open(run record.Folders, name string) (*Comparison, error) {
	saved, err := record.Load(run.Results)
	if err != nil {
		return nil, err
	}
	var choices []string
	for _, c := range saved.Comparisons {
		if isNamed(c.Name, name) {
			return Load(run.Profiles, &c)
		}
		choices = append(choices, c.Name)
		for _, p := range c.Profiles {
			full := title(c.Name, p.Workload)
			if isNamed(full, name) {
				c.Profiles = slices.DeleteFunc(c.Profiles, func(other record.Profile) bool { return other.Workload != p.Workload })
				return Load(run.Profiles, &c)
			}
			if p.Workload != c.Profiles[0].Workload {
				choices = append(choices, full)
			}
		}
	}
	return nil, fmt.Errorf("%s has no comparison %q; choose from: %s", run.Results, name, strings.Join(slices.Compact(choices), ", "))
}

func isNamed(name, typed string) bool { return typed == name || typed == "Benchmark"+name }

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

func (c *Comparison) title() string { return title(c.Name, c.Workload) }

func title(comparison, workload string) string {
	if workload == "" {
		return comparison
	}
	return comparison + "/" + workload
}
