package problems

import (
	"slices"
	"strings"
	"testing"
)

// This holds the replays, which the oracles draw, and the tuned solvers to each other.
func TestGeneratedCases(t *testing.T) {
	for _, choice := range [][2]string{{"maze"}, {"outline"}, {"marble"}, {"marble", "13459"}, {"marble", "15644"}, {"marble", "15653"}} {
		judge, err := Find(choice[0], choice[1])
		if err != nil {
			t.Fatal(err)
		}
		seen := map[string]bool{}
		for c := range judge.Generate(7, 100) {
			seen[c.Input()] = true
			reread := readCase(t, judge, c.Input())
			drawn, err := c.Replay()
			if err != nil {
				t.Fatal(err)
			}
			shown := drawn.Frames[len(drawn.Frames)-1].Answer
			if answer, wrong, err := reread.Verify(t.Context(), shown); wrong != "" || err != nil || len(reread.Breaks()) > 0 {
				t.Errorf("%s:\n%sbreaks %q; the last frame has %q for %q: %s (error: %v)", judge, c.Input(), reread.Breaks(), shown, answer, wrong, err)
			}
		}
		if len(seen) != 100 {
			t.Errorf("%s: %d different cases, want 100", judge, len(seen))
		}
	}
}

func TestEveryCornerCaseComesFirst(t *testing.T) {
	for judge, corners := range map[Judge]int{
		mazeRules(): len(mazeRules().corners()), marbleRules(0): len(marbleRules(0).corners()), outlineRules(): len(outlineRules().corners()),
	} {
		one, other := slices.Collect(judge.Generate(1, 2*corners)), slices.Collect(judge.Generate(2, 2*corners))
		for i := range one {
			if same := one[i].Input() == other[i].Input(); same != (i < corners) {
				t.Errorf("%s has %d corner cases, but whether case %d is one is %v", judge, corners, i+1, same)
			}
		}
	}
}

func TestVerify(t *testing.T) {
	const game, board = "3 1 1\n0 0 0\n0 0 0\n0 0 0\n1 1\n3 3\n", "5 6\n######\n#R..##\n#..O##\n####B#\n######\n"
	for _, c := range []struct{ problem, judge, input, output, wrong string }{
		{"maze", "", game, "1\n3 1", ""},
		{"maze", "", game, "\r\n1 \r\n 3\t1\r\n\r\n", ""},
		{"maze", "", game, " \n", "printed nothing"},
		{"maze", "", game, "1 3 1\n", "wrong lines"},
		{"maze", "", game, "turn 1\n1\n3 1\n", "too many lines"},
		{"maze", "", game, "1\n31\n", "differs"},
		{"maze", "", game, "1\n", "differs"},
		{"marble", "15644", board, "2\nRD\n", ""},
		{"marble", "15644", board, "2 \r\nDR", ""},
		{"marble", "15644", board, "2\n", "differs"},
		{"marble", "15644", board, "3\nURD\n", "differs"},
		{"marble", "15644", board, "2\nURD\n", "has 3 tilts"},
		{"marble", "15644", board, "2\nRL\n", "leaves red"},
		{"marble", "15644", board, "2\nR D\n", "none of L R U D"},
		{"marble", "13460", board, "2\nRD\n", "too many lines"},
	} {
		judge, err := Find(c.problem, c.judge)
		if err != nil {
			t.Fatal(err)
		}
		_, wrong, err := readCase(t, judge, c.input).Verify(t.Context(), c.output)
		if err != nil || !strings.Contains(wrong, c.wrong) || (wrong == "") != (c.wrong == "") {
			t.Errorf("%s, %q: got %q and %v, want %q", judge, c.output, wrong, err, c.wrong)
		}
	}
}

func TestBreaks(t *testing.T) {
	for input, want := range map[string]string{
		"[[1,1,4,4],[2,2,5,5]], 1, 1, 5, 5":  "",
		"[[1,1,4,4],[2,2,4,5]], 1, 1, 4, 5":  "rectangles share no x and no y",
		"[[2,2,3,3],[1,1,4,4]], 1, 1, 4, 4":  "no rectangle is inside another",
		"[[1,1,4,4],[2,2,51,5]], 1, 1, 1, 1": "coordinates are from 1 to 50; the character is not on the item",
	} {
		if got := strings.Join(readCase(t, outlineRules(), input).Breaks(), "; "); got != want {
			t.Errorf("%s: got %q, want %q", input, got, want)
		}
	}
}

func readCase(t *testing.T, judge Judge, input string) Case {
	t.Helper()
	cases, err := judge.Read(t.Context(), "-", strings.NewReader(input))
	if err != nil || len(cases) != 1 {
		t.Fatalf("%q: %d cases, and the error %v", input, len(cases), err)
	}
	return cases[0]
}
