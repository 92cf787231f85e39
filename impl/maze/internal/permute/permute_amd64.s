//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Operands are in Go's order, the result last: VPSUBB b, a, x is x = a - b, and
// VPERMI2B high, low, x replaces each index in x by that byte of low and high.

// A byte for each runner. The exit is in every byte of its two.
#define ROW      X0
#define COL      X1
#define EXIT_ROW X2
#define EXIT_COL X3

#define ONES      X13
#define STRIDES   X14
#define ROW_START X15

// The board, as cells 0 to 63 and 64 to 127. Those off the board are never looked at.
#define LOW  Z16
#define HIGH Z17

#define SOURCE_LOW  Z22 // the halves of tables.source
#define SOURCE_HIGH Z23
#define WIDE_ONES   Z24
#define NIBBLE      X25
#define WEIGHTS     X26
#define BY_DISTANCE X27

// The square that turns: its key, and then its parts, each in every byte.
#define KEY      X4
#define BOTTOM   X5
#define RIGHT    X6
#define DISTANCE X7
#define OFFSET   Z8

#define TABLES DI
#define TURNS  R8
#define STEPS  R9
#define EXIT   R10 // its address

#define SPREAD(value, x) \
	MOVL         value, AX; \
	VPBROADCASTB AX, x

// LOAD_RUNNERS reads the i'th four runners at SI. K1 has two bits for each runner
// not yet read; the rest are left on the exit, which is in Z12.
#define LOAD_RUNNERS(i, z) \
	VPBLENDMQ (64*i)(SI), Z12, K1, z; \
	KSHIFTRD  $8, K1, K1

// func play(t *tables, cells []byte, side int, runners []board.Point, exit *board.Point, turns int, now *[cellsHeld]byte, last *board.Point) (steps int64, left int)
TEXT ·play(SB), NOSPLIT, $0-112
	MOVQ t+0(FP), TABLES

	// The runners, narrowed to bytes. A masked load never touches what it leaves out.
	MOVQ         runners_base+40(FP), SI
	MOVQ         runners_len+48(FP), CX
	ADDL         CX, CX
	MOVL         $1, AX
	SHLQ         CX, AX
	DECQ         AX
	KMOVD        AX, K1
	MOVQ         exit+64(FP), EXIT
	VPBROADCASTB (EXIT), Z2
	VPBROADCASTB 8(EXIT), Z3
	VPUNPCKLQDQ  Z3, Z2, Z12
	LOAD_RUNNERS(0, Z4)
	LOAD_RUNNERS(1, Z5)
	LOAD_RUNNERS(2, Z6)
	LOAD_RUNNERS(3, Z7)
	VMOVDQU      tables_firstBytes(TABLES), X8
	VPERMT2B     Z5, Z8, Z4
	VPERMT2B     Z7, Z8, Z6
	VPUNPCKLQDQ  X6, X4, ROW
	VPUNPCKHQDQ  X6, X4, COL

	// The board, with its rows spread out to the stride.
	MOVQ         cells_base+8(FP), SI
	MOVQ         cells_len+16(FP), AX
	MOVQ         side+32(FP), BX
	VPBROADCASTB AX, Z4
	VPBROADCASTW BX, Z5
	VPCMPUB      $6, tables_index(TABLES), Z4, K1      // length > index?
	VPCMPUB      $6, (tables_index+64)(TABLES), Z4, K2
	VMOVDQU8.Z   (SI), K1, Z6
	VMOVDQU8.Z   64(SI), K2, Z7
	VPMULLW      tables_row(TABLES), Z5, LOW           // no product overflows its byte
	VPMULLW      (tables_row+64)(TABLES), Z5, HIGH
	VPADDB       tables_col(TABLES), LOW, LOW
	VPADDB       (tables_col+64)(TABLES), HIGH, HIGH
	VPERMI2B     Z7, Z6, LOW
	VPERMI2B     Z7, Z6, HIGH

	VMOVDQU64    tables_source(TABLES), SOURCE_LOW
	VMOVDQU64    (tables_source+64)(TABLES), SOURCE_HIGH
	VMOVDQU      tables_rowStart(TABLES), ROW_START
	VMOVDQU64    tables_byDistance(TABLES), BY_DISTANCE
	SPREAD($const_stride, STRIDES)
	SPREAD($1, ONES)
	VPBROADCASTB AX, WIDE_ONES
	SPREAD($15, NIBBLE)
	MOVL         $const_keyWeights, AX
	VPBROADCASTW AX, WEIGHTS
	MOVQ         turns+72(FP), TURNS
	XORL         STEPS, STEPS

	PCALIGN $64

turn:
	// Read the two cells that are nearer to the exit.
	VPSUBB   ROW, EXIT_ROW, X4   // rows to go
	VPSUBB   COL, EXIT_COL, X5   // columns to go
	VPSHUFB  ROW, ROW_START, X6
	VPSIGNB  X4, STRIDES, X8
	VPSIGNB  X5, ONES, X11       // the horizontal step: -1, 0 or 1
	VPADDB   COL, X6, X6         // the runner's own cell
	VPADDB   X6, X8, X8
	VPADDB   X6, X11, X9
	VPERMI2B HIGH, LOW, Z8
	VPERMI2B HIGH, LOW, Z9
	VPSIGNB  X4, ONES, X10       // the vertical step
	VPABSB   X4, X4
	VPABSB   X5, X5

	// A step is open if its cell is 0. Where there is no step to take, compare
	// with -1 instead, which no cell is. The vertical step comes first.
	VPCMPEQB ROW, EXIT_ROW, X6
	VPCMPEQB COL, EXIT_COL, X7
	VPCMPEQB X6, X8, X8          // -1 for a vertical step
	VPCMPEQB X7, X9, X12
	VPANDN   X12, X8, X9         // -1 for a horizontal one

	// Step.
	VPADDB    X8, X4, X4
	VPADDB    X9, X5, X5
	VPAND     X8, X10, X10
	VPAND     X9, X11, X11
	VPADDB    X10, ROW, ROW
	VPADDB    X11, COL, COL
	VPMAXUB   X4, X5, X7         // the Chebyshev distance to the exit
	VPOR      X8, X12, X8
	VPMOVMSKB X8, AX
	POPCNTL   AX, AX
	ADDQ      AX, STEPS

	// Each runner's best square, as a key: four bits of distance, four of the bottom
	// row and eight of the right column. Squares of one size sort by that corner as
	// they do by the top left one, and it takes no subtraction. A runner on the exit
	// gets a high byte of all ones, which sorts last.
	VPMAXUB     ROW, EXIT_ROW, X5
	VPMAXUB     COL, EXIT_COL, X6
	VPMAXUB     X7, X5, X5
	VPMAXUB     X7, X6, X6
	VPXOR       X9, X9, X9
	VPCMPEQB    X7, X9, X9
	VPSLLW      $4, X7, X7
	VPTERNLOGD  $0xfe, X7, X9, X5 // the OR of all three
	VPUNPCKLBW  X5, X6, X7
	VPUNPCKHBW  X5, X6, X8
	VPMINUW     X7, X8, X7
	VPHMINPOSUW X7, KEY
	VPMOVMSKB   X9, CX

	// Leave unless two runners or more are still on the board.
	XORL  $0xffff, CX
	LEAL  -1(CX), AX
	TESTL AX, CX
	JZ    alone

	// Spread the key out.
	VMOVD        KEY, AX
	VPMADDUBSW   WEIGHTS, KEY, X8
	VPSRLW       $12, KEY, X7
	VPSRLW       $8, KEY, X5
	VPSHUFB      X7, BY_DISTANCE, X9
	VPBROADCASTB KEY, RIGHT
	VPBROADCASTB X5, BOTTOM
	VPBROADCASTB X7, DISTANCE
	VPANDD       NIBBLE, BOTTOM, BOTTOM
	VPADDB       X9, X8, X8
	VPBROADCASTB X8, OFFSET

	// Turn the exit, and the runners that are in the square: (row, col) goes to
	// (col + diff, sum - row).
	VPSUBB    COL, RIGHT, X9
	VPSUBB    ROW, BOTTOM, X10
	VPMAXUB   DISTANCE, X9, X9
	VPMAXUB   X10, X9, X9
	VPCMPEQB  DISTANCE, X9, X9 // inside?
	VPSUBB    DISTANCE, RIGHT, X11
	VPADDB    BOTTOM, X11, X11 // sum
	VPSUBB    RIGHT, BOTTOM, X12 // diff
	VPSUBB    ROW, X11, X10
	VPADDB    COL, X12, X4
	VPBLENDVB X9, X4, ROW, ROW
	VPBLENDVB X9, X10, COL, COL
	VPSUBB    EXIT_ROW, X11, X11
	VPADDB    EXIT_COL, X12, EXIT_ROW
	VMOVDQA   X11, EXIT_COL

	// Turn the board. Weakening all of it first does not have to wait for the square.
	// The vector units are the busy ones, so the masks come from a table.
	MOVBLZX  AH, BX
	MOVBLZX  AL, CX
	LEAL     (BX)(BX*4), BX
	ADDL     CX, CX
	LEAL     (CX)(BX*4), BX // 2 * (10*high + low)
	KMOVQ    tables_inside(TABLES)(BX*8), K1
	KMOVQ    (tables_inside+8)(TABLES)(BX*8), K2
	VPSUBUSB WIDE_ONES, LOW, Z28
	VPSUBUSB WIDE_ONES, HIGH, Z29
	VPADDB   SOURCE_LOW, OFFSET, Z30
	VPADDB   SOURCE_HIGH, OFFSET, Z31
	VPERMI2B Z29, Z28, Z30
	VPERMI2B Z29, Z28, Z31
	VMOVDQU8 Z30, K1, LOW
	VMOVDQU8 Z31, K2, HIGH

	DECQ TURNS
	JNZ  turn

done:
	VPEXTRB $0, EXIT_ROW, AX
	VPEXTRB $0, EXIT_COL, BX
	MOVQ    AX, (EXIT)
	MOVQ    BX, 8(EXIT)
	MOVQ    STEPS, steps+96(FP)
	MOVQ    TURNS, left+104(FP)
	VZEROUPPER
	RET

alone:
	// With no runner left, the bit set here picks one that is on the exit.
	MOVQ      now+80(FP), SI
	VMOVDQU64 LOW, (SI)
	VMOVDQU64 HIGH, 64(SI)
	ORL       $0x8000, CX
	BSFL      CX, CX
	VMOVD     CX, X4
	VPSHUFB   X4, ROW, ROW
	VPSHUFB   X4, COL, COL
	VPEXTRB   $0, ROW, AX
	VPEXTRB   $0, COL, BX
	MOVQ      last+88(FP), SI
	MOVQ      AX, (SI)
	MOVQ      BX, 8(SI)
	JMP       done
