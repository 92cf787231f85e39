//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// DI points to the tables throughout. Byte 4×own+other of each half of a
// register is the leg along rectangle own that comes out of rectangle other,
// or that starts at its own corner if the two are the same.

#define RECTS  Y0
#define POINTS Y1

// What the first stage knows of the 32 legs of one axis.
#define TURNED Y2
#define LINE   Y3
#define LENGTH Y4
#define START  Y5
#define NEXT   Y6

// What it leaves for the second, for the horizontal legs and the vertical.
#define H_HEAD       Y8
#define H_AFTER_HEAD Y9
#define H_TAIL       Y10
#define H_AFTER_TAIL Y11
#define V_HEAD       Y12
#define V_AFTER_HEAD Y13
#define V_TAIL       Y14
#define V_AFTER_TAIL Y15

// LOAD_RECT fills both halves of dst with rectangle i of the CX at SI, or with
// its stand-in at DX.
#define LOAD_RECT(i, dst) \
	MOVQ           SI, AX \
	CMPQ           CX, $i \
	CMOVQLE        DX, AX \
	VBROADCASTI128 (16*i)(AX), dst

// TURN shows each half the rectangles as its heading sees them.
#define TURN(axis) \
	VPSHUFB (axis+axis_turn)(DI), RECTS, TURNED     \
	VPXOR   (axis+axis_mirror)(DI), TURNED, TURNED  \
	VPSHUFB tables_ownLow(DI), TURNED, LINE

// FIND_STOPS sets Y4, for each pair, to 4×coordinate+other of the place where
// other would end a leg of own: its near side, or own's far one. The byte is
// 0xFF if other lies clear of own's line.
#define FIND_STOPS \
	VPSHUFB  tables_otherLow(DI), TURNED, Y4  \
	VPSHUFB  tables_otherHigh(DI), TURNED, Y5 \
	VPCMPGTB LINE, Y4, Y4                     \
	VPCMPGTB Y5, LINE, Y5                     \
	VPOR     Y5, Y4, Y4                       \
	VPSHUFB  tables_stops(DI), TURNED, Y5     \
	VPSLLW   $2, Y5, Y5                       \
	VPOR     tables_other(DI), Y5, Y5         \
	VPOR     Y5, Y4, Y4

// FIND_STARTS sets START. It keeps every leg on its own side, so that even a
// leg that is not on the outline holds no point falsely.
#define FIND_STARTS \
	VPSHUFB tables_starts(DI), TURNED, START \
	VPSHUFB tables_ownNear(DI), TURNED, Y6   \
	VPSHUFB tables_ownFar(DI), TURNED, Y7    \
	VPMAXUB Y6, START, START                 \
	VPMINUB Y7, START, START

// SHOOT turns the stops in Y4 into 4×distance+rectangle of the nearest one
// ahead of each leg. A stop behind the start wraps round, past all those ahead.
#define SHOOT \
	VPSLLW  $2, START, Y2                     \
	VPSHUFB (tables_nextOther+0)(DI), Y4, Y6  \
	VPSUBB  Y2, Y6, Y6                        \
	VPSHUFB (tables_nextOther+32)(DI), Y4, Y7 \
	VPSUBB  Y2, Y7, Y7                        \
	VPMINUB Y7, Y6, Y6                        \
	VPSHUFB (tables_nextOther+64)(DI), Y4, Y7 \
	VPSUBB  Y2, Y7, Y7                        \
	VPSUBB  Y2, Y4, Y4                        \
	VPMINUB Y7, Y4, Y4                        \
	VPMINUB Y6, Y4, Y4

// UNPACK splits the nearest stop in Y4 into NEXT and LENGTH.
#define UNPACK(axis) \
	VPAND   tables_lowTwoBits(DI), Y4, Y6 \
	VPOR    tables_own(DI), Y6, Y6        \
	VMOVDQU (axis+axis_follow)(DI), Y7    \
	VPSHUFB Y6, Y7, NEXT                  \
	VPSRLW  $2, Y4, Y4                    \
	VPAND   tables_lowSixBits(DI), Y4, LENGTH

// OFFSET sets dst to how far point i of TURNED lies past each leg's start: 128
// or more if it is behind the start or off the line.
#define OFFSET(i, dst) \
	VPSHUFB  (tables_spread+64*i+32)(DI), TURNED, Y7 \
	VPCMPEQB LINE, Y7, Y7                            \
	VPANDN   tables_topBit(DI), Y7, Y7               \
	VPSHUFB  (tables_spread+64*i)(DI), TURNED, dst   \
	VPSUBB   START, dst, dst                         \
	VPOR     Y7, dst, dst

// CUT parts each leg at the first point on it. Head and tail both run to the
// next point, and have no successor, or else to the leg's end. A leg that holds
// no point has a tail of 255.
#define CUT(axis, head, afterHead, tail, afterTail) \
	VPSHUFB  (axis+axis_points)(DI), POINTS, TURNED \
	VPXOR    (axis+axis_mirror)(DI), TURNED, TURNED \
	OFFSET(0, afterHead)                            \
	OFFSET(1, afterTail)                            \
	VPMINUB  afterHead, afterTail, head             \
	VPMAXUB  afterHead, afterTail, tail             \
	VPMINUB  LENGTH, head, head                     \
	VPMINUB  LENGTH, tail, tail                     \
	VPCMPEQB LENGTH, head, afterHead                \
	VPCMPEQB LENGTH, tail, afterTail                \
	VPSUBB   head, tail, tail                       \
	VPOR     afterHead, tail, tail                  \
	VPAND    NEXT, afterHead, afterHead             \
	VPAND    NEXT, afterTail, afterTail

// The second stage looks legs up in a table of lengths (Y2, Y3) and one of
// successors (Y4, Y5). Each table takes two registers, one for each half.
#define LENGTHS(table) \
	VPERM2I128 $0x00, table, table, Y2 \
	VPERM2I128 $0x11, table, table, Y3

#define SUCCESSORS(table) \
	VPERM2I128 $0x00, table, table, Y4 \
	VPERM2I128 $0x11, table, table, Y5

// ADD_LENGTH adds the length of the leg that next names, if it names one.
#define ADD_LENGTH(length, next) \
	VPADDB   tables_toFirst(DI), next, Y0 \
	VPADDB   tables_topBit(DI), next, Y1  \
	VPSHUFB  Y0, Y2, Y6                   \
	VPSHUFB  Y1, Y3, Y7                   \
	VPADDUSB Y6, length, length           \
	VPADDUSB Y7, length, length

// JUMP also moves next on to that leg's successor.
#define JUMP(length, next) \
	ADD_LENGTH(length, next) \
	VPSHUFB Y0, Y4, Y0       \
	VPSHUFB Y1, Y5, Y1       \
	VPOR    Y0, Y1, next

#define DOUBLE \
	SUCCESSORS(H_AFTER_HEAD) \
	LENGTHS(H_HEAD)          \
	JUMP(H_HEAD, H_AFTER_HEAD)

// func WalkAVX2(rects *plane.Rect, n int, character, item *plane.Point) int
TEXT ·WalkAVX2(SB), NOSPLIT, $0-40
	LEAQ ·avx2Tables(SB), DI
	MOVQ rects+0(FP), SI
	MOVQ n+8(FP), CX
	MOVQ character+16(FP), R8
	MOVQ item+24(FP), R9
	LEAQ tables_absent(DI), DX

	// Narrow the coordinates to bytes. Saturation keeps those out of range so.
	VBROADCASTI128 (SI), Y0
	LOAD_RECT(1, Y1)
	LOAD_RECT(2, Y2)
	LOAD_RECT(3, Y3)
	VPACKSSDW      Y1, Y0, Y0
	VPACKSSDW      Y3, Y2, Y2
	VPACKSSWB      Y2, Y0, RECTS
	VPBROADCASTQ   (R8), Y2
	VPBROADCASTQ   (R9), Y3
	VPBLENDD       $0xCC, Y3, Y2, POINTS

	// Decline a coordinate that is out of range or shared.
	SHLQ      $5, CX
	VPADDUSB  tables_overflow(DI)(CX*1), RECTS, Y2
	VPSHUFB   tables_sameSide(DI), RECTS, Y3
	VPSHUFB   tables_oppositeSide(DI), RECTS, Y4
	VPCMPEQB  RECTS, Y3, Y3
	VPCMPEQB  RECTS, Y4, Y4
	VPOR      Y3, Y2, Y2
	VPOR      Y4, Y2, Y2
	VPMOVMSKB Y2, AX
	TESTL     AX, AX
	JNZ       decline

	TURN(tables_horizontal)
	FIND_STOPS
	FIND_STARTS
	SHOOT
	UNPACK(tables_horizontal)
	CUT(tables_horizontal, H_HEAD, H_AFTER_HEAD, H_TAIL, H_AFTER_TAIL)

	TURN(tables_vertical)
	FIND_STOPS
	FIND_STARTS
	SHOOT
	UNPACK(tables_vertical)
	CUT(tables_vertical, V_HEAD, V_AFTER_HEAD, V_TAIL, V_AFTER_TAIL)

	// Horizontal and vertical legs alternate. Once the horizontal ones have
	// taken in their successors, every name is that of a horizontal leg.
	SUCCESSORS(V_AFTER_HEAD)
	LENGTHS(V_HEAD)
	JUMP(H_HEAD, H_AFTER_HEAD)
	JUMP(H_TAIL, H_AFTER_TAIL)

	// From 2 legs to 32. Four rectangles have an outline of at most 28.
	DOUBLE
	DOUBLE
	DOUBLE
	LENGTHS(H_HEAD)
	ADD_LENGTH(H_HEAD, H_AFTER_HEAD)

	LENGTHS(H_HEAD)
	ADD_LENGTH(H_TAIL, H_AFTER_TAIL)
	ADD_LENGTH(V_TAIL, V_AFTER_TAIL)

	// The answer is the least of the 64 tails.
	VPMINUB      V_TAIL, H_TAIL, Y0
	VEXTRACTI128 $1, Y0, X1
	VPMINUB      X1, X0, X0
	VPSRLW       $8, X0, X1
	VPMINUB      X1, X0, X0
	VPHMINPOSUW  X0, X0
	VMOVD        X0, AX
	MOVBQZX      AX, AX
	MOVQ         AX, ret+32(FP)
	VZEROUPPER
	RET

decline:
	MOVQ $const_Declined, ret+32(FP)
	VZEROUPPER
	RET
