package gate

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// A Threshold is the slowdown that a gate allows, as a share: 0.05 for 5%.
type Threshold float64

// ParseThreshold reads a percentage such as "5%". The sign is required, since
// a bare 0.05 could mean either of two things.
func ParseThreshold(text string) (Threshold, error) {
	number, ok := strings.CutSuffix(strings.TrimSpace(text), "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if !ok || err != nil || math.IsNaN(percent) || math.IsInf(percent, 0) || percent < 0 {
		return 0, errors.New("want a percentage of 0 or more, such as 5%")
	}
	return Threshold(percent / 100), nil
}

func (t Threshold) String() string { return strconv.FormatFloat(float64(t)*100, 'g', 6, 64) + "%" }
