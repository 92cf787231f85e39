//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A pair of registers holds the 64 inner cells, a byte each: rows 0 to 3 in the
// top one, rows 4 to 7 in the bottom one, and so a row in each quadword.

#define VECTOR(name, a, b, c, d) \
	DATA name<>+0(SB)/8, $a  \
	DATA name<>+8(SB)/8, $b  \
	DATA name<>+16(SB)/8, $c \
	DATA name<>+24(SB)/8, $d \
	GLOBL name<>(SB), RODATA|NOPTR, $32

#define BYTES(name, b) VECTOR(name, (b*0x0101010101010101), (b*0x0101010101010101), (b*0x0101010101010101), (b*0x0101010101010101))

VECTOR(topRows, 1, 2, 3, 4)
VECTOR(bottomRows, 5, 6, 7, 8)
VECTOR(topCells, 0x0706050403020100, 0x0F0E0D0C0B0A0908, 0x1716151413121110, 0x1F1E1D1C1B1A1918)
VECTOR(bottomCells, 0x2726252423222120, 0x2F2E2D2C2B2A2928, 0x3736353433323130, 0x3F3E3D3C3B3A3938)
BYTES(wallBytes, 0x23)
BYTES(holeBytes, 0x4F)
BYTES(redBytes, 0x52)
BYTES(blueBytes, 0x42)
BYTES(acrossStep, 1)
BYTES(alongStep, 8)
BYTES(columnBits, 0x07)
BYTES(rowBits, 0x38)
BYTES(cellBits, const_cellMask)
BYTES(verticalFlags, const_vertical)
BYTES(droppedFlags, const_dropped)

// What to add to a pair of outcomes when both marbles have the same stops, so
// that the one behind steps back. It is indexed by the vertical flag, plus 1 if
// red is on the lower cell. The low outcome is in the low half, red below blue.
DATA parting<>+0(SB)/4, $(0x00000001-0x01000000)
DATA parting<>+4(SB)/4, $(0x00000100-0x00010000)
DATA parting<>+(4*const_vertical)(SB)/4, $(0x00000008-0x08000000)
DATA parting<>+(4*const_vertical+4)(SB)/4, $(0x00000800-0x00080000)
GLOBL parting<>(SB), RODATA|NOPTR, $(4*const_vertical+8)

// LOAD_ROWS reads eight cells from each of four rows. A read that would pass the
// end of the board starts earlier, and is shifted. On a narrow board the cells
// past the right border repeat later rows, where no marble can reach them.
// It needs the cells after the first in SI, cols in Y14 and size-9 in Y15.
#define LOAD_ROWS(rows, out) \
	VPMULUDQ   rows<>(SB), Y14, Y2 \
	VPMINSD    Y15, Y2, Y3         \
	VPSUBQ     Y3, Y2, Y2          \
	VPSLLQ     $3, Y2, Y2          \
	VPCMPEQB   Y4, Y4, Y4          \
	VPXOR      out, out, out       \
	VPGATHERQQ Y4, (SI)(Y3*1), out \
	VPSRLVQ    Y2, out, out

// FIND gives the cell of a letter: its last match, as repeats come earlier.
#define FIND(letter, out) \
	VPCMPEQB  letter<>(SB), Y0, Y2 \
	VPCMPEQB  letter<>(SB), Y1, Y3 \
	VPMOVMSKB Y2, out              \
	VPMOVMSKB Y3, DX               \
	SHLQ      $32, DX              \
	ORQ       DX, out              \
	LZCNTQ    out, out             \
	XORL      $63, out

// SEED starts a running maximum. Cells are numbered so that a marble rolls
// towards lower numbers. A wall offers the cell before it, the hole offers
// itself, and every cell offers the first of its line, which is by the border.
#define SEED(numbers, walls, obstacles, step, lineBits, out) \
	VPAND   step<>(SB), walls, Y2       \
	VPAND   numbers, obstacles, out     \
	VPADDB  Y2, out, out                \
	VPAND   lineBits<>(SB), numbers, Y2 \
	VPMAXUB Y2, out, out

#define SEED_BOTH(step, lineBits) \
	SEED(Y12, Y8, Y10, step, lineBits, Y0) \
	SEED(Y13, Y9, Y11, step, lineBits, Y1)

// SPREAD takes the maximum of each cell and the one that a shuffle brings to it.
#define SPREAD(shuffle, by) \
	shuffle $by, Y0, Y2 \
	shuffle $by, Y1, Y3 \
	VPMAXUB Y2, Y0, Y0  \
	VPMAXUB Y3, Y1, Y1

// STORE flags the stops that are the hole, whose number is in Y14, and flips the
// bits in flip: those of a reversed numbering, and the next tilt's axis.
#define STORE_HALF(stops, flip, offset) \
	VPCMPEQB Y14, stops, Y2             \
	VPAND    droppedFlags<>(SB), Y2, Y2 \
	VPXOR    flip, stops, stops         \
	VPOR     Y2, stops, stops           \
	VMOVDQU  stops, (Search_stops+offset)(DI)

#define STORE(flip, offset) \
	STORE_HALF(Y0, flip, offset) \
	STORE_HALF(Y1, flip, offset+32)

#define LOW  0
#define HIGH 128

// VISIT marks a state as seen, and gives the stamp that it had. The states in
// which blue has dropped all count as lost.
#define VISIT(state, stamp) \
	MOVL    state, SI                             \
	ANDL    $(const_cellMask*const_bothBytes), SI \
	TESTW   state, state                          \
	CMOVLMI R14, SI                               \
	MOVBLZX Search_seen(DI)(SI*1), stamp          \
	MOVB    R12, Search_seen(DI)(SI*1)

// PUSH writes a state at the queue's tail, and keeps it only if its stamp was old.
#define PUSH(state, stamp) \
	MOVW state, Search_queue(DI)(R9*2) \
	CMPL stamp, R12                    \
	ADCQ $0, R9

// func searchAVX2(s *Search, cells *byte, size, cols, limit int) int
TEXT ·searchAVX2(SB), NOSPLIT, $0-48
	MOVQ s+0(FP), DI
	MOVQ cells+8(FP), SI
	MOVQ size+16(FP), AX
	INCQ SI
	SUBQ $9, AX

	VMOVQ        AX, X15
	VPBROADCASTQ X15, Y15
	VPBROADCASTQ cols+24(FP), Y14
	LOAD_ROWS(topRows, Y0)
	LOAD_ROWS(bottomRows, Y1)

	FIND(holeBytes, CX)
	FIND(redBytes, AX)
	FIND(blueBytes, BX)
	VMOVD        CX, X14
	VPBROADCASTB X14, Y14

	VPCMPEQB wallBytes<>(SB), Y0, Y8 // Y8, Y9: walls
	VPCMPEQB wallBytes<>(SB), Y1, Y9
	VPCMPEQB holeBytes<>(SB), Y0, Y10
	VPCMPEQB holeBytes<>(SB), Y1, Y11
	VPOR     Y8, Y10, Y10            // Y10, Y11: walls and the hole
	VPOR     Y9, Y11, Y11
	VMOVDQU  topCells<>(SB), Y12     // Y12, Y13: the cells' numbers
	VMOVDQU  bottomCells<>(SB), Y13
	VPXOR    Y6, Y6, Y6              // Y6: what a vertical tilt flips
	VMOVDQU  verticalFlags<>(SB), Y7 // Y7: what a horizontal one does

	// Left.
	SEED_BOTH(acrossStep, rowBits)
	SPREAD(VPSLLQ, 8)
	SPREAD(VPSLLQ, 16)
	SPREAD(VPSLLQ, 32)
	STORE(Y7, LOW)

	// Up: by one row, by two, then from the top register to the bottom.
	SEED_BOTH(alongStep, columnBits)
	SPREAD(VPSLLDQ, 8)
	SPREAD(VPERMQ, 0x54)
	VPERMQ  $0xFF, Y0, Y2
	VPMAXUB Y2, Y1, Y1
	STORE(Y6, LOW+const_vertical)

	// The other two directions number the cells from the far corner.
	VMOVDQU cellBits<>(SB), Y6
	VPXOR   Y6, Y7, Y7
	VPXOR   Y6, Y12, Y12
	VPXOR   Y6, Y13, Y13
	VPXOR   Y6, Y14, Y14

	// Right.
	SEED_BOTH(acrossStep, rowBits)
	SPREAD(VPSRLQ, 8)
	SPREAD(VPSRLQ, 16)
	SPREAD(VPSRLQ, 32)
	STORE(Y7, HIGH)

	// Down.
	SEED_BOTH(alongStep, columnBits)
	SPREAD(VPSRLDQ, 8)
	SPREAD(VPERMQ, 0xEA)
	VPERMQ  $0x00, Y1, Y2
	VPMAXUB Y2, Y0, Y0
	STORE(Y6, HIGH+const_vertical)
	VZEROUPPER

	// The start goes into the queue once for each axis.
	MOVBLZX Search_stamp(DI), R12
	SHLL    $8, BX
	ORL     BX, AX
	MOVB    R12, Search_seen(DI)(AX*1)
	MOVW    AX, Search_queue(DI)
	ORL     $(const_vertical*const_bothBytes), AX
	MOVW    AX, (Search_queue+2)(DI)

	XORL R8, R8            // the queue's head
	MOVL $2, R9            // its tail
	MOVL $2, R10           // the end of this level
	MOVQ limit+32(FP), R11 // tilts left, this level's included
	LEAQ parting<>(SB), R13
	MOVL $const_lost, R14

next:
	MOVBLZX Search_queue(DI)(R8*2), CX     // red
	MOVBLZX (Search_queue+1)(DI)(R8*2), DX // blue
	MOVL    CX, R15
	ANDL    $const_vertical, R15
	CMPL    CX, DX
	ADCL    $0, R15

	// Both outcomes go into AX. Marbles that share one stop share both.
	MOVBLZX (Search_stops+LOW)(DI)(CX*1), AX
	MOVBLZX (Search_stops+LOW)(DI)(DX*1), BX
	MOVBLZX (Search_stops+HIGH)(DI)(CX*1), CX
	MOVBLZX (Search_stops+HIGH)(DI)(DX*1), DX
	XORL    SI, SI
	CMPL    AX, BX
	CMOVLEQ (R13)(R15*4), SI
	SHLL    $8, BX
	SHLL    $16, CX
	SHLL    $24, DX
	ORL     BX, AX
	ORL     DX, CX
	ADDL    SI, AX
	ADDL    CX, AX

	// A win is red's dropped flag without blue's.
	RORXL $8, AX, BX
	ANDNL AX, BX, BX
	TESTL $(const_dropped*0x00010001), BX
	JNZ   won

	RORXL $16, AX, BX
	VISIT(AX, CX)
	VISIT(BX, DX)
	PUSH(AX, CX)
	PUSH(BX, DX)

	// At the end of a level the carry is clear: start another, with a tilt fewer.
	INCQ    R8
	CMPQ    R8, R10
	CMOVQCC R9, R10
	ADCQ    $-1, R11
	JZ      noWin
	CMPQ    R8, R9
	JB      next

noWin:
	MOVQ $const_NoWin, ret+40(FP)
	RET

won:
	MOVQ limit+32(FP), AX
	SUBQ R11, AX
	INCQ AX
	MOVQ AX, ret+40(FP)
	RET
