package problems

import (
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/replay"
	"example.com/hotpath/impl/marble"
	"example.com/hotpath/internal/gen/marblegen"
	"example.com/hotpath/internal/oracle/marbleoracle"
)

func marbleRules(judge marble.Judge) *rules[marble.Problem, marble.Answer, marble.Solver] {
	r := &rules[marble.Problem, marble.Answer, marble.Solver]{
		name: "marble", title: fmt.Sprintf("marble (judge %s)", judge), solvers: marble.Solvers(),
		parse: func(name string, r io.Reader) ([]marble.Problem, error) {
			cases, err := marble.Parse(name, r)
			for i := range cases {
				cases[i].Judge = judge
			}
			return cases, err
		},
		format:   formatMarble,
		validate: (*marble.Problem).Validate,
		breaks:   marbleBreaks,
		simpler:  simplerMarbles,
		replay:   replay.Marble,
		compare:  compareTilts,
	}
	unsolvable := func(rng *rand.Rand) *marble.Problem { return marblegen.Unsolvable(rng, 5+rng.IntN(6)) }
	for _, generate := range []func(*rand.Rand) *marble.Problem{marblegen.Mixed, marblegen.AtLimit, marblegen.Mixed, marblegen.Hard, unsolvable} {
		r.generators = append(r.generators, func(rng *rand.Rand) *marble.Problem {
			p := generate(rng)
			p.Judge = judge
			return p
		})
	}
	return r
}

func formatMarble(p *marble.Problem) string {
	var text strings.Builder
	fmt.Fprintln(&text, p.Rows, p.Cols)
	for row := range slices.Chunk(p.Cells, p.Cols) {
		fmt.Fprintf(&text, "%s\n", row)
	}
	return text.String()
}

func marbleBreaks(p *marble.Problem) []string {
	return broken(map[string]bool{"N is at most 10": p.Rows <= 10, "M is at most 10": p.Cols <= 10})
}

// compareTilts plays the sequence that judge 15644 asks for, as any shortest one is right.
func compareTilts(p *marble.Problem, answer marble.Answer, output string) (wrong string) {
	got := lines(output)
	if answer.Path() == "" || len(got) != 2 || got[0] != strconv.Itoa(answer.Tilts) {
		return compareText(p, answer, output)
	}
	if err := marbleoracle.Replay(p, got[1]); err != nil {
		return fmt.Sprintf("%.200s", err)
	}
	if len(got[1]) != answer.Tilts {
		return fmt.Sprintf("the path has %d tilts, not %d", len(got[1]), answer.Tilts)
	}
	return ""
}

// simplerMarbles has fewer rows, fewer columns and fewer walls.
func simplerMarbles(p *marble.Problem) iter.Seq[*marble.Problem] {
	return func(yield func(*marble.Problem) bool) {
		for from, to := range chunks(p.Rows - 2) {
			cells := without(p.Cells, (1+from)*p.Cols, (1+to)*p.Cols)
			if !yield(&marble.Problem{Rows: p.Rows - (to - from), Cols: p.Cols, Cells: cells, Judge: p.Judge}) {
				return
			}
		}
		for from, to := range chunks(p.Cols - 2) {
			var cells []byte
			for row := range slices.Chunk(p.Cells, p.Cols) {
				cells = append(cells, without(row, 1+from, 1+to)...)
			}
			if !yield(&marble.Problem{Rows: p.Rows, Cols: p.Cols - (to - from), Cells: cells, Judge: p.Judge}) {
				return
			}
		}
		innerWalls := indexes(p.Cells, func(i int) bool {
			row, col := i/p.Cols, i%p.Cols
			return p.Cells[i] == marble.Wall && 0 < row && row < p.Rows-1 && 0 < col && col < p.Cols-1
		})
		for from, to := range chunks(len(innerWalls)) {
			q := *p
			q.Cells = filled(p.Cells, innerWalls[from:to], marble.Floor)
			if !yield(&q) {
				return
			}
		}
	}
}
