//go:build !purego

#include "textflag.h"

// Operands are in Go's order, the result last: VPSUBB b, a, x is x = a - b, and
// VPBLENDVB m, b, a, x is x = b where the top bit of m is set, and a elsewhere.

// SPLAT defines a constant by the eight bytes that fill each of its halves.
#define SPLAT(name, low, high) \
	DATA name+0(SB)/8, $low;   \
	DATA name+8(SB)/8, $low;   \
	DATA name+16(SB)/8, $high; \
	DATA name+24(SB)/8, $high; \
	GLOBL name(SB), RODATA|NOPTR, $32

SPLAT(zeros<>, 0x0000000000000000, 0x0000000000000000)
SPLAT(ones<>, 0x0101010101010101, 0x0101010101010101)
SPLAT(twos<>, 0x0202020202020202, 0x0202020202020202)
SPLAT(nibble<>, 0x0f0f0f0f0f0f0f0f, 0x0f0f0f0f0f0f0f0f)
SPLAT(maxSlack<>, 0x7e7e7e7e7e7e7e7e, 0x7e7e7e7e7e7e7e7e)
SPLAT(onesLow<>, 0x0101010101010101, 0x0000000000000000)
SPLAT(onesHigh<>, 0x0000000000000000, 0x0101010101010101)

// The bytes 0 to 31.
DATA ramp<>+0(SB)/8, $0x0706050403020100
DATA ramp<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA ramp<>+16(SB)/8, $0x1716151413121110
DATA ramp<>+24(SB)/8, $0x1f1e1d1c1b1a1918
GLOBL ramp<>(SB), RODATA|NOPTR, $32

// A byte for each runner, the same in both halves of the register. The X names
// are the low halves.
#define ROWS       Y0
#define XROWS      X0
#define COLS       Y1
#define XCOLS      X1

// One value in every byte. The square is the one that has still to turn.
#define EXIT_ROW   Y2
#define XEXIT_ROW  X2
#define EXIT_COL   Y3
#define XEXIT_COL  X3
#define TOP        Y4
#define XTOP       X4
#define LEFT       Y5
#define XLEFT      X5
#define SPAN       Y6 // side - 1
#define XSPAN      X6
#define SLACK      Y7 // 127 - SPAN: added to an offset, sets its top bit if it is outside
#define XSLACK     X7

#define BOARD      DI
#define TURNS      R12
#define STEPS      R13
#define KEY        R11

// The board's two copies, a vector to a line. What lies past its edge is junk
// that nothing looks at.
#define ROW(i)     (16*i)(BOARD)
#define COLUMN(i)  (160+16*i)(BOARD)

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

// LOAD_RUNNER takes runner i of the CX at SI, or the exit at DX if there is none.
#define LOAD_RUNNER(i) \
	LEAQ    (16*i)(SI), AX;          \
	CMPQ    CX, $i;                  \
	CMOVQLE DX, AX;                  \
	VPINSRB $i, (AX), XROWS, XROWS;  \
	VPINSRB $i, 8(AX), XCOLS, XCOLS

// PICK reads column Y9 of rows i and i+1, and keeps the row that Y10 chooses.
#define PICK(i, cells) \
	VBROADCASTI128 ROW(i), cells;     \
	VBROADCASTI128 ROW((i+1)), Y11;   \
	VPSHUFB        Y9, cells, cells;  \
	VPSHUFB        Y9, Y11, Y11;      \
	VPBLENDVB      Y10, Y11, cells, cells

// TURN_LINE stores line to address, with its part inside the square replaced by
// the weakened cells of source, in the given order.
#define TURN_LINE(source, order, outside, line, address) \
	VPSHUFB   order, source, X7;       \
	VPSUBUSB  ones<>(SB), X7, X7;      \
	VPBLENDVB outside, line, X7, X7;   \
	VMOVDQA   X7, address

// func play(cells []byte, side int, runners []board.Point, exit *board.Point, turns int) (steps int64, key uint16)
TEXT ·play(SB), NOSPLIT, $336-82
	LEAQ 15(SP), BOARD
	ANDQ $-16, BOARD

	// The runners. Spare bytes stand on the exit, as if they had left.
	MOVQ         runners_base+32(FP), SI
	MOVQ         runners_len+40(FP), CX
	MOVQ         exit+56(FP), DX
	VPBROADCASTB (DX), EXIT_ROW
	VPBROADCASTB 8(DX), EXIT_COL
	VMOVDQA      XEXIT_ROW, XROWS
	VMOVDQA      XEXIT_COL, XCOLS
	LOAD_RUNNER(0)
	LOAD_RUNNER(1)
	LOAD_RUNNER(2)
	LOAD_RUNNER(3)
	LOAD_RUNNER(4)
	LOAD_RUNNER(5)
	LOAD_RUNNER(6)
	LOAD_RUNNER(7)
	LOAD_RUNNER(8)
	LOAD_RUNNER(9)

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
	MOVQ       turns+64(FP), TURNS
	XORL       STEPS, STEPS
	VPSLLW     $4, XEXIT_ROW, X8
	VPOR       XEXIT_COL, X8, X8
	VPCMPEQB   X9, X9, X9
	VPUNPCKLBW X9, X8, X8
	VMOVD      X8, KEY
	VMOVDQA    X8, X15

	PCALIGN $32

turn:
	// Unpack the key, which is in X15.
	VINSERTI128 $1, XROWS, ROWS, ROWS
	VINSERTI128 $1, XCOLS, COLS, COLS
	VINSERTI128 $1, X15, Y15, Y15
	VPSHUFB     zeros<>(SB), Y15, LEFT
	VPSHUFB     ones<>(SB), Y15, SPAN
	VPSRLW      $4, LEFT, TOP
	VPAND       nibble<>(SB), LEFT, LEFT
	VPAND       nibble<>(SB), TOP, TOP
	VMOVDQU     maxSlack<>(SB), SLACK
	VPSUBB      SPAN, SLACK, SLACK
	VPADDB      ones<>(SB), SPAN, SPAN

	// Turn the exit, and the runners that are in the square.
	VPADDB    SPAN, LEFT, Y12         // the square's right column
	VPSUBB    TOP, EXIT_ROW, Y8
	VPSUBB    LEFT, EXIT_COL, Y9
	VPADDB    Y9, TOP, EXIT_ROW
	VPSUBB    Y8, Y12, EXIT_COL
	VPSUBB    TOP, ROWS, Y8
	VPSUBB    LEFT, COLS, Y9
	VPMAXUB   Y8, Y9, Y10
	VPADDUSB  SLACK, Y10, Y10         // outside?
	VPADDB    Y9, TOP, Y9
	VPSUBB    Y8, Y12, Y8
	VPBLENDVB Y10, ROWS, Y9, ROWS
	VPBLENDVB Y10, COLS, Y8, COLS

	// The cells they want: by a vertical step in the low half, and by a
	// horizontal one in the high half.
	VPSUBB  ROWS, EXIT_ROW, Y8
	VPSUBB  COLS, EXIT_COL, Y9
	VMOVDQU onesLow<>(SB), Y10
	VMOVDQU onesHigh<>(SB), Y11
	VPSIGNB Y8, Y10, Y10
	VPSIGNB Y9, Y11, Y11
	VPSUBB  TOP, ROWS, Y12
	VPSUBB  LEFT, COLS, Y13
	VPADDB  Y10, Y12, Y12             // the wanted row, from the square's top
	VPADDB  Y11, Y13, Y13             // the wanted column, from its left
	VPADDB  Y10, ROWS, Y8
	VPADDB  Y11, COLS, Y9
	VPOR    Y10, Y11, Y15             // not 0 if there is a step to take

	// The board has not turned yet, so turn those cells back. One inside the
	// square is about to be weakened, and so is open below 2, not below 1.
	VPMAXUB   Y12, Y13, Y10
	VPADDUSB  SLACK, Y10, Y10         // outside?
	VPADDB    SPAN, TOP, Y11
	VPSUBB    Y13, Y11, Y13
	VPADDB    Y12, LEFT, Y12
	VPBLENDVB Y10, Y9, Y12, Y9
	VPBLENDVB Y10, Y8, Y13, Y8
	VMOVDQU   twos<>(SB), Y11
	VPBLENDVB Y10, ones<>(SB), Y11, Y11
	VPABSB    Y15, Y15
	VPSIGNB   Y15, Y11, Y15           // open below this; 0 with no step to take

	// Read column Y9 of every row, and choose row Y8 one bit at a time.
	VPSLLW    $7, Y8, Y10
	PICK(0, Y12)
	PICK(2, Y13)
	VPSLLW    $6, Y8, Y14
	VPBLENDVB Y14, Y13, Y12, Y12
	PICK(4, Y13)
	PICK(6, Y14)
	VPSLLW    $6, Y8, Y11
	VPBLENDVB Y11, Y14, Y13, Y13
	PICK(8, Y14)
	VPSLLW    $4, Y8, Y10
	VPBLENDVB Y10, Y14, Y12, Y12      // rows 8 and 9 have bit 2 clear, like 0 to 3
	VPSLLW    $5, Y8, Y10
	VPBLENDVB Y10, Y13, Y12, Y12
	VPCMPGTB  Y12, Y15, Y12           // X12: the vertical step is open

	// Step.
	VEXTRACTI128 $1, Y12, X13         // X13: the horizontal step is open
	VMOVDQU      ones<>(SB), X15
	VPSUBB       XROWS, XEXIT_ROW, X8
	VPSUBB       XCOLS, XEXIT_COL, X9
	VPSIGNB      X8, X15, X8
	VPSIGNB      X9, X15, X9
	VPADDB       X8, XROWS, X8
	VPADDB       X9, XCOLS, X9
	VPBLENDVB    X12, X8, XROWS, XROWS
	VPBLENDVB    X12, XCOLS, X9, X9
	VPBLENDVB    X13, X9, XCOLS, XCOLS
	VPOR         X12, X13, X12
	VPMOVMSKB    X12, AX
	POPCNTL      AX, AX
	ADDQ         AX, STEPS

	// Each runner's square by the closed form, and the least of their keys.
	VPSUBB      XROWS, XEXIT_ROW, X8
	VPSUBB      XCOLS, XEXIT_COL, X9
	VPABSB      X8, X8
	VPABSB      X9, X9
	VPMAXUB     X8, X9, X10           // the Chebyshev distance
	VPMAXUB     XROWS, XEXIT_ROW, X8
	VPMAXUB     XCOLS, XEXIT_COL, X9
	VPSUBUSB    X10, X8, X8           // top
	VPSUBUSB    X10, X9, X9           // left
	VPSUBB      X15, X10, X10
	VPSLLW      $4, X8, X8
	VPOR        X8, X9, X8
	VPUNPCKLBW  X10, X8, X9
	VPUNPCKHBW  X10, X8, X8
	VPMINUW     X8, X9, X8
	VPHMINPOSUW X8, X15
	VMOVD       X15, R10

	// Only now turn the board, by the square of the turn before. AX and BX are
	// the offsets of its top and bottom rows, CX and DX of its outer columns.
	MOVL    KEY, AX
	ANDL    $0xf0, AX
	MOVL    KEY, CX
	ANDL    $0x0f, CX
	SHLL    $4, CX
	SHRL    $8, KEY
	INCL    KEY
	MOVBLZX KEY, DX
	SHLL    $4, DX
	LEAL    (AX)(DX*1), BX
	ADDL    CX, DX

	VMOVDQU  ramp<>(SB), X8
	VPSUBB   XTOP, X8, X9
	VPSUBB   XLEFT, X8, X8
	VPADDB   XSPAN, XTOP, XTOP
	VPSUBB   X8, XTOP, XTOP           // the order in which a row reads a column
	VPADDB   X9, XLEFT, XLEFT         // the order in which a column reads a row
	VPADDUSB XSLACK, X8, X8           // the part of a row that is outside
	VPADDUSB XSLACK, X9, X9           // the part of a column that is outside

lines:
	// Two rows and two columns feed one another, from the outside in.
	VMOVDQA (BOARD)(AX*1), X10
	VMOVDQA (BOARD)(BX*1), X11
	VMOVDQA 160(BOARD)(CX*1), X12
	VMOVDQA 160(BOARD)(DX*1), X13
	TURN_LINE(X12, XTOP, X8, X10, (BOARD)(AX*1))
	TURN_LINE(X13, XTOP, X8, X11, (BOARD)(BX*1))
	TURN_LINE(X11, XLEFT, X9, X12, 160(BOARD)(CX*1))
	TURN_LINE(X10, XLEFT, X9, X13, 160(BOARD)(DX*1))
	ADDQ    $16, AX
	SUBQ    $16, BX
	ADDQ    $16, CX
	SUBQ    $16, DX
	CMPQ    AX, BX
	JLE     lines

	// If the least key is that of a runner on the exit, all have left.
	MOVWLZX R10, KEY
	DECQ    TURNS
	JZ      done
	CMPL    KEY, $0xff00
	JB      turn

done:
	MOVQ    exit+56(FP), DX
	VPEXTRB $0, XEXIT_ROW, AX
	VPEXTRB $0, XEXIT_COL, BX
	MOVQ    AX, (DX)
	MOVQ    BX, 8(DX)
	MOVQ    STEPS, steps+72(FP)
	MOVW    KEY, key+80(FP)
	VZEROUPPER
	RET
