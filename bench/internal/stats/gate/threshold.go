package gate

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// A Threshold is the slowdown that a gate allows, as a share: 0.05 for 5%.
// It is a flag's value.
type Threshold float64

// Set reads a percentage such as "5%". The sign is required, since
// a bare 0.05 could mean either of two things.
func (t *Threshold) Set(text string) error {
	number, ok := strings.CutSuffix(strings.TrimSpace(text), "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if !ok || err != nil || math.IsNaN(percent) || math.IsInf(percent, 0) || percent < 0 {
		return errors.New("want a percentage of 0 or more, such as 5%")
	}
	*t = Threshold(percent / 100)
	return nil
}

// Type names the flag's value in help.
func (*Threshold) Type() string { return "percent" }

// String has no sign after a zero, or help would show that as the default.
func (t Threshold) String() string {
	if t == 0 {
		return "0"
	}
	return strconv.FormatFloat(float64(t)*100, 'g', 6, 64) + "%"
}
