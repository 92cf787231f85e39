package record

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Gate is what a run was asked to hold its head side to. The decision is not
// saved with it, since that follows from the samples.
type Gate struct {
	Limits Limits `json:"limits"`
	Strict bool   `json:"strict,omitempty"` // a gate that is incomplete fails the run
}

// A Limit is how much worse a unit may become.
type Limit struct {
	Unit    Unit    `json:"unit"`
	Percent float64 `json:"percent"`
}

// String writes the limit as it is typed.
func (l Limit) String() string {
	percent := strconv.FormatFloat(l.Percent, 'f', -1, 64) + "%"
	if l.Unit == Time {
		return percent
	}
	return string(l.Unit) + "=" + percent
}

// Limits has at most one limit for each unit.
type Limits []Limit

// Set sets a limit from text such as "5%", which is on time, or "allocs/op=0%".
// The sign is required, since a bare 0.05 could mean either of two things.
func (l *Limits) Set(text string) error {
	unit, amount := string(Time), text
	if at := strings.LastIndex(text, "="); at >= 0 {
		unit, amount = strings.TrimSpace(text[:at]), text[at+1:]
	}
	if unit == "sec/op" { // as benchstat calls it
		unit = string(Time)
	}
	number, ok := strings.CutSuffix(strings.TrimSpace(amount), "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	switch {
	case !ok || err != nil || math.IsNaN(percent) || math.IsInf(percent, 0) || percent < 0:
		return errors.New("want a percentage of 0 or more, such as 5% or allocs/op=0%")
	case unit == "" || strings.ContainsFunc(unit, unicode.IsSpace) || strings.Contains(unit, "%,"):
		return errors.New("want one unit before the =, as in allocs/op=0%; repeat the flag for more")
	}
	*l = slices.DeleteFunc(*l, func(earlier Limit) bool { return earlier.Unit == Unit(unit) })
	*l = append(*l, Limit{Unit: Unit(unit), Percent: percent})
	return nil
}

func (l Limits) String() string {
	texts := make([]string, len(l))
	for i, limit := range l {
		texts[i] = limit.String()
	}
	return strings.Join(texts, ", ")
}
