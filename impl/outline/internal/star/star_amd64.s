//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define LEAST  X3 // the least x1, y1, x2 and y2
#define MOST   X4 // and the greatest

// The others hold x in two lanes and then y in two, the character's first.
#define POINTS X5
#define CENTRE X6 // the lower left corner of the shared cell
#define FAR    X7 // the right side and the top
#define EXTENT X8
#define BEYOND X9 // all ones where a point is east of the centre, or north of it

// Orders for VPSHUFD.
#define X1_Y1      $0x50
#define X2_Y2      $0xFA
#define SWAP_AXES  $0x4E
#define SWAP_MARKS $0xB1

DATA maxExtent<>+0(SB)/4, $const_MaxExtent
GLOBL maxExtent<>(SB), RODATA|NOPTR, $4

DATA yLanes<>+0(SB)/8, $0
DATA yLanes<>+8(SB)/8, $-1
GLOBL yLanes<>(SB), RODATA|NOPTR, $16

// func Walk(rects *plane.Rect, n int, character, item *plane.Point) int
TEXT ·Walk(SB), NOSPLIT, $0-40
	MOVQ rects+0(FP), SI
	MOVQ n+8(FP), CX
	MOVQ character+16(FP), R8
	MOVQ item+24(FP), R9

	// The first rectangle, the middle one and the last, which need not differ.
	SHLQ    $4, CX
	VMOVDQU (SI), X0
	VMOVDQU -16(SI)(CX*1), X2
	ANDQ    $32, CX
	SHRQ    $1, CX
	VMOVDQU (SI)(CX*1), X1
	VPMINSD X0, X2, LEAST
	VPMAXSD X0, X2, MOST
	VPMINSD X1, LEAST, LEAST
	VPMAXSD X1, MOST, MOST

	// Every rectangle must end past the centre, and the extent be in range.
	VPSHUFD      X1_Y1, MOST, CENTRE
	VPSHUFD      X2_Y2, MOST, FAR
	VPSHUFD      X2_Y2, LEAST, X0
	VPSHUFD      X1_Y1, LEAST, EXTENT
	VPCMPGTD     CENTRE, X0, X0
	VPSUBD       EXTENT, FAR, EXTENT
	VPBROADCASTD maxExtent<>(SB), X1
	VPCMPGTD     X1, EXTENT, X1
	VPANDN       X0, X1, X0
	VMOVMSKPS    X0, AX
	CMPL         AX, $15
	JNE          decline

	VMOVQ      (R8), X0
	VMOVQ      (R9), X1
	VPUNPCKLDQ X1, X0, POINTS
	VPCMPGTD   CENTRE, POINTS, BEYOND

	// X0 is each coordinate mirrored: x in the right side, y in the top or the bottom.
	VSHUFPS   $0x5A, LEAST, MOST, X0
	VBLENDVPS BEYOND, FAR, X0, X0
	VPADDD    X0, X0, X0
	VPSUBD    POINTS, X0, X0

	// Take the mirrored x in the north and the mirrored y in the west, and add.
	VPSHUFD   SWAP_AXES, BEYOND, X1
	VPXOR     yLanes<>(SB), X1, X1
	VBLENDVPS X1, X0, POINTS, X0
	VPSHUFD   SWAP_AXES, X0, X1
	VPADDD    X1, X0, X0

	// The answer is the positions' difference, or the rest of the loop.
	VPSHUFD SWAP_MARKS, X0, X1
	VPSUBD  X1, X0, X0
	VPABSD  X0, X0
	VPSHUFD SWAP_AXES, EXTENT, X1
	VPADDD  EXTENT, X1, X1
	VPADDD  X1, X1, X1
	VPSUBD  X0, X1, X1
	VPMINSD X1, X0, X0
	VMOVD   X0, AX
	MOVQ    AX, ret+32(FP)
	RET

decline:
	MOVQ $const_Declined, ret+32(FP)
	RET
