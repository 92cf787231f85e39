package benchtext

import (
	"strings"

	"golang.org/x/perf/benchfmt"

	"example.com/hotpath/bench/internal/record"
)

// Units are what a text's lines such as "Unit hits/op better=higher" declare.
type Units benchfmt.UnitMetadataMap

// ParseUnits returns the declarations in what a test binary printed.
func ParseUnits(text string) Units {
	var declarations strings.Builder // a benchmark that prints in its loop makes too much to parse
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "Unit ") {
			declarations.WriteString(line)
		}
	}
	return parse(declarations.String()).units
}

// Declare gives a table the declared direction of each unit that has a value.
func (u Units) Declare(t *record.Table, values map[record.Unit]float64) {
	if len(u) == 0 {
		return
	}
	for unit := range values {
		said := benchfmt.UnitMetadataMap(u).Get(string(unit), "better")
		if said == nil || said.Value != string(record.Higher) && said.Value != string(record.Lower) {
			continue
		}
		if t.Better == nil {
			t.Better = map[record.Unit]record.Direction{}
		}
		t.Better[unit] = record.Direction(said.Value)
	}
}
