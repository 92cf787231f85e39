package machine

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestASavedReadingServesItsOwnerForADay(t *testing.T) {
	saved := savedReading{file: filepath.Join(t.TempDir(), "hotpath", "canary"), owner: "a"}
	if _, ok := saved.read(time.Now()); ok {
		t.Error("there is a reading before any was saved")
	}
	saved.write(1.25)
	if got, ok := saved.read(time.Now().Add(time.Hour)); !ok || got != 1.25 {
		t.Errorf("an hour later it is %v, %t", got, ok)
	}
	if _, ok := saved.read(time.Now().Add(25 * time.Hour)); ok {
		t.Error("it outlasts a day")
	}
	if _, ok := (savedReading{file: saved.file, owner: "b"}).read(time.Now()); ok {
		t.Error("it serves another machine or program")
	}
	if err := os.WriteFile(saved.file, []byte("a 1."), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, ok := saved.read(time.Now()); ok {
		t.Error("half a file gives a reading")
	}
}
