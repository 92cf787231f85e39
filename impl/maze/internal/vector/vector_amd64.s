//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Operands are in Go's order, the result last: VPSUBB b, a, x is x = a - b, and
// VPBLENDVB m, b, a, x is x = b where the top bit of m is set, and a elsewhere.

// LANES defines a constant by the sixteen bytes of each of its halves.
#define LANES(name, first, second) \
	DATA name+0(SB)/8, $first;   \
	DATA name+8(SB)/8, $second;  \
	DATA name+16(SB)/8, $first;  \
	DATA name+24(SB)/8, $second; \
	GLOBL name(SB), RODATA|NOPTR, $32

#define PAIRS(name, four) LANES(name, four, four)

PAIRS(ones<>, 0x0101010101010101)
PAIRS(nibbles<>, 0x0f0f0f0f0f0f0f0f)
PAIRS(maxSlack<>, 0x7f7f7f7f7f7f7f7f)
PAIRS(overOne<>, 0xeeeeeeeeeeeeeeee)       // the bits of two strengths but their lowest
PAIRS(rowBits<>, 0xf00ff00ff00ff00f)       // by row, its bits in what PICK gives
PAIRS(rowBytes<>, 0x8000800080008000)      // a blend's mask
PAIRS(negateCol<>, 0x01ff01ff01ff01ff)     // for VPSIGNB
PAIRS(negateRow<>, 0xff01ff01ff01ff01)
PAIRS(firstPair<>, 0x0100010001000100)     // shuffles that spread the first pair
PAIRS(firstSwapped<>, 0x0001000100010001)
PAIRS(firstCol<>, 0x0000000000000000)

LANES(swapPairs<>, 0x0607040502030001, 0x0e0f0c0d0a0b0809)

// By distance, its place in a key: the high four bits, with 0 put last.
LANES(keyBits<>, 0x70605040302010f0, 0xf0e0d0c0b0a09080)

// The bytes 0 to 31.
DATA ramp<>+0(SB)/8, $0x0706050403020100
DATA ramp<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA ramp<>+16(SB)/8, $0x1716151413121110
DATA ramp<>+24(SB)/8, $0x1f1e1d1c1b1a1918
GLOBL ramp<>(SB), RODATA|NOPTR, $32

// Sixteen zeros between two runs of ones. A load across either edge is a mask.
DATA window<>+0(SB)/8, $-1
DATA window<>+8(SB)/8, $-1
DATA window<>+32(SB)/8, $-1
DATA window<>+40(SB)/8, $-1
GLOBL window<>(SB), RODATA|NOPTR, $48

// A point is a pair of bytes, (column, row). The X names are the low halves.
#define RUNNERS  Y0
#define XRUNNERS X0
#define EXIT     Y1 // in every pair
#define XEXIT    X1
#define SWAP     Y2 // the shuffle that swaps each pair
#define ONES     Y3
#define XONES    X3

// The square that has still to turn, in every pair. Its turn takes (column, row)
// to (SUM - row, column + DIFF).
#define CORNER   Y4 // (left, top)
#define CORNER_S Y5 // (top, left)
#define SLACK    Y6 // 128 - side: added to an offset, sets its top bit if it is outside
#define SUM      Y4 // top + left + side - 1, once CORNER is done with
#define XSUM     X4
#define DIFF     Y5 // top - left, once CORNER_S is done with
#define XDIFF    X5

#define BOARD    DI
#define KEY      R11
#define TURNS    R12
#define STEPS    R13
#define PLAYING  R14
#define APART    R15
#define COUNT    CX // of runners, while they are loaded
#define IN_USE   R9 // a bit for each byte of RUNNERS that counts

// The board's two copies, a vector to a line. What lies past its edge is junk
// that nothing looks at.
#define ROW(i)    (16*i)(BOARD)
#define COLUMN(i) (160+16*i)(BOARD)
#define SPARE     320 // room for the runners

// LOAD_ROW reads the row at offset AX of the cells at SI, and adds the side CX
// to AX. To stay inside the cells it starts no later than DX, and shifts.
#define LOAD_ROW(i, row) \
	MOVQ    AX, BX;               \
	CMPQ    BX, DX;               \
	CMOVQGT DX, BX;               \
	VMOVDQU (SI)(BX*1), row;      \
	SUBQ    AX, BX;               \
	NEGQ    BX;                   \
	ANDQ    $15, BX;              \
	VPSHUFB (R8)(BX*1), row, row; \
	VMOVDQA row, ROW(i);          \
	ADDQ    CX, AX

// STORE_COLUMNS writes columns i and i+1. Their first eight cells are the halves
// of head, and their last two are the first words of tails, which it uses up.
#define STORE_COLUMNS(i, head, tails) \
	VPUNPCKLQDQ tails, head, X15;     \
	VMOVDQA     X15, COLUMN(i);       \
	VPSRLDQ     $2, tails, X15;       \
	VPALIGNR    $8, head, X15, X15;   \
	VMOVDQA     X15, COLUMN((i+1));   \
	VPSRLDQ     $4, tails, tails

// LOAD_TWO narrows runners i and i+1 from SI to doublewords. In place of one that
// is not there it takes the exit, at DX.
#define LOAD_TWO(i, x) \
	LEAQ      (16*i)(SI), AX;    \
	CMPQ      COUNT, $i;         \
	CMOVQLE   DX, AX;            \
	LEAQ      (16*i+16)(SI), BX; \
	CMPQ      COUNT, $(i+1);     \
	CMOVQLE   DX, BX;            \
	VMOVDQU   (AX), x;           \
	VPACKUSDW (BX), x, x

// PICK reads column Y9 of rows i and i+1, into the low and high four bits of cells.
// Only its last instruction has to wait for the runners.
#define PICK(i, cells) \
	VBROADCASTI128 ROW(i), cells;     \
	VBROADCASTI128 ROW((i+1)), Y11;   \
	VPSLLW         $4, Y11, Y11;      \
	VPOR           Y11, cells, cells; \
	VPSHUFB        Y9, cells, cells

// OUTSIDE sets the bytes of x that are before first or after last. R8 is the window.
#define OUTSIDE(first, last, x) \
	MOVQ    R8, SI;      \
	SUBQ    first, SI;   \
	VMOVDQU 16(SI), x;   \
	MOVQ    R8, SI;      \
	SUBQ    last, SI;    \
	VPOR    31(SI), x, x

// TURN_LINE stores line to address, with its part inside the square replaced by
// the weakened cells of source, in the given order.
#define TURN_LINE(source, order, outside, line, address) \
	VPSHUFB   order, source, X7;     \
	VPSUBUSB  XONES, X7, X7;         \
	VPBLENDVB outside, line, X7, X7; \
	VMOVDQA   X7, address

// COPY_ROWS copies rows i and i+1 to DX.
#define COPY_ROWS(i) \
	VMOVDQA ROW(i), X7;       \
	VMOVDQA ROW((i+1)), X8;   \
	VMOVDQU X7, (16*i)(DX);   \
	VMOVDQU X8, (16*i+16)(DX)

// func play(cells []byte, side int, runners []board.Point, exit *board.Point, turns int, now *[cellsHeld]byte, last *board.Point) (steps int64, left int, key uint16, together int)
TEXT ·play(SB), NOSPLIT, $384-120
	LEAQ 31(SP), BOARD
	ANDQ $-32, BOARD

	// The runners, narrowed to bytes. Spare pairs stand on the exit, as if they had left.
	VMOVDQU      swapPairs<>(SB), SWAP
	MOVQ         runners_base+32(FP), SI
	MOVQ         runners_len+40(FP), COUNT
	MOVQ         exit+56(FP), DX
	VPBROADCASTB (DX), Y4
	VPBROADCASTB 8(DX), Y5
	VPUNPCKLBW   Y4, Y5, EXIT
	LOAD_TWO(0, X4)
	LOAD_TWO(2, X5)
	LOAD_TWO(4, X6)
	LOAD_TWO(6, X7)
	LOAD_TWO(8, X8)
	VPACKUSDW   X5, X4, X4
	VPACKUSDW   X7, X6, X6
	VPACKUSDW   X8, X8, X8
	VPACKUSWB   X6, X4, XRUNNERS
	VPACKUSWB   X8, X8, X8
	VINSERTI128 $1, X8, RUNNERS, RUNNERS
	VPSHUFB     SWAP, RUNNERS, RUNNERS
	VPBLENDD    $0xe0, EXIT, RUNNERS, RUNNERS

	// Crossing between a vector's halves is slow, and eight runners fit the low one.
	// The high half then holds junk.
	MOVL    $0xffff, IN_USE
	MOVL    $-1, AX
	CMPQ    COUNT, $8
	CMOVLGT AX, IN_USE

	// The board by rows.
	MOVQ cells_base+0(FP), SI
	MOVQ cells_len+8(FP), DX
	SUBQ $16, DX
	MOVQ side+24(FP), CX
	LEAQ ramp<>(SB), R8
	XORL AX, AX
	LOAD_ROW(0, X4)
	LOAD_ROW(1, X5)
	LOAD_ROW(2, X6)
	LOAD_ROW(3, X7)
	LOAD_ROW(4, X8)
	LOAD_ROW(5, X9)
	LOAD_ROW(6, X10)
	LOAD_ROW(7, X11)
	LOAD_ROW(8, X12)
	LOAD_ROW(9, X13)

	// The board by columns: interleave the rows by bytes, words and doublewords.
	VPUNPCKHBW X5, X4, X14
	VPUNPCKLBW X5, X4, X4
	VPUNPCKHBW X7, X6, X5
	VPUNPCKLBW X7, X6, X6
	VPUNPCKLWD X5, X14, X14
	VPUNPCKHBW X9, X8, X5
	VPUNPCKLBW X9, X8, X8
	VPUNPCKHBW X11, X10, X7
	VPUNPCKLBW X11, X10, X10
	VPUNPCKLWD X7, X5, X5
	VPUNPCKLDQ X5, X14, X14
	VPUNPCKHBW X13, X12, X5
	STORE_COLUMNS(8, X14, X5)
	VPUNPCKLBW X13, X12, X12
	VPUNPCKLWD X6, X4, X5
	VPUNPCKLWD X10, X8, X7
	VPUNPCKLDQ X7, X5, X14
	STORE_COLUMNS(0, X14, X12)
	VPUNPCKHDQ X7, X5, X14
	STORE_COLUMNS(2, X14, X12)
	VPUNPCKHWD X6, X4, X5
	VPUNPCKHWD X10, X8, X7
	VPUNPCKLDQ X7, X5, X14
	STORE_COLUMNS(4, X14, X12)
	VPUNPCKHDQ X7, X5, X14
	STORE_COLUMNS(6, X14, X12)

	// Before the first turn, the square that has still to turn is the exit alone.
	VMOVDQA XEXIT, X15
	VPEXTRW $0, X15, KEY
	MOVQ    turns+64(FP), TURNS
	XORL    STEPS, STEPS
	LEAQ    window<>(SB), R8
	VMOVDQU ones<>(SB), ONES

	PCALIGN $32

turn:
	// JPL skips what is only for the high half.
	TESTL        IN_USE, IN_USE
	JPL          unpack
	VPBROADCASTW X15, Y15

unpack:
	// Spread out the key, which is in Y15.
	VPSHUFB     firstPair<>(SB), Y15, Y8
	VPSHUFB     firstSwapped<>(SB), Y15, Y9
	VPAND       nibbles<>(SB), Y8, CORNER
	VPAND       nibbles<>(SB), Y9, CORNER_S
	VPSRLW      $4, Y8, SLACK
	VPAND       nibbles<>(SB), SLACK, SLACK
	VPXOR       maxSlack<>(SB), SLACK, SLACK
	VPSRLW      $12, Y8, Y8
	VPSIGNB     negateRow<>(SB), CORNER_S, Y9
	VPADDB      CORNER, Y8, Y8
	VPADDB      Y8, Y9, Y7                    // (SUM, DIFF)

	// Turn the exit, and the runners that are in the square.
	VPSHUFB   SWAP, EXIT, EXIT
	VPSIGNB   negateCol<>(SB), EXIT, EXIT
	VPADDB    Y7, EXIT, EXIT
	VPSHUFB   SWAP, RUNNERS, Y8
	VPSIGNB   negateCol<>(SB), Y8, Y9
	VPADDB    Y7, Y9, Y9
	VPSUBB    CORNER, RUNNERS, Y10
	VPSUBB    CORNER_S, Y8, Y8
	VPMAXUB   Y8, Y10, Y10
	VPADDUSB  SLACK, Y10, Y10                 // outside?
	VPBLENDVB Y10, RUNNERS, Y9, RUNNERS

	// From here a runner's first byte is about its horizontal step, and its second
	// about its vertical one.
	VPSUBB    RUNNERS, EXIT, Y8
	VPSIGNB   Y8, ONES, Y15                   // the steps: -1, 0 or 1
	VPADDB    Y15, RUNNERS, Y12               // the coordinate that each step changes
	VPSHUFB   SWAP, RUNNERS, Y13              // the one that it keeps
	VPSUBB    CORNER, Y12, Y8
	VPSUBB    CORNER_S, Y13, Y9
	VPMAXUB   Y8, Y9, Y10
	VPADDUSB  SLACK, Y10, Y10                 // does it lead outside the square?
	VMOVDQU   rowBytes<>(SB), Y11
	VPBLENDVB Y11, Y12, Y13, Y8               // the row that it leads to
	VPBLENDVB Y11, Y13, Y12, Y9               // the column

	// The board has not turned yet, so turn those cells back.
	VPSHUFB   firstCol<>(SB), Y7, SUM
	VPSHUFB   ONES, Y7, DIFF
	VPSUBB    Y9, SUM, Y12
	VPSUBB    DIFF, Y8, Y13
	VPBLENDVB Y10, Y8, Y12, Y8
	VPBLENDVB Y10, Y9, Y13, Y9

	// Read column Y9 of every row, and choose row Y8 one bit at a time.
	PICK(0, Y12)
	PICK(2, Y13)
	VPSLLW    $6, Y8, Y6
	VPBLENDVB Y6, Y13, Y12, Y12
	PICK(4, Y13)
	PICK(6, Y14)
	VPBLENDVB Y6, Y14, Y13, Y13
	VPSLLW    $5, Y8, Y6
	VPBLENDVB Y6, Y13, Y12, Y12
	CMPQ      side+24(FP), $8
	JLE       picked
	PICK(8, Y14)
	VPSLLW    $4, Y8, Y6
	VPBLENDVB Y6, Y14, Y12, Y12

picked:
	// A cell in the square is about to be weakened, so a strength of 1 is no wall.
	VMOVDQU   rowBits<>(SB), Y7
	VPSHUFB   Y8, Y7, Y7
	VPAND     overOne<>(SB), Y7, Y6
	VPBLENDVB Y10, Y7, Y6, Y7
	VPAND     Y7, Y12, Y12                    // the wall
	VPCMPEQB  RUNNERS, EXIT, Y7               // 0 if there is a step to take
	VPCMPEQB  Y7, Y12, Y12                    // open?

	// Step. An open vertical step cancels the horizontal one.
	VPSRLW    $8, Y12, Y13
	VPANDN    Y12, Y13, Y13                   // -1 for the step taken
	VPSUBB    RUNNERS, EXIT, Y8
	VPABSB    Y8, Y8
	VPADDB    Y13, Y8, Y8                     // the columns and rows to the exit
	VPAND     Y13, Y15, Y15
	VPADDB    Y15, RUNNERS, RUNNERS
	VPMOVMSKB Y13, AX
	ANDL      IN_USE, AX
	POPCNTL   AX, AX
	ADDQ      AX, STEPS

	// PLAYING has two bits for each runner that is not on the exit. APART has those of all
	// that are not on the same cell as the first of them. If none plays, that is the exit.
	VPXOR        X9, X9, X9
	VPCMPGTW     Y9, Y8, Y9
	VPMOVMSKB    Y9, PLAYING
	VMOVDQA      RUNNERS, SPARE(BOARD)
	ANDL         IN_USE, PLAYING
	TZCNTL       PLAYING, AX
	ANDL         $31, AX
	VPBROADCASTW SPARE(BOARD)(AX*1), Y9
	VPCMPEQW     Y9, RUNNERS, Y9
	VPMOVMSKB    Y9, APART
	NOTL         APART

	// Each runner's square by the closed form, and the least of their keys.
	VPSHUFB      SWAP, Y8, Y9
	VPMAXUB      Y8, Y9, Y8                   // the Chebyshev distance
	VPMAXUB      RUNNERS, EXIT, Y9
	VPSUBUSB     Y8, Y9, Y9                   // (left, top)
	VMOVDQU      keyBits<>(SB), Y10
	VPSHUFB      Y8, Y10, Y8
	VPOR         Y8, Y9, Y8
	TESTL        IN_USE, IN_USE
	JPL          least
	VEXTRACTI128 $1, Y8, X9
	VPMINUW      X9, X8, X8

least:
	VPHMINPOSUW X8, X15
	VMOVD       X15, R10

	// Only now turn the board, by the square of the turn before. AX and BX are its
	// top and bottom rows, CX and DX its left and right columns.
	MOVL    KEY, AX
	SHRL    $8, AX
	ANDL    $15, AX
	MOVL    KEY, CX
	ANDL    $15, CX
	SHRL    $12, KEY
	LEAL    (AX)(KEY*1), BX
	LEAL    (CX)(KEY*1), DX
	OUTSIDE(CX, DX, X8)
	OUTSIDE(AX, BX, X9)
	VMOVDQU ramp<>(SB), X10
	VPSUBB  X10, XSUM, X6                     // the order in which a row reads a column
	VPSUBB  XDIFF, X10, X14                   // the order in which a column reads a row
	SHLL    $4, AX
	SHLL    $4, BX
	SHLL    $4, CX
	SHLL    $4, DX

lines:
	// Two rows and two columns feed one another, from the outside in.
	VMOVDQA (BOARD)(AX*1), X10
	VMOVDQA (BOARD)(BX*1), X11
	VMOVDQA 160(BOARD)(CX*1), X12
	VMOVDQA 160(BOARD)(DX*1), X13
	TURN_LINE(X12, X6, X8, X10, (BOARD)(AX*1))
	TURN_LINE(X13, X6, X8, X11, (BOARD)(BX*1))
	TURN_LINE(X11, X14, X9, X12, 160(BOARD)(CX*1))
	TURN_LINE(X10, X14, X9, X13, 160(BOARD)(DX*1))
	ADDQ    $16, AX
	SUBQ    $16, BX
	ADDQ    $16, CX
	SUBQ    $16, DX
	CMPQ    AX, BX
	JLE     lines

	// The new square, from R10, is now the one that has still to turn.
	MOVWLZX R10, KEY
	TESTL   PLAYING, APART
	JZ      handOver
	DECQ    TURNS
	JNZ     turn
	JMP     done

	// The runners that are left, if any, are on one cell.
handOver:
	MOVQ    last+80(FP), DX
	TZCNTL  PLAYING, AX
	ANDL    $31, AX
	MOVBLZX (SPARE+1)(BOARD)(AX*1), BX
	MOVBLZX SPARE(BOARD)(AX*1), CX
	MOVQ    BX, (DX)
	MOVQ    CX, 8(DX)
	MOVQ    now+72(FP), DX
	COPY_ROWS(0)
	COPY_ROWS(2)
	COPY_ROWS(4)
	COPY_ROWS(6)
	COPY_ROWS(8)

done:
	MOVQ    exit+56(FP), DX
	VPEXTRB $1, XEXIT, AX
	VPEXTRB $0, XEXIT, BX
	MOVQ    AX, (DX)
	MOVQ    BX, 8(DX)
	MOVQ    STEPS, steps+88(FP)
	MOVQ    TURNS, left+96(FP)
	MOVW    R10, key+104(FP)
	POPCNTL PLAYING, AX
	SHRL    $1, AX
	MOVQ    AX, together+112(FP)
	VZEROUPPER
	RET
