package view

import (
	"slices"

	"example.com/hotpath/bench/internal/record"
)

// A Variant is an implementation with the look that it keeps throughout.
type Variant struct {
	record.Variant
	Style int // selects a colour and a marker
}

// Label is the variant's name. An ordinary benchmark's only variant may have none.
func (v *Variant) Label() string {
	if v.Name == "" {
		return "benchmark"
	}
	return v.Name
}

// Title is the label, with the role of a variant that does not compete.
func (v *Variant) Title() string {
	if v.Reference {
		return v.Label() + " (reference)"
	}
	return v.Label()
}

// variantsOf returns a comparison's variants, with any that only its tables name.
func variantsOf(c *record.Comparison) []record.Variant {
	variants := slices.Clone(c.Variants)
	add := func(name string) {
		if !slices.ContainsFunc(variants, func(v record.Variant) bool { return v.Name == name }) {
			variants = append(variants, record.Variant{Name: name})
		}
	}
	for _, t := range c.Tables {
		for _, s := range t.Series {
			add(s.Impl)
		}
		for _, d := range t.Declined {
			add(d.Impl)
		}
	}
	return variants
}

// assignStyles gives each name one style for the whole run: the lowest that no
// name it ever meets in a comparison has.
func assignStyles(run *record.Run) map[string]int {
	var names []string
	rivals := map[string][]record.Variant{}
	for i := range run.Comparisons {
		variants := variantsOf(&run.Comparisons[i])
		for _, v := range variants {
			if rivals[v.Name] == nil {
				names = append(names, v.Name)
			}
			rivals[v.Name] = append(rivals[v.Name], variants...)
		}
	}
	styles := map[string]int{}
	for _, name := range names {
		taken := map[int]bool{}
		for _, rival := range rivals[name] {
			if style, ok := styles[rival.Name]; ok {
				taken[style] = true
			}
		}
		style := 0
		for taken[style] {
			style++
		}
		styles[name] = style
	}
	return styles
}
