// Package figure writes a run's quantities for people, so that the reports and
// the profiles round and scale one quantity alike. A figure has three
// significant digits, and all those before the point.
package figure

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// None stands where there is no figure.
const None = "–"

// Duration formats nanoseconds.
func Duration(ns float64) string { return scaled(ns, 1000, "ns", "µs", "ms", "s") }

// Bytes formats a size.
func Bytes(n float64) string { return Exact(scaled(n, 1024, "B", "KiB", "MiB", "GiB", "TiB")) }

// Throughput formats bytes per second, in powers of ten as go test does.
func Throughput(rate float64) string {
	return scaled(rate, 1000, "B/s", "kB/s", "MB/s", "GB/s", "TB/s")
}

// Count formats a mean count. A rare event stays a fraction, and never reads 0.
func Count(n float64) string {
	if math.Abs(n) >= 1e6 {
		return strings.ReplaceAll(scaled(n, 1000, "", "k", "M", "G", "T"), " ", "")
	}
	return Exact(digits(n))
}

// Percent formats a share of one.
func Percent(share float64) string {
	switch percent := share * 100; {
	case !Finite(percent):
		return None
	case math.Abs(percent) < 9.95: // from there it rounds to two whole digits
		return fmt.Sprintf("%.1f%%", percent)
	default:
		return fmt.Sprintf("%.0f%%", percent)
	}
}

// Exact drops the trailing zeros of a figure that is counted, not measured.
func Exact(figure string) string {
	number, unit, hasUnit := strings.Cut(figure, " ")
	if strings.Contains(number, ".") {
		number = strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
	}
	if hasUnit {
		return number + " " + unit
	}
	return number
}

// Decimals returns how many places give x three significant digits.
func Decimals(x float64) int {
	if x == 0 {
		return 0
	}
	const roundsUp = 0.9995 // 99.96 is written 100, and so needs no place
	return max(0, 2-int(math.Floor(math.Log10(math.Abs(x)/roundsUp))))
}

// Finite reports whether x has a figure.
func Finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func scaled(x, step float64, units ...string) string {
	if !Finite(x) {
		return None
	}
	for len(units) > 1 && math.Abs(x) >= step-0.5 {
		x, units = x/step, units[1:]
	}
	return digits(x) + " " + units[0]
}

func digits(x float64) string {
	if !Finite(x) {
		return None
	}
	return strconv.FormatFloat(x, 'f', Decimals(x), 64)
}
