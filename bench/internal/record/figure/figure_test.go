package figure

import (
	"math"
	"testing"
)

func TestFigures(t *testing.T) {
	for _, c := range [][2]string{
		{Duration(0), "0 ns"},
		{Duration(0.25), "0.250 ns"},
		{Duration(99.96), "100 ns"},
		{Duration(999.6), "1.00 µs"},
		{Duration(7.2e12), "7200 s"},
		{Duration(math.NaN()), None},
		{Bytes(100), "100 B"},
		{Bytes(0.5), "0.5 B"},
		{Bytes(1536), "1.5 KiB"},
		{Count(0.0004), "0.0004"},
		{Count(1200), "1200"},
		{Count(2.5e6), "2.50M"},
		{Percent(0.0996), "10%"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
