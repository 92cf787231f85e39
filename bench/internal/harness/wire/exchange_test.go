package wire

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnAnswerArrivesWithItsFailure(t *testing.T) {
	events := filepath.Join(t.TempDir(), "events")
	x, err := Accept(write(t, fmt.Sprintf(`{"Version": %d, "Events": %q, "Later": 1}`, Version, events)))
	if err != nil {
		t.Fatal(err)
	}
	x.Send(Event{Running: "size=8"})
	failure := &FailureError{Check: true, Message: "they differ"}
	if err := x.Close(failure); !errors.Is(err, failure) {
		t.Errorf("Close returned %v", err)
	}
	got, err := ReadEvents(events)
	if err != nil || len(got) != 2 || got[0].Running != "size=8" || *got[1].Failure != *failure {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAMismatchNamesTheSideToUpgrade(t *testing.T) {
	request := fmt.Sprintf(`{"Version": %d, "Events": %q, "Tasks": "changed"}`, Version+1, filepath.Join(t.TempDir(), "events"))
	if _, err := Accept(write(t, request)); err == nil || !strings.Contains(err.Error(), "upgrade example.com/hotpath") {
		t.Errorf("a newer command gave %v", err)
	}
	_, err := ReadEvents(write(t, fmt.Sprintf("{\"Version\": %d, \"Running\": []}\n", Version+1)))
	if err == nil || !strings.Contains(err.Error(), "upgrade the hotpath command") {
		t.Errorf("a newer library gave %v", err)
	}
}

func TestEventsBeforeACrashAreKept(t *testing.T) {
	got, err := ReadEvents(write(t, fmt.Sprintf("{\"Version\": %d, \"Running\": \"a\"}\n{\"Vers", Version)))
	if err != nil || len(got) != 1 || got[0].Running != "a" {
		t.Errorf("got %+v, %v", got, err)
	}
}
