package cli

import (
	"errors"
	"fmt"
	"testing"
)

func TestStatus(t *testing.T) {
	cause := errors.New("variants disagree")
	tests := []struct {
		name string
		err  error
		want int
	}{
		{"no error", nil, 0},
		{"no failed check", Failed(nil), 0},
		{"failed check", Failed(cause), 1},
		{"wrapped failed check", fmt.Errorf("MazeStep: %w", Failed(cause)), 1},
		{"other error", cause, 2},
	}
	for _, tt := range tests {
		if got := Status(tt.err); got != tt.want {
			t.Errorf("%s: status %d, want %d", tt.name, got, tt.want)
		}
	}
}

func TestFailedKeepsItsCause(t *testing.T) {
	cause := errors.New("variants disagree")
	if err := Failed(cause); !errors.Is(err, cause) || err.Error() != cause.Error() {
		t.Errorf("Failed(%q) = %q", cause, err)
	}
}
