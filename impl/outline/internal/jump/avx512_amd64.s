//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// DI points to the tables throughout. Byte 16×heading+4×own+other of a register
// is the leg along rectangle own that comes out of rectangle other, or that
// starts at its own corner if the two are the same. Only Z16 and up are used
// whole, so no VZEROUPPER is needed.

#define TURNED     Z16
#define LINE       Z17
#define START      Z18
#define STOP       Z19
#define LENGTH     Z20
#define NEXT       Z21
#define HEAD       Z22
#define AFTER_HEAD Z23
#define TAIL       Z24
#define AFTER_TAIL Z25
#define NONE       Z26 // 255 in every byte
#define ZERO       Z27
#define A          Z28
#define B          Z29
#define C          Z30

// OFFSET sets dst to how far a point lies past each leg's start: 128 or more if
// it is behind the start or off the line.
#define OFFSET(point, dst) \
	VPBROADCASTQ point, A                          \
	VPXORD       wideTables_mirrorPoint(DI), A, A  \
	VPSHUFB      wideTables_across(DI), A, B       \
	VPSHUFB      wideTables_along(DI), A, A        \
	VPCMPEQB     LINE, B, K1                       \
	VMOVDQA64    NONE, dst                         \
	VPSUBB       START, A, K1, dst

// DOUBLE lets each head take in the one after it, and that one's successor.
#define DOUBLE \
	VMOVDQA64 AFTER_HEAD, B                \
	VPERMI2B  AFTER_HEAD, ZERO, AFTER_HEAD \
	VPERMI2B  HEAD, ZERO, B                \
	VPADDUSB  B, HEAD, HEAD

// func WalkAVX512(rects *plane.Rect, n int, character, item *plane.Point) int
TEXT ·WalkAVX512(SB), NOSPLIT, $0-40
	MOVQ ·avx512Tables(SB), DI
	MOVQ rects+0(FP), SI
	MOVQ n+8(FP), CX
	MOVQ character+16(FP), R8
	MOVQ item+24(FP), R9

	// Decline a coordinate out of range, and show each quarter the rectangles as its
	// heading sees them. The masked load touches nothing past the last rectangle.
	KMOVW        wideTables_present(DI)(CX*2), K1
	VMOVDQU32.Z  (SI), K1, A
	VPCMPUD.BCST $6, wideTables_maxCoordinate(DI), A, K1
	KORTESTW     K1, K1
	JNZ          decline
	VMOVDQU64    wideTables_turn(DI), TURNED
	VPERMB       A, TURNED, TURNED
	SHLQ         $6, CX
	VPXORD       wideTables_mirror(DI)(CX*1), TURNED, TURNED
	VPXORD       ZERO, ZERO, ZERO
	VMOVDQU64    wideTables_none(DI), NONE

	// A is how far other reaches past own's line, on the side where that is less.
	// K2 marks those that reach it, and K1 those that share its coordinate.
	VPSHUFB  wideTables_ownLow(DI), TURNED, LINE
	VPSHUFB  wideTables_otherLow(DI), TURNED, A
	VPSHUFB  wideTables_otherHigh(DI), TURNED, B
	VPSUBB   A, LINE, A
	VPSUBB   LINE, B, B
	VPMINSB  A, B, A
	VPCMPGTB NONE, A, K2
	VPCMPEQB wideTables_sharedGap(DI), A, K1
	KORTESTQ K1, K1
	JNZ      decline

	// STOP is 4×coordinate+other of the place where other would end a leg of
	// own: its near side, or own's far one. It is 255 if other is out of the way.
	VPSHUFB   wideTables_stops(DI), TURNED, A
	VPSLLW    $2, A, A
	VMOVDQA64 NONE, STOP
	VPADDB    wideTables_other(DI), A, K2, STOP

	// Every leg starts on its own side, so that even one that is not on the
	// outline holds no point falsely.
	VPSHUFB wideTables_starts(DI), TURNED, START
	VPSHUFB wideTables_ownNear(DI), TURNED, A
	VPSHUFB wideTables_ownFar(DI), TURNED, B
	VPMAXUB A, START, START
	VPMINUB B, START, START

	// Shoot: each leg tries the four stops of its side, and keeps 4×distance+other
	// of the nearest ahead. A stop behind the start wraps round, past those ahead.
	VPSLLW  $2, START, LENGTH
	VPROLD  $8, STOP, A
	VPROLD  $16, STOP, B
	VPROLD  $24, STOP, C
	VPSUBB  LENGTH, STOP, STOP
	VPSUBB  LENGTH, A, A
	VPSUBB  LENGTH, B, B
	VPSUBB  LENGTH, C, C
	VPMINUB A, STOP, STOP
	VPMINUB B, C, C
	VPMINUB C, STOP, STOP

	// The nearest stop gives the leg's length and its successor.
	VPSRLW     $2, STOP, LENGTH
	VPANDD     wideTables_lowSixBits(DI), LENGTH, LENGTH
	VMOVDQU64  wideTables_own(DI), A
	VPTERNLOGD $0xF8, wideTables_lowTwoBits(DI), STOP, A // A | STOP&3
	VMOVDQU64  wideTables_follow(DI), NEXT
	VPSHUFB    A, NEXT, NEXT

	// Cut each leg at the first point on it. Head and tail both run to the next
	// point, and have no successor, or else to the leg's end. K2 marks the legs
	// that hold a point, K3 those that hold none, and K4 those that hold at most one.
	OFFSET((R8), AFTER_HEAD)
	OFFSET((R9), AFTER_TAIL)
	VPMINUB    AFTER_HEAD, AFTER_TAIL, HEAD
	VPMAXUB    AFTER_HEAD, AFTER_TAIL, TAIL
	VPCMPUB    $5, LENGTH, HEAD, K3
	VMOVDQU8.Z NEXT, K3, AFTER_HEAD
	VPCMPUB    $5, LENGTH, TAIL, K4
	VPMINUB    LENGTH, HEAD, HEAD
	VPMINUB    LENGTH, TAIL, TAIL
	VPSUBB     HEAD, TAIL, B
	KNOTQ      K3, K2

	// At most eight legs have a tail. Gather them in the first quarter.
	VMOVDQU8.Z    NEXT, K4, AFTER_TAIL
	VPCOMPRESSB.Z AFTER_TAIL, K2, AFTER_TAIL
	VMOVDQA64     NONE, TAIL
	VPCOMPRESSB   B, K2, TAIL

	// From 1 leg to 32. Four rectangles have an outline of at most 28.
	DOUBLE
	DOUBLE
	DOUBLE
	DOUBLE
	VPERMI2B HEAD, ZERO, AFTER_HEAD
	VPADDUSB AFTER_HEAD, HEAD, HEAD

	// Add to each tail all that follows it. The answer is the least.
	VPERMI2B    HEAD, ZERO, AFTER_TAIL
	VPADDUSB    X25, X24, X0 // AFTER_TAIL and TAIL
	VPSRLW      $8, X0, X1
	VPMINUB     X1, X0, X0
	VPHMINPOSUW X0, X0
	VMOVD       X0, AX
	MOVBQZX     AX, AX
	MOVQ        AX, ret+32(FP)
	RET

decline:
	MOVQ $const_Declined, ret+32(FP)
	RET
