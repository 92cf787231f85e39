package marbleoracle_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/internal/oracle/marbleoracle"
)

func TestReplayTakesOnlyAWin(t *testing.T) {
	p := &marble.Problem{Rows: 4, Cols: 7, Cells: []byte("" +
		"#######" +
		"#R...B#" +
		"##.#O##" +
		"#######")}
	for path, want := range map[string]string{
		"RD":   "<nil>",
		"URUD": "<nil>",
		"":     "leaves red on the board",
		"R":    "leaves red on the board",
		"RDL":  "red has dropped before tilt 3",
		"Rd":   "none of L R U D",
	} {
		if got := fmt.Sprint(marbleoracle.Replay(p, path)); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", path, got, want)
		}
	}
	both := &marble.Problem{Rows: 3, Cols: 5, Cells: []byte("######ORB######")}
	if err := marbleoracle.Replay(both, "L"); err == nil || !strings.Contains(err.Error(), "tilt 1 drops blue") {
		t.Errorf("got %v", err)
	}
}
