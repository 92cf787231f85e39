package view

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"example.com/hotpath/bench/internal/stats"
)

// None stands where there is no figure.
const None = "–"

// Duration formats nanoseconds to three digits.
func Duration(ns float64) string { return scaled(ns, 1000, "ns", "µs", "ms", "s") }

// Bytes formats a size to three digits.
func Bytes(n float64) string { return exact(scaled(n, 1024, "B", "KiB", "MiB", "GiB", "TiB")) }

// Throughput formats bytes per second, in powers of ten as go test does.
func Throughput(rate float64) string {
	if rate == 0 {
		return ""
	}
	return scaled(rate, 1000, "B/s", "kB/s", "MB/s", "GB/s", "TB/s")
}

// Count formats a mean count. A rare event stays a fraction, and never reads 0.
func Count(n float64) string {
	if math.Abs(n) >= 1e6 {
		return strings.ReplaceAll(scaled(n, 1000, "", "k", "M", "G", "T"), " ", "")
	}
	return exact(digits(n))
}

// Ratio formats a speed-up.
func Ratio(x float64) string {
	if !(x > 0 && x < stats.Unbounded) {
		return None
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
		return "unbounded"
	}
	return ratioDigits(i.Low, math.Floor) + "–" + ratioDigits(i.High, math.Ceil)
}

// Estimate formats a speed-up with its interval.
func Estimate(i stats.Interval) string { return Ratio(i.Value) + " (" + Bounds(i) + ")" }

// Percent formats a share of one.
func Percent(share float64) string {
	switch percent := share * 100; {
	case !finite(percent):
		return None
	case math.Abs(percent) < 9.95:
		return fmt.Sprintf("%.1f%%", percent)
	default:
		return fmt.Sprintf("%.0f%%", percent)
	}
}

func plusOrMinus(share float64) string {
	if !finite(share) {
		return None
	}
	return "±" + Percent(share)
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
	places := decimals(x)
	if x >= 0.9 && x < 1.03 {
		places = 3 // a verdict can turn on this digit
	}
	scale := math.Pow10(places)
	// Without the inner rounding, 1.1 * 100 would be raised to 111.
	return strconv.FormatFloat(round(math.Round(x*scale*1e6)/1e6)/scale, 'f', places, 64)
}

func scaled(x, step float64, units ...string) string {
	if !finite(x) {
		return None
	}
	for len(units) > 1 && math.Abs(x) >= step-0.5 {
		x, units = x/step, units[1:]
	}
	return digits(x) + " " + units[0]
}

func digits(x float64) string {
	if !finite(x) {
		return None
	}
	return strconv.FormatFloat(x, 'f', decimals(x), 64)
}

// decimals returns how many places give x three significant digits.
func decimals(x float64) int {
	if x == 0 {
		return 0
	}
	return max(0, 2-int(math.Floor(math.Log10(math.Abs(x)/0.9995))))
}

// exact drops the trailing zeros of a figure that is counted, not measured.
func exact(figure string) string {
	number, unit, hasUnit := strings.Cut(figure, " ")
	if strings.Contains(number, ".") {
		number = strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
	}
	if hasUnit {
		return number + " " + unit
	}
	return number
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
