package replay

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strconv"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/internal/oracle/marbleoracle"
	"example.com/hotpath/internal/scan"
)

// marbleSide is the longest side of a board that is drawn.
const marbleSide = 32

type marbleScene struct {
	Rows  int    `json:"rows"`
	Cols  int    `json:"cols"`
	Cells string `json:"cells"`
}

// A marbleState has where each marble was and is. One that has dropped is at the hole.
type marbleState struct {
	Red  [2]point `json:"red"`
	Blue [2]point `json:"blue"`
}

var directions = map[rune]string{'L': "left", 'R': "right", 'U': "up", 'D': "down"}

// Marble shows each tilt of a shortest solution. Where the judge's answer is that
// there is none, it shows why: a solution that is too long, or blue dropping too.
func Marble(p *marble.Problem) (Replay, error) {
	if max(p.Rows, p.Cols) > marbleSide {
		return Replay{}, fmt.Errorf("the board is %d by %d, and a replay draws at most %d by %[3]d", p.Rows, p.Cols, marbleSide)
	}
	hole := bytes.IndexByte(p.Cells, marble.Hole)
	place := func(c marbleoracle.Cell) point {
		if c == marbleoracle.Dropped {
			return point{hole % p.Cols, hole / p.Cols}
		}
		return point{c.Col, c.Row}
	}
	state := func(from, to marbleoracle.Marbles) marbleState {
		return marbleState{[2]point{place(from.Red), place(to.Red)}, [2]point{place(from.Blue), place(to.Blue)}}
	}

	r := Replay{Problem: "marble", Scene: marbleScene{p.Rows, p.Cols, string(p.Cells)}}
	m := marbleoracle.Start(p)
	r.add("The start. Red must drop into the hole, and blue must not.", state(m, m))
	path := marbleoracle.Shortest(p, math.MaxInt, marbleoracle.Marbles.Won)
	if path == "" {
		path = marbleoracle.Shortest(p, math.MaxInt, func(m marbleoracle.Marbles) bool { return m.Red == marbleoracle.Dropped })
	}
	for i, letter := range path {
		from := m
		m = marbleoracle.Tilt(p, m, letter)
		caption := fmt.Sprintf("Tilt %d: %s.", i+1, directions[letter])
		if m.Won() {
			caption += " Red drops."
		} else if m.Red == marbleoracle.Dropped {
			caption += " Both marbles drop."
		}
		r.add(caption, state(from, m))
	}

	tilts, limit, lost := scan.Plural(len(path), "tilt"), marbleoracle.Limit(p), marble.Answer{Judge: p.Judge, Tilts: marble.Unsolved}.String()
	switch {
	case path == "":
		r.end("No sequence of tilts drops red while blue is on the board.", lost)
	case !m.Won():
		r.end("No sequence of tilts drops red alone.", lost)
	case len(path) > limit:
		r.end(fmt.Sprintf("The shortest solution takes %s, and judge %s allows %d.", tilts, p.Judge, limit), lost)
	default:
		count := strconv.Itoa(len(path))
		special := map[marble.Judge]string{marble.Judge13459: "1", marble.Judge15644: count + "\n" + path}
		r.end(fmt.Sprintf("A shortest solution takes %s: %s.", tilts, path), cmp.Or(special[p.Judge], count))
	}
	return r, nil
}
