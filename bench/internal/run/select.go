package run

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record/naming"
)

// A pattern is --run, as go test reads -bench: alternatives, each with an
// expression for every level of a name.
type pattern [][]*regexp.Regexp

func parsePattern(text string) (pattern, error) {
	alternatives := splitOutside(text, '|')
	if len(splitOutside(text, '/')) == 1 {
		alternatives = []string{text} // so that a flag such as (?i) holds for all of it
	}
	var p pattern
	for _, alternative := range alternatives {
		var levels []*regexp.Regexp
		for _, level := range splitOutside(alternative, '/') {
			expression, err := regexp.Compile(strings.ReplaceAll(level, " ", "_")) // as testing spells names
			if err != nil {
				return nil, err
			}
			levels = append(levels, expression)
		}
		p = append(p, levels)
	}
	return p, nil
}

// splitOutside splits a regular expression at each separator that is not escaped
// or in brackets.
func splitOutside(text string, separator byte) (parts []string) {
	start, parens, inClass := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case inClass:
		case c == '(':
			parens++
		case c == ')':
			parens--
		case c == separator && parens == 0:
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return append(parts, text[start:])
}

// filter returns the pattern's filter for the benchmarks of a target. A function's
// name matches with or without its package, and with the prefix that go test shows.
func (p pattern) filter(t *target) filter {
	p = slices.DeleteFunc(slices.Clone(p), func(levels []*regexp.Regexp) bool {
		top := levels[0]
		return !top.MatchString(t.name()) && !top.MatchString(naming.Short(t.Function)) &&
			(!strings.Contains(top.String(), "Benchmark") || !top.MatchString(t.Function))
	})
	return func(name string) (enter, time bool) {
		elements := strings.Split(name, "/")
		for _, levels := range p {
			matched := 1
			for matched < min(len(levels), len(elements)) && levels[matched].MatchString(elements[matched]) {
				matched++
			}
			enter, time = enter || matched == len(elements) || matched == len(levels), time || matched == len(levels)
		}
		return enter, time
	}
}

// listFilter selects the benchmarks that --variants lists, with all that is below them.
func listFilter(listed []string) filter {
	return func(name string) (enter, time bool) {
		for _, variant := range listed {
			time = time || within(name, fullName(variant))
			enter = enter || time || within(fullName(variant), name)
		}
		return enter, time
	}
}

// fullName spells a typed name as package testing does.
func fullName(typed string) string {
	return "Benchmark" + strings.ReplaceAll(strings.TrimPrefix(strings.TrimSpace(typed), "Benchmark"), " ", "_")
}

// variantNames names a comparison for what the listed benchmarks' names share,
// and its variants for what sets them apart, with no slash in either.
func variantNames(listed []string) (comparison string, impls []string) {
	if len(listed) == 0 {
		return "", nil
	}
	var paths [][]string
	for _, name := range listed {
		paths = append(paths, strings.Split(naming.Short(fullName(name)), "/"))
	}
	var shared []string
	for !slices.ContainsFunc(paths, func(p []string) bool { return len(p) < len(shared)+2 || p[len(shared)] != paths[0][len(shared)] }) {
		shared = append(shared, paths[0][len(shared)])
	}
	for _, path := range paths {
		impls = append(impls, strings.Join(path[len(shared):], "."))
	}
	if len(shared) == 0 {
		return impls[0], impls
	}
	return strings.Join(shared, "."), impls
}

// placeListed says where --variants puts a benchmark: the sub-benchmarks that the
// listed ones share become their tables. Without the flag all is empty.
func (c *Config) placeListed(name string) (comparison, workload, impl string) {
	comparison, impls := variantNames(c.Variants)
	for i, variant := range c.Variants {
		if within(name, fullName(variant)) {
			return comparison, strings.TrimPrefix(name[len(fullName(variant)):], "/"), impls[i]
		}
	}
	return comparison, "", name
}

func (c *Config) validateVariants(sides int) error {
	for i, name := range c.Variants {
		if slices.ContainsFunc(c.Variants[:i], func(earlier string) bool { return fullName(earlier) == fullName(name) }) {
			return fmt.Errorf("--variants lists %s twice", fullName(name))
		}
	}
	if len(c.Variants) == 1 && sides == 1 {
		return fmt.Errorf("--variants needs two benchmarks or more, the baseline first, not %d", len(c.Variants))
	}
	return nil
}
