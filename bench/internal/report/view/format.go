package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

// Ratio formats a speed-up.
func Ratio(x float64) string {
	if !(x > 0 && x < stats.Unbounded) {
		return figure.None
	}
	if x == 1 {
		return "1×" // only a baseline's is exact
	}
	return ratioDigits(x, math.Round) + "×"
}

// Bounds formats an interval's ends, rounded outwards so as to claim no more
// than is known.
func Bounds(i stats.Interval) string {
	if !i.Bounded() {
		return "unknown"
	}
	return ratioDigits(i.Low, math.Floor) + "–" + ratioDigits(i.High, math.Ceil)
}

// Estimate formats a speed-up with its interval.
func Estimate(i stats.Interval) string { return Ratio(i.Value) + " (" + Bounds(i) + ")" }

// Percent formats a ratio as a rise or a fall, as a gate's limits are written.
func Percent(ratio float64) string { return percent(ratio, math.Round) }

func percent(ratio float64, round func(float64) float64) string {
	switch x := 100 * (ratio - 1); {
	case ratio >= stats.Unbounded:
		return "from 0"
	case !figure.Finite(x):
		return figure.None
	case x == 0:
		return "0%"
	case math.Abs(x) >= 99.95:
		return fmt.Sprintf("%+.0f%%", round(math.Round(x*1e6)/1e6))
	default:
		return fmt.Sprintf("%+.1f%%", round(math.Round(x*1e7)/1e6)/10+0) // adding zero clears the sign of -0
	}
}

// percentBounds is Bounds for a rise or a fall.
func percentBounds(i stats.Interval) string {
	switch {
	case i.Value >= stats.Unbounded: // "from 0" has no bounds
		return ""
	case i.Low == i.High:
		return "exact"
	case !i.Bounded():
		return Bounds(i)
	}
	return percent(i.Low, math.Floor) + " to " + percent(i.High, math.Ceil)
}

func plusOrMinus(share float64) string {
	if !figure.Finite(share) {
		return figure.None
	}
	return "±" + figure.Percent(share)
}

// Plural counts things whose plural ends in s.
func Plural(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return strconv.Itoa(n) + " " + thing + "s"
}

// Printable replaces what would break a line, drive a terminal or be illegal in XML.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), r == 0xFFFE, r == 0xFFFF:
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// enumerate joins items as prose does, naming at most limit of them.
func enumerate(items []string, limit int) string {
	if len(items) > limit {
		items = append(items[:limit:limit], strconv.Itoa(len(items)-limit)+" more")
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

func ratioDigits(x float64, round func(float64) float64) string {
	places := figure.Decimals(x)
	if x >= 0.9 && x < 1.03 {
		places = 3 // a verdict can turn on this digit
	}
	scale := math.Pow10(places)
	// Without the inner rounding, 1.1 * 100 would be raised to 111.
	return strconv.FormatFloat(round(math.Round(x*scale*1e6)/1e6)/scale, 'f', places, 64)
}

// joinSet joins those of the parts that are not empty.
func joinSet(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), separator)
}

func sentence(s string) string { return strings.TrimRight(s, ". ") + "." }

// fromTo gives a figure before and after, or once if it is the same.
func fromTo(before, after string) string {
	if before != after {
		return before + " → " + after
	}
	return after
}

// capital raises the first letter of one of our own phrases.
func capital(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	return strings.ToUpper(s[:size]) + s[size:]
}
