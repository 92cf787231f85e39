package rotate_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"testing"

	"golang.org/x/sys/cpu"

	"example.com/hotpath/impl/internal/guardpage"
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/rotate"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/mazegen"
	"example.com/hotpath/internal/oracle/mazeoracle"
)

// A judge holds one instance of every variant to the oracle.
type judge struct {
	*testing.T
	rng      *rand.Rand
	rotators map[string]rotate.Rotator
}

func newJudge(t *testing.T) judge {
	t.Helper()
	j := judge{t, rand.New(rand.NewPCG(1, 3)), map[string]rotate.Rotator{}}
	for _, v := range rotate.Variants() {
		j.rotators[v.Name] = v.New(variant.Options{})
	}
	return j
}

// check sets the board between margins, to catch assembly that strays off it.
func (j judge) check(boardSide int, s board.Square) {
	j.Helper()
	b := mazegen.Board(j.rng, boardSide, 0.8)
	margin := bytes.Repeat([]byte{0x55}, 64)
	framed := func(b board.Board) []byte { return bytes.Join([][]byte{margin, b.Cells, margin}, nil) }
	want := framed(mazeoracle.Rotate(b, s))
	for name, rotator := range j.rotators {
		got := framed(b)
		rotator.Rotate(board.Board{Side: boardSide, Cells: got[len(margin):][:len(b.Cells)]}, s)
		if !bytes.Equal(got, want) {
			j.Fatalf("%s differs from the oracle on %+v of a board of side %d", name, s, boardSide)
		}
	}
}

func TestClockwiseAndWeakened(t *testing.T) {
	for _, v := range rotate.Variants() {
		b := board.Board{Side: 3, Cells: []byte{
			7, 1, 9,
			7, 0, 4,
			7, 7, 7,
		}}
		want := []byte{
			7, 0, 0,
			7, 3, 8,
			7, 7, 7,
		}
		v.New(variant.Options{}).Rotate(b, board.Square{Top: 0, Left: 1, Side: 2})
		if !bytes.Equal(b.Cells, want) {
			t.Errorf("%s gives %v, want %v", v.Name, b.Cells, want)
		}
	}
}

func TestEverySquareOfSmallBoards(t *testing.T) {
	j := newJudge(t)
	for boardSide := 1; boardSide <= 12; boardSide++ {
		for side := 1; side <= boardSide; side++ {
			places := boardSide - side + 1
			for place := range places * places {
				j.check(boardSide, board.Square{Top: place / places, Left: place % places, Side: side})
			}
		}
	}
}

// The sides pass every remainder of a tile, in one block and in a pinwheel.
func TestEverySide(t *testing.T) {
	j := newJudge(t)
	for side := 13; side <= 355; side++ {
		boardSide := side + j.rng.IntN(2)*j.rng.IntN(40)
		j.check(boardSide, mazegen.Square(j.rng, boardSide, side))
	}
}

func TestSeveralBlocks(t *testing.T) {
	j := newJudge(t)
	for _, sides := range [][2]int{{256, 256}, {575, 575}, {1024, 576}, {600, 577}, {700, 651}, {2049, 543}, {2049, 1091}, {1024, 200}, {1030, 1024}, {1060, 1055}, {1400, 1333}} {
		j.check(sides[0], mazegen.Square(j.rng, sides[0], sides[1]))
	}
}

func TestVariantsDeclineWithoutTheirInstructions(t *testing.T) {
	had, x := cpu.X86, &cpu.X86
	t.Cleanup(func() { cpu.X86 = had })
	needs := map[string][]*bool{
		"simd": {&x.HasAVX, &x.HasAVX2},
		"ring": {&x.HasAVX, &x.HasAVX2, &x.HasAVX512F, &x.HasAVX512BW, &x.HasAVX512VL, &x.HasAVX512VBMI},
	}
	for _, v := range rotate.Variants() {
		for i, feature := range needs[v.Name] {
			cpu.X86 = had
			*feature = false
			if err := rotate.Declines(v); !errors.As(err, new(*variant.DeclinedError)) {
				t.Errorf("without feature %d, %s gives %v, want a decline", i, v.Name, err)
			}
		}
		x.HasAVX2 = false
		if err := rotate.Declines(v); needs[v.Name] == nil && err != nil {
			t.Errorf("%s is portable, but gives %v", v.Name, err)
		}
	}
	// A caller that does not ask must not meet an illegal instruction.
	j := newJudge(t)
	j.check(200, mazegen.Square(j.rng, 200, 199))
}

// The squares lie in the board's first and last corners, right by the guard pages.
func TestKernelsStayOnTheBoard(t *testing.T) {
	const most = 1024
	j, fence := newJudge(t), guardpage.New(t, most*most)
	for _, boardSide := range []int{2, 3, 7, 8, 9, 15, 31, 32, 33, 63, 64, 65, 128, 191, 256, 300, most} {
		b := mazegen.Board(j.rng, boardSide, 0.8)
		for _, side := range []int{1, 2, min(7, boardSide), boardSide / 2, boardSide - 1, boardSide} {
			for _, corner := range []int{0, boardSide - side} {
				s := board.Square{Top: corner, Left: corner, Side: side}
				want := mazeoracle.Rotate(b, s)
				for name, rotator := range j.rotators {
					guardpage.Each(fence, b.Cells, func(cells []byte) {
						if rotator.Rotate(board.Board{Side: boardSide, Cells: cells}, s); !bytes.Equal(cells, want.Cells) {
							t.Fatalf("%s differs from the oracle on %+v of a board of side %d", name, s, boardSide)
						}
					})
				}
			}
		}
	}
}
