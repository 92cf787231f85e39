package marble_test

import (
	"strings"
	"testing"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/marble/internal/marbletest"
	"example.com/hotpath/impl/variant"
)

func TestEachJudgeHasItsOutput(t *testing.T) {
	tuned := newPanel(variant.Options{})["tuned"]
	solvable, unsolvable := marbletest.Drawn("###### #R..B# ###O## ######"), marbletest.Drawn("##### #ORB# #####")
	for number, want := range map[string][2]string{
		"13460": {"2", "-1"}, "13459": {"1", "0"}, "15644": {"2\nRD", "-1"}, "15653": {"2", "-1"},
	} {
		judge, err := marble.ParseJudge(number)
		if err != nil || judge.String() != number {
			t.Fatalf("ParseJudge(%q) = %v, %v", number, judge, err)
		}
		for i, p := range []*marble.Problem{solvable, unsolvable} {
			p.Judge = judge
			if got, err := tuned.Solve(p); err != nil || got.String() != want[i] {
				t.Errorf("judge %s: got %q, %v; want %q", number, got, err, want[i])
			}
		}
	}
}

func TestUnknownJudgeListsTheOthers(t *testing.T) {
	if _, err := marble.ParseJudge("1346"); err == nil || !strings.Contains(err.Error(), "13460, 13459, 15644, 15653") {
		t.Errorf("got %v", err)
	}
}

func TestValidateNamesTheCause(t *testing.T) {
	for want, p := range map[string]*marble.Problem{
		"each side must be from 3 to 1024": {Rows: 3, Cols: 1025},
		"has 15 cells, not 0":              {Rows: 3, Cols: 5},
		"unknown judge Judge(4)":           {Rows: 3, Cols: 5, Cells: []byte("######ROB######"), Judge: 4},
		"open at row 2, column 5":          marbletest.Drawn("##### #ROB. #####"),
		"column 3 holds '0'":               marbletest.Drawn("##### #R0B# #####"),
		"one hole (O), but has 0":          marbletest.Drawn("##### #R.B# #####"),
		"one red marble (R), but has 2":    marbletest.Drawn("###### #RROB# ######"),
	} {
		if err := p.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
