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

// List returns the catalog of this build.
func List() Catalog {
	return Catalog{Problems: All(), Comparisons: suite.List()}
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
