//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "ring_amd64.h"

// A block goes in patches of eight rows of 64 cells, which are eight tiles side by
// side. Z0 to Z7 are the patch that is lifted, and Z8 to Z15 the one that is dropped.

#define PATCH   R8  // its first cell
#define AHEAD   R9  // from there to the same cell of the next block
#define SLOT    R10 // of its first tile
#define DOWN    R11
#define ACROSS  R12
#define STRIPS  CX  // of eight rows, still to do

#define SWAP3(a, b) \
	VPUNPCKLQDQ b, a, SPARE; \
	VPUNPCKHQDQ b, a, b;     \
	VMOVDQA64   SPARE, a

// TRANSPOSE turns eight rows into eight tiles, or back: it transposes quadwords.
#define TRANSPOSE(a, b, c, d, e, f, g, h, first, second) \
	SWAP3(a, b); SWAP3(c, d); SWAP3(e, f); SWAP3(g, h);         \
	SHUFFLE(a, c, Z20, Z21); SHUFFLE(b, d, Z20, Z21);           \
	SHUFFLE(e, g, Z20, Z21); SHUFFLE(f, h, Z20, Z21);           \
	SHUFFLE(a, e, first, second); SHUFFLE(b, f, first, second); \
	SHUFFLE(c, g, first, second); SHUFFLE(d, h, first, second)

#define EACH_OF_EIGHT(do) \
	do(Z0, Z8);  do(Z1, Z9);  do(Z2, Z10); do(Z3, Z11); \
	do(Z4, Z12); do(Z5, Z13); do(Z6, Z14); do(Z7, Z15)

#define READ_SLOT(lifted, dropped)  VMOVDQU64 (DI), dropped; ADDQ ACROSS, DI
#define WRITE_SLOT(lifted, dropped) VMOVDQU64 lifted, (DI); ADDQ ACROSS, DI

#define FROM_SLOTS \
	MOVQ SLOT, DI;            \
	EACH_OF_EIGHT(READ_SLOT); \
	TRANSPOSE(Z8, Z9, Z10, Z11, Z12, Z13, Z14, Z15, Z22, Z23)

#define TO_SLOTS \
	TRANSPOSE(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z24, Z25); \
	MOVQ SLOT, DI;                                       \
	EACH_OF_EIGHT(WRITE_SLOT)

#define READ_ROW(lifted)              VMOVDQU64 (SI), lifted; VPSUBUSB ONES, lifted, lifted
#define NEXT_ROW                      PREFETCHT1 (SI)(AHEAD*1); ADDQ STRIDE, SI
#define LIFT_ROW(lifted, dropped)     READ_ROW(lifted); NEXT_ROW
#define EXCHANGE_ROW(lifted, dropped) READ_ROW(lifted); VMOVDQU64 dropped, (SI); NEXT_ROW
#define DROP_ROW(lifted, dropped)     VMOVDQU64 dropped, (SI); NEXT_ROW

#define START_BLOCK \
	MOVQ block+0(FP), PATCH;                              \
	MOVQ next+8(FP), AHEAD;                               \
	SUBQ PATCH, AHEAD;                                    \
	MOVQ stride+16(FP), STRIDE;                           \
	MOVQ origin+24(FP), SLOT;                             \
	MOVQ down+32(FP), DOWN;                               \
	MOVQ across+40(FP), ACROSS;                           \
	MOVQ s+48(FP), AX;                                    \
	LOAD_SHUFFLE(shuffleTables_swap4, Z20, Z21);          \
	LOAD_SHUFFLE(shuffleTables_swap5, Z22, Z23);          \
	LOAD_SHUFFLE(shuffleTables_swap5AndTurn, Z24, Z25);   \
	LOAD_ONES;                                            \
	MOVL $const_slotsAcross, STRIPS

// EACH_PATCH runs a step on both patches of every eight rows.
#define EACH_PATCH(step) \
strip:                                \
	MOVQ PATCH, SI;                   \
	MOVQ SLOT, BX;                    \
	step;                             \
	LEAQ 64(PATCH), SI;               \
	LEAQ (SLOT)(ACROSS*8), SLOT;      \
	step;                             \
	LEAQ (PATCH)(STRIDE*8), PATCH;    \
	LEAQ (BX)(DOWN*1), SLOT;          \
	DECL STRIPS;                      \
	JNZ  strip;                       \
	VZEROUPPER

#define LIFT_PATCH     EACH_OF_EIGHT(LIFT_ROW); TO_SLOTS
#define EXCHANGE_PATCH FROM_SLOTS; EACH_OF_EIGHT(EXCHANGE_ROW); TO_SLOTS
#define DROP_PATCH     FROM_SLOTS; EACH_OF_EIGHT(DROP_ROW)

// func liftBlock(block, next *byte, stride int, origin *byte, down, across int, s *shuffleTables)
TEXT ·liftBlock(SB), NOSPLIT, $0-56
	START_BLOCK
	EACH_PATCH(LIFT_PATCH)
	RET

// func exchangeBlock(block, next *byte, stride int, origin *byte, down, across int, s *shuffleTables)
TEXT ·exchangeBlock(SB), NOSPLIT, $0-56
	START_BLOCK
	EACH_PATCH(EXCHANGE_PATCH)
	RET

// func dropBlock(block, next *byte, stride int, origin *byte, down, across int, s *shuffleTables)
TEXT ·dropBlock(SB), NOSPLIT, $0-56
	START_BLOCK
	EACH_PATCH(DROP_PATCH)
	RET
