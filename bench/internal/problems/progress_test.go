package problems

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressDisplay(t *testing.T) {
	tests := []struct {
		name         string
		whileReading bool
		work         func(*progress)
		lasts        time.Duration
		want         string
	}{
		{"quick", true, func(p *progress) { p.startCase(1, 1) }, time.Millisecond, ""},
		{"reading a file", true, func(*progress) {}, time.Second, "reading"},
		{"waiting for a typist", false, func(*progress) {}, time.Second, ""},
		{"known end", false, func(p *progress) { p.startCase(2, 3); p.advance(1, 4) }, time.Second, "solving case 2 of 3: 25%"},
		{"unknown end", false, func(p *progress) { p.startCase(1, 1); p.advance(5000, 0) }, time.Second, "solving: 5,000 steps so far"},
	}
	for _, tt := range tests {
		synctest.Test(t, func(t *testing.T) {
			var p progress
			var terminal strings.Builder
			stop := p.show(&terminal, tt.whileReading)
			tt.work(&p)
			time.Sleep(tt.lasts)
			stop()

			got := terminal.String()
			if !strings.Contains(got, tt.want) || (got == "") != (tt.want == "") {
				t.Errorf("%s: shown %q, want %q", tt.name, got, tt.want)
			}
			if got != "" && !strings.HasSuffix(got, " \r") {
				t.Errorf("%s: %q is not wiped at the end", tt.name, got)
			}
		})
	}
}
