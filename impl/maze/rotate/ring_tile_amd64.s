//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "ring_amd64.h"

// A tile is in Z0 to Z15, two rows to each. The Y name is the first row.

#define EACH_ROW_PAIR(do) \
	do(Z0, Y0);   do(Z1, Y1);   do(Z2, Y2);   do(Z3, Y3);   \
	do(Z4, Y4);   do(Z5, Y5);   do(Z6, Y6);   do(Z7, Y7);   \
	do(Z8, Y8);   do(Z9, Y9);   do(Z10, Y10); do(Z11, Y11); \
	do(Z12, Y12); do(Z13, Y13); do(Z14, Y14); do(Z15, Y15)

#define INTERLEAVE(a, b) \
	VPUNPCKLBW b, a, SPARE; \
	VPUNPCKHBW b, a, b;     \
	VMOVDQA64  SPARE, a

#define INTERLEAVE_EIGHT(a, b, c, d, e, f, g, h) \
	INTERLEAVE(a, e); INTERLEAVE(b, f); INTERLEAVE(c, g); INTERLEAVE(d, h); \
	INTERLEAVE(a, c); INTERLEAVE(b, d); INTERLEAVE(e, g); INTERLEAVE(f, h); \
	INTERLEAVE(a, b); INTERLEAVE(c, d); INTERLEAVE(e, f); INTERLEAVE(g, h)

#define FINISH(a, b) SHUFFLE(a, b, Z20, Z21)

#define TURN_TILE \
	INTERLEAVE_EIGHT(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7);                  \
	INTERLEAVE_EIGHT(Z8, Z9, Z10, Z11, Z12, Z13, Z14, Z15);            \
	FINISH(Z0, Z8);  FINISH(Z1, Z9);  FINISH(Z2, Z10); FINISH(Z3, Z11); \
	FINISH(Z4, Z12); FINISH(Z5, Z13); FINISH(Z6, Z14); FINISH(Z7, Z15)

#define READ_ROWS \
	VMOVDQU64    (SI), Y16; \
	VINSERTI64X4 $1, (SI)(STRIDE*1), SPARE, SPARE

#define WRITE_ROWS(z, y) \
	VMOVDQU       y, (SI); \
	VEXTRACTI64X4 $1, z, (SI)(STRIDE*1)

#define NEXT_ROWS           LEAQ (SI)(STRIDE*2), SI
#define LIFT_ROWS(z, y)     READ_ROWS; VPSUBUSB ONES, SPARE, z; NEXT_ROWS
#define EXCHANGE_ROWS(z, y) READ_ROWS; WRITE_ROWS(z, y); VPSUBUSB ONES, SPARE, z; NEXT_ROWS
#define DROP_ROWS(z, y)     WRITE_ROWS(z, y); NEXT_ROWS

// func turnTileRing(a, b, c, d *byte, stride int, s *shuffleTables)
TEXT ·turnTileRing(SB), NOSPLIT, $0-48
	MOVQ stride+32(FP), STRIDE
	MOVQ s+40(FP), AX
	LOAD_SHUFFLE(shuffleTables_finishTile, Z20, Z21)
	LOAD_ONES

	MOVQ a+0(FP), SI
	EACH_ROW_PAIR(LIFT_ROWS)
	TURN_TILE
	MOVQ b+8(FP), SI
	EACH_ROW_PAIR(EXCHANGE_ROWS)
	TURN_TILE
	MOVQ c+16(FP), SI
	EACH_ROW_PAIR(EXCHANGE_ROWS)
	TURN_TILE
	MOVQ d+24(FP), SI
	EACH_ROW_PAIR(EXCHANGE_ROWS)
	TURN_TILE
	MOVQ a+0(FP), SI
	EACH_ROW_PAIR(DROP_ROWS)
	VZEROUPPER
	RET
