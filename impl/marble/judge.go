package marble

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/hotpath/impl/marble/board"
)

// A Judge is one of the four Baekjoon problems that share these rules and ask
// different questions. The zero value is Judge13460.
type Judge uint8

// The judges.
const (
	Judge13460 Judge = iota // the fewest tilts, or -1 if 10 are not enough
	Judge13459              // 1 if 10 tilts are enough, else 0
	Judge15644              // as 13460, and a shortest sequence of tilts
	Judge15653              // the fewest tilts with no limit, or -1
)

var judgeNumbers = []string{Judge13460: "13460", Judge13459: "13459", Judge15644: "15644", Judge15653: "15653"}

// ParseJudge returns the judge with the given problem number, such as "15653".
func ParseJudge(number string) (Judge, error) {
	i := slices.Index(judgeNumbers, number)
	if i < 0 {
		return 0, fmt.Errorf("unknown judge %q: choose from %s", number, strings.Join(judgeNumbers, ", "))
	}
	return Judge(i), nil
}

// String returns the judge's problem number.
func (j Judge) String() string {
	if int(j) >= len(judgeNumbers) {
		return fmt.Sprintf("Judge(%d)", uint8(j))
	}
	return judgeNumbers[j]
}

// tiltLimit is the most tilts that any judge but 15653 allows.
const tiltLimit = 10

// maxTilts returns the most tilts that j allows.
func (j Judge) maxTilts() int {
	if j == Judge15653 {
		return math.MaxInt
	}
	return tiltLimit
}

// asksOnlyForTenTilts reports whether j needs neither a path nor more than tiltLimit.
func (j Judge) asksOnlyForTenTilts() bool { return j == Judge13460 || j == Judge13459 }

// Unsolved is the Tilts of an Answer when no sequence that the judge allows
// drops red alone.
const Unsolved = -1

// An Answer is what a judge is told. Two right answers to Judge15644 may differ
// in their paths; under the other judges they are equal.
type Answer struct {
	Judge Judge
	Tilts int // the fewest tilts, or Unsolved

	path board.Path // a word, so that an answer is returned in registers
}

// Path returns a shortest sequence of the letters L, R, U and D. It is empty
// unless the judge is Judge15644 and the board was solved.
func (a Answer) Path() string {
	if a.Judge != Judge15644 {
		return ""
	}
	var letters []byte
	for n := a.Tilts - 1; n >= 0; n-- {
		letters = append(letters, a.path.Back(n).Letter())
	}
	return string(letters)
}

// String returns the judge's output, without the final newline.
func (a Answer) String() string {
	switch {
	case a.Judge == Judge13459 && a.Tilts == Unsolved:
		return "0"
	case a.Judge == Judge13459:
		return "1"
	case a.Judge == Judge15644 && a.Tilts != Unsolved:
		return strconv.Itoa(a.Tilts) + "\n" + a.Path()
	default:
		return strconv.Itoa(a.Tilts)
	}
}
