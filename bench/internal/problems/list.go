package problems

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"example.com/hotpath/bench/suite"
)

// A Catalog is what `hotpath list` shows.
type Catalog struct {
	Problems    []Problem     `json:"problems"`
	Comparisons []suite.Entry `json:"comparisons"`
}

// A Problem is a built-in problem, and the names of its solvers.
type Problem struct {
	Name    string   `json:"name"`
	Solvers []string `json:"solvers"`
}

// List returns the catalog of this build.
func List() Catalog {
	catalog := Catalog{Comparisons: suite.List()}
	for _, j := range All() {
		catalog.Problems = append(catalog.Problems, Problem{j.Name(), j.Solvers()})
	}
	return catalog
}

// WriteJSON writes the catalog for programs.
func (c Catalog) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(c)
}

// WriteText writes the catalog for people.
func (c Catalog) WriteText(w io.Writer) error {
	var text strings.Builder
	text.WriteString("Problems and their solvers (hotpath solve PROBLEM --impl SOLVER)\n\n")
	for _, p := range c.Problems {
		fmt.Fprintf(&text, "  %-12s %s\n", p.Name, strings.Join(p.Solvers, ", "))
	}
	text.WriteString("\nComparisons and their variants, the baseline first (hotpath bench --run COMPARISON)\n")
	for _, entry := range c.Comparisons {
		fmt.Fprintf(&text, "\n%s: %s\n", entry.Name, entry.About)
		for _, v := range entry.Variants {
			fmt.Fprintf(&text, "  %-12s %s\n", v.Name, v.Idea)
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}
