//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The comments describe a register's first half. In the second, read y for x.

// XOR with CEILING mirrors a coordinate, so that the bottom is measured as a top.
#define CEILING 0x7F

// At first a rectangle has four bytes: its left side on the top and on the bottom, and
// then its right side on each.
#define RECTS    Y0 // x1, y1, x2, y2
#define ABSENT   Y1 // all ones for the rectangles past n
#define SIDE     Y2 // the side's x
#define OPPOSITE Y3 // that of the rectangle's other side
#define HEIGHT   Y4
#define COVER    Y5 // the height of the highest other rectangle that spans SIDE, or 0
#define BAD      Y6 // a top bit here rules out the half
#define ENDS     Y7 // the x of the terrain's two ends, and 0 for other sides
#define ZERO     Y8

// Then the four bytes of a doubleword are the rectangles' left sides. The doublewords are
// for the character on the top and on the bottom, and then for the item on each.
#define POINT_X Y9
#define POINT_Y Y10
#define PASSED  Y11 // all ones for a side that is left of the point

#define HALF(name, at, a, b, c, d) \
	DATA name<>+(at+0)(SB)/4, $(a) \
	DATA name<>+(at+4)(SB)/4, $(b) \
	DATA name<>+(at+8)(SB)/4, $(c) \
	DATA name<>+(at+12)(SB)/4, $(d)

// VECTOR is four doublewords, and then the same with change XORed into each.
#define VECTOR(name, a, b, c, d, change) \
	HALF(name, 0, a, b, c, d)                                              \
	HALF(name, 16, (a)^(change), (b)^(change), (c)^(change), (d)^(change)) \
	GLOBL name<>(SB), RODATA|NOPTR, $32

#define EACH              0x01010101
#define REPEAT(name, a)   VECTOR(name, a, a, a, a, 0)
#define FIELDS(name, a)   VECTOR(name, a, a+4*EACH, a+8*EACH, a+12*EACH, EACH)
#define BY_POINT(name, a) VECTOR(name, a*EACH, a*EACH, (a+8)*EACH, (a+8)*EACH, 4*EACH)

// Shuffles. The first byte is on the right.
FIELDS(sides, 0x02020000)
FIELDS(opposites, 0x00000202)
FIELDS(heights, 0x01030103)
FIELDS(bases, 0x03010301)
VECTOR(leftSides, 0x0C080400, 0x0D090501, 0x0C080400, 0x0D090501, 0)
BY_POINT(pointXs, 0)
BY_POINT(pointYs, 4)

REPEAT(mirrorBottoms, CEILING*0x01000100)
REPEAT(mirrorLefts, CEILING*0x00000101)
VECTOR(mirrorPoints, 0, CEILING*EACH, 0, CEILING*EACH, 0)
REPEAT(ones, EACH)
REPEAT(twos, 2*EACH)
REPEAT(wordOnes, 0x00010001)

// Sixteen zeros and then sixteen ones. A load across the edge is a mask.
DATA window<>+16(SB)/8, $-1
DATA window<>+24(SB)/8, $-1
GLOBL window<>(SB), RODATA|NOPTR, $32

// LOAD fills both halves of out with rectangle i of the CX at SI, or with the first
// if there are too few.
#define LOAD(i, out) \
	LEAQ           (16*i)(SI), AX \
	CMPQ           CX, $i         \
	CMOVQLE        SI, AX         \
	VBROADCASTI128 (AX), out

// Orders for VPSHUFD that bring each rectangle one of the others.
#define NEXT     $0x39
#define SECOND   $0x4E
#define PREVIOUS $0x93

// SPANNING sets out to the other rectangle's height, or to 0 unless just one of its
// sides is left of this one. It leaves those sides in Y12 and Y13.
#define SPANNING(other, out) \
	VPSHUFD  other, SIDE, Y12     \
	VPSHUFD  other, OPPOSITE, Y13 \
	VPCMPGTB Y12, SIDE, Y14       \
	VPCMPGTB Y13, SIDE, out       \
	VPXOR    Y14, out, out        \
	VPSHUFD  other, HEIGHT, Y14   \
	VPAND    Y14, out, out

// SHARED sets out where one of those sides has the same x as this one.
#define SHARED(out) \
	VPCMPEQB Y12, SIDE, Y12 \
	VPCMPEQB Y13, SIDE, Y13 \
	VPOR     Y12, Y13, out

// The frame holds three vectors, of which the scalar code reads the valid half.
#define WALKED 0
#define HIDDEN 32
#define LOOP   64

// POSITION gives a point's position, for the half at SI. Positions rise along the top and
// fall along the bottom. The two walks start a ceiling apart, and each has another ceiling
// from the mirrored left end.
#define POSITION(point, out) \
	MOVL    $(3*CEILING), out           \
	SUBL    (WALKED+8*point+4)(SI), out \
	CMPL    (HIDDEN+8*point)(SI), $0    \
	CMOVLEQ (WALKED+8*point)(SI), out

// func Walk(rects *plane.Rect, n int, character, item *plane.Point) int
TEXT ·Walk(SB), NOSPLIT, $128-40
	MOVQ rects+0(FP), SI
	MOVQ n+8(FP), CX
	MOVQ character+16(FP), R8
	MOVQ item+24(FP), R9

	// Narrow the coordinates to bytes. One out of range becomes 127 or negative.
	VBROADCASTI128 (SI), Y0
	LOAD(1, Y1)
	LOAD(2, Y2)
	LOAD(3, Y3)
	VPACKSSDW      Y1, Y0, Y0
	VPACKSSDW      Y3, Y2, Y2
	VPACKSSWB      Y2, Y0, RECTS
	VPADDB         ones<>(SB), RECTS, Y1
	VPOR           RECTS, Y1, Y1
	VPMOVMSKB      Y1, AX
	TESTL          AX, AX
	JNZ            decline

	// An absent rectangle has its sides at -1, and no height.
	LEAQ           window<>(SB), AX
	NEGQ           CX
	VBROADCASTI128 16(AX)(CX*4), ABSENT
	VPOR           ABSENT, RECTS, RECTS
	VPSHUFB        sides<>(SB), RECTS, SIDE
	VPSHUFB        opposites<>(SB), RECTS, OPPOSITE
	VPSHUFB        heights<>(SB), RECTS, HEIGHT
	VPXOR          mirrorBottoms<>(SB), HEIGHT, HEIGHT
	VPANDN         HEIGHT, ABSENT, HEIGHT

	SPANNING(NEXT, COVER)
	SHARED(Y9)
	SPANNING(SECOND, Y11)
	SHARED(Y10)
	VPMAXUB Y11, COVER, COVER
	SPANNING(PREVIOUS, Y11)
	VPMAXUB Y11, COVER, COVER
	VPOR    Y9, Y10, Y9
	VPANDN  Y9, ABSENT, BAD

	// The outline turns back where a rectangle ends wholly above all that span its side.
	VPXOR     ZERO, ZERO, ZERO
	VPCMPEQB  ZERO, COVER, ENDS
	VPSHUFB   bases<>(SB), RECTS, Y9
	VPXOR     mirrorBottoms<>(SB), Y9, Y9
	VPSUBB    ones<>(SB), COVER, Y10
	VPSUBB    Y9, Y10, Y9 // negative if COVER is no higher than this rectangle's base
	VPANDN    Y9, ENDS, Y9
	VPOR      Y9, BAD, BAD
	VPMOVMSKB BAD, DX

	// Only the terrain's two ends have no cover. With the left one mirrored they add up to
	// its width, and the loop is that and every rise and fall.
	VPXOR    mirrorLefts<>(SB), SIDE, Y9
	VPANDN   Y9, ABSENT, Y9
	VPAND    Y9, ENDS, ENDS
	VPSUBUSB COVER, HEIGHT, Y9
	VPADDB   ENDS, Y9, Y9
	VPSADBW  ZERO, Y9, Y9
	LEAQ     31(SP), SI
	ANDQ     $-32, SI
	VMOVDQA  Y9, LOOP(SI)

	VMOVDQU      leftSides<>(SB), Y9
	VPSHUFB      Y9, SIDE, SIDE
	VPSHUFB      Y9, OPPOSITE, OPPOSITE
	VPSHUFB      Y9, HEIGHT, HEIGHT
	VPSHUFB      Y9, COVER, COVER
	VPSHUFB      Y9, ENDS, ENDS
	VPBROADCASTQ (R8), Y12
	VPBROADCASTQ (R9), Y13
	VPBLENDD     $0xCC, Y13, Y12, Y12
	VPSHUFB      pointXs<>(SB), Y12, POINT_X
	VPSHUFB      pointYs<>(SB), Y12, POINT_Y
	VPXOR        mirrorPoints<>(SB), POINT_Y, POINT_Y

	// A point is on the bottom if a rectangle that spans its x hides it from above.
	VPCMPGTB SIDE, POINT_X, PASSED
	VPCMPGTB POINT_X, OPPOSITE, Y12
	VPCMPGTB POINT_Y, HEIGHT, Y13
	VPAND    PASSED, Y12, Y12
	VPAND    Y13, Y12, Y12
	VMOVDQA  Y12, HIDDEN(SI)

	// A side's rise counts in full once passed, and up to the point if that is on it.
	VPCMPGTB POINT_X, SIDE, Y12
	VPOR     PASSED, POINT_Y, Y13
	VPANDN   Y13, Y12, Y12
	VPMINUB  HEIGHT, Y12, Y12
	VPSUBUSB COVER, Y12, Y12

	// 2×rises + the mirrored left end + x - y
	VPMADDUBSW twos<>(SB), Y12, Y12
	VPMADDUBSW ones<>(SB), ENDS, Y13
	VPADDW     Y13, Y12, Y12
	VPMADDWD   wordOnes<>(SB), Y12, Y12
	VPSUBB     POINT_Y, POINT_X, Y13
	VPSRAD     $24, Y13, Y13
	VPADDD     Y13, Y12, Y12
	VMOVDQA    Y12, WALKED(SI)
	VZEROUPPER

	// Take the first half if it is valid, and else the second.
	LEAQ    16(SI), AX
	MOVL    DX, BX
	SHRL    $16, BX
	ANDL    $0xFFFF, DX
	CMOVQNE AX, SI
	CMOVLNE BX, DX
	TESTL   DX, DX
	JNZ     decline

	// The answer is the positions' difference, or the rest of the loop.
	POSITION(0, AX)
	POSITION(1, BX)
	SUBL    BX, AX
	MOVL    AX, BX
	NEGL    BX
	CMOVLPL BX, AX
	MOVL    LOOP(SI), BX
	ADDL    (LOOP+8)(SI), BX
	SUBL    $(4*CEILING), BX
	SUBL    AX, BX
	CMPL    BX, AX
	CMOVLLT BX, AX
	MOVQ    AX, ret+32(FP)
	RET

decline:
	MOVQ $const_Declined, ret+32(FP)
	VZEROUPPER
	RET
