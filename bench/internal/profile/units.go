package profile

import (
	"fmt"
	"math"
	"strconv"
)

func formatTime(ns float64) string { return formatScaled(ns, 1000, "ns", "µs", "ms", "s") }

func formatBytes(bytes float64) string { return formatScaled(bytes, 1024, "B", "KiB", "MiB", "GiB") }

func formatScaled(value, step float64, units ...string) string {
	for len(units) > 1 && math.Abs(value) >= step-0.5 {
		value, units = value/step, units[1:]
	}
	return formatNumber(value) + " " + units[0]
}

// formatNumber keeps three significant digits, and every digit before the point.
func formatNumber(value float64) string {
	if math.Abs(value) >= 100 {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', 3, 64)
}

func formatShare(part, whole float64) string { return fmt.Sprintf("%.0f%%", 100*share(part, whole)) }
