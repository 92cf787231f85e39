//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A cell is 8*row + column, counted from inside the border. A lane that tilts right
// or down holds its cells mirrored, as 127 - cell. So every marble rolls towards
// lower numbers, and the mirrored cells index the second half of a 128-byte table.
#define MIRROR 0x7F

#define RED   Z0
#define BLUE  Z1
#define TILTS Z2  // the length of each lane's sequence
#define BEST  Z3  // the shortest win that each lane has seen
#define LIMIT Z4  // the longest win that is still of interest
#define HOLE  Z5
#define ONES  Z16 // a step across, and one more tilt
#define ROW   Z17 // a step up or down
#define LEFT  Z18 // the four tables of stops
#define RIGHT Z19
#define UP    Z20
#define DOWN  Z21
#define CELLS Z22 // each lane's own number
#define ALIVE K1  // the lanes that hold a sequence worth going on with
#define ROLL  K2  // the lanes that take the next tilt

// SIDEn is MIRROR in the lanes whose number has bit n set. Tilting by one after
// another tries every combination of sides.
#define SIDE0 Z24
#define SIDE1 Z25
#define SIDE2 Z26
#define SIDE3 Z27
#define SIDE4 Z28
#define SIDE5 Z29
#define PLAIN Z30 // mirrors no lane

#define EACH_BYTE 0x0101010101010101
#define MIRRORED  (MIRROR*EACH_BYTE)

#define VECTOR(name, a, b, c, d, e, f, g, h) \
	DATA name<>+0(SB)/8, $(a)  \
	DATA name<>+8(SB)/8, $(b)  \
	DATA name<>+16(SB)/8, $(c) \
	DATA name<>+24(SB)/8, $(d) \
	DATA name<>+32(SB)/8, $(e) \
	DATA name<>+40(SB)/8, $(f) \
	DATA name<>+48(SB)/8, $(g) \
	DATA name<>+56(SB)/8, $(h) \
	GLOBL name<>(SB), RODATA|NOPTR, $64

// BY_ROW starts with a row of eight bytes, and adds step to each byte for each row.
#define BY_ROW(name, row, step) VECTOR(name, row, row+step*EACH_BYTE, row+2*step*EACH_BYTE, row+3*step*EACH_BYTE, row+4*step*EACH_BYTE, row+5*step*EACH_BYTE, row+6*step*EACH_BYTE, row+7*step*EACH_BYTE)
#define BYTES(name, b) BY_ROW(name, b*EACH_BYTE, 0)

BY_ROW(boardRows, EACH_BYTE, 1) // counted with the border, as are the columns
BY_ROW(boardColumns, 0x0807060504030201, 0)
BY_ROW(cellNumbers, 0x0706050403020100, 8)
BY_ROW(rowStarts, 0, 8)
BY_ROW(columnStarts, 0x0706050403020100, 0)
BY_ROW(side0, 0x7F007F007F007F00, 0)
BY_ROW(side1, 0x7F7F00007F7F0000, 0)
BY_ROW(side2, 0x7F7F7F7F00000000, 0)
VECTOR(side3, 0, MIRRORED, 0, MIRRORED, 0, MIRRORED, 0, MIRRORED)
VECTOR(side4, 0, 0, MIRRORED, MIRRORED, 0, 0, MIRRORED, MIRRORED)
VECTOR(side5, 0, 0, 0, 0, MIRRORED, MIRRORED, MIRRORED, MIRRORED)
VECTOR(firstLengths, 0, 0, 0, 0, -1, -1, -1, -1)
BYTES(ones, 1)
BYTES(eights, 8)
BYTES(columnBits, 7)
BYTES(lastCell, 63)
BYTES(secondHalf, 64)
BYTES(tooLong, (const_MaxTilts+1))
BYTES(maxTilts, const_MaxTilts)
BYTES(wall, 0x23)
BYTES(hole, 0x4F)
BYTES(red, 0x52)
BYTES(blue, 0x42)

// FIND puts the cell of a letter on the board in Z6 into every lane.
#define FIND(letter, out) \
	VPCMPEQB     letter<>(SB), Z6, K3 \
	KMOVQ        K3, AX               \
	TZCNTQ       AX, AX               \
	VPBROADCASTB AX, out

// SEED starts a table of stops, for the walls in K3 and the hole in K4. A wall
// offers the cell after it, the hole itself, and any other cell the start of its
// line. A cell's stop is then the highest offer at or before it on that line.
#define SEED(lineStarts, step, out) \
	VMOVDQU64 lineStarts<>(SB), out \
	VMOVDQU8  CELLS, K4, out        \
	VPADDB    step, CELLS, K3, out

#define TAKE_FROM_LEFT(columns, table) \
	VPSLLQ  $(8*columns), table, Z8 \
	VPMAXUB Z8, table, table

#define TAKE_FROM_ABOVE(rows, table) \
	VALIGNQ $(8-rows), PLAIN, table, Z8 \
	VPMAXUB Z8, table, table

// STOPS makes a board's tables for rolling left and up, by running maximums.
#define STOPS(board, left, up) \
	VPCMPEQB wall<>(SB), board, K3 \
	VPCMPEQB hole<>(SB), board, K4 \
	SEED(rowStarts, ONES, left)    \
	SEED(columnStarts, ROW, up)    \
	TAKE_FROM_LEFT(1, left)        \
	TAKE_FROM_LEFT(2, left)        \
	TAKE_FROM_LEFT(4, left)        \
	TAKE_FROM_ABOVE(1, up)         \
	TAKE_FROM_ABOVE(2, up)         \
	TAKE_FROM_ABOVE(4, up)

#define XOR3        $0x96 // a ^ b ^ c, as the truth table that VPTERNLOG takes
#define OR_DIFFERS  $0xF6 // a | b^c

#define LESS    $1 // the comparisons of VPCMPUB
#define AT_MOST $2

// TILT tilts every lane once. The lanes come mirrored by side, and leave mirrored by
// nextSide. K3 has the lanes in which red rolls behind blue, and K4 the reverse.
#define TILT(low, high, step, side, nextSide) \
	VMOVDQA64  RED, Z6                   \ // Z6 and Z7: where each would stop alone.
	VMOVDQA64  BLUE, Z7                  \
	VPERMI2B   high, low, ROLL, Z6       \
	VPERMI2B   high, low, ROLL, Z7       \
	VPXORQ     side, HOLE, Z10           \
	VPXORQ     Z10, Z7, Z11              \ // Zero where blue drops.
	                                     \
	VPADDB.Z   step, Z7, K3, Z8          \ // The one behind stops short of the other.
	VPADDB.Z   step, Z6, K4, Z9          \
	VPMAXUB    Z8, Z6, Z6                \
	VPMAXUB    Z9, Z7, Z7                \
	                                     \
	VPXORQ     Z6, RED, Z8               \ // Zero where nothing moves.
	VPTERNLOGQ OR_DIFFERS, Z7, BLUE, Z8  \
	VPMINUB    Z11, Z8, Z8               \ // Either ends a sequence.
	VPTESTMB   Z8, Z8, ALIVE, ALIVE      \
	                                     \
	VPADDB     ONES, TILTS, TILTS        \ // In any other, red in the hole is a win.
	VPCMPEQB   Z10, Z6, ALIVE, K3        \
	VPMINUB    TILTS, BEST, K3, BEST     \
	                                     \
	VPTERNLOGQ XOR3, side, nextSide, Z6  \
	VPTERNLOGQ XOR3, side, nextSide, Z7  \
	VMOVDQA64  Z6, RED                   \
	VMOVDQA64  Z7, BLUE

// ACROSS need not ask whether the marbles share a row: one step past a stop in an
// earlier row is no further than the start of this one.
#define ACROSS(side, nextSide) \
	VPCMPGTB BLUE, RED, K3 \
	VPCMPGTB RED, BLUE, K4 \
	TILT(LEFT, RIGHT, ONES, side, nextSide)

#define UPRIGHT(side, nextSide) \
	VPXORQ    RED, BLUE, Z8            \
	VPTESTNMB columnBits<>(SB), Z8, K5 \
	VPCMPGTB  BLUE, RED, K3            \
	KANDNQ    K5, K3, K4               \
	KANDQ     K5, K3, K3               \
	TILT(UP, DOWN, ROW, side, nextSide)

// SHORTEST puts the least byte of BEST in AX.
#define SHORTEST \
	VEXTRACTI64X4 $1, BEST, Y6 \
	VPMINUB       Y3, Y6, Y6   \
	VEXTRACTI128  $1, Y6, X7   \
	VPMINUB       X7, X6, X6   \
	VPSRLW        $8, X6, X7   \
	VPMINUB       X7, X6, X6   \
	VPHMINPOSUW   X6, X6       \
	VMOVD         X6, AX       \
	MOVBLZX       AX, AX

#define HEAD   R8
#define TAIL   R9
#define RESULT R10

#define ENQUEUE(lanes, field) \
	VPCOMPRESSB lanes, ALIVE, lanes \
	VMOVDQU64   lanes, field(DI)(TAIL*1)

// func searchAVX512(s *Search, cells []byte, cols int) int
TEXT ·searchAVX512(SB), NOSPLIT, $0-48
	MOVQ cells_base+8(FP), SI
	MOVQ cells_len+16(FP), CX

	// Masked loads read the board, at most 100 bytes, and nothing after it.
	MOVQ       $-1, AX
	BZHIQ      CX, AX, BX
	KMOVQ      BX, K3
	XORL       DX, DX
	SUBQ       $64, CX
	CMOVQLT    DX, CX
	BZHIQ      CX, AX, BX
	KMOVQ      BX, K4
	VMOVDQU8.Z (SI), K3, Z9
	VMOVDQU8.Z 64(SI), K4, Z10

	// Z6 is the inside as 8 by 8, and Z7 its mirror image. On a narrow board the
	// spare columns repeat the right border. Spare rows lie beyond the bottom one.
	VMOVDQU64    ones<>(SB), ONES
	VMOVDQU64    eights<>(SB), ROW
	VMOVDQU64    cellNumbers<>(SB), CELLS
	VPXORQ       PLAIN, PLAIN, PLAIN
	MOVQ         cols+32(FP), AX
	VPBROADCASTW AX, Z6
	VPBROADCASTB AX, Z7
	VPMULLW      boardRows<>(SB), Z6, Z6 // two bytes at a time, as neither carries
	VPSUBB       ONES, Z7, Z7
	VPMINUB      boardColumns<>(SB), Z7, Z7
	VPADDB       Z7, Z6, Z6
	VPXORQ       lastCell<>(SB), CELLS, Z7
	VPERMB       Z6, Z7, Z7
	VPERMI2B     Z10, Z9, Z6
	VPERMI2B     Z10, Z9, Z7

	STOPS(Z6, LEFT, UP)
	STOPS(Z7, RIGHT, DOWN)
	VPORQ secondHalf<>(SB), RIGHT, RIGHT
	VPORQ secondHalf<>(SB), DOWN, DOWN
	FIND(red, RED)
	FIND(blue, BLUE)
	FIND(hole, HOLE)

	VMOVDQU64 side0<>(SB), SIDE0
	VMOVDQU64 side1<>(SB), SIDE1
	VMOVDQU64 side2<>(SB), SIDE2
	VMOVDQU64 side3<>(SB), SIDE3
	VMOVDQU64 side4<>(SB), SIDE4
	VMOVDQU64 tooLong<>(SB), BEST
	VMOVDQU64 maxTilts<>(SB), LIMIT

	// The opening: five tilts, which settle two boards in three with no branch. All
	// lanes tilt on one axis at a time, so the sequences that start with up or down
	// sit the first out, in every other lane of the upper half.
	VMOVDQU64 firstLengths<>(SB), TILTS
	KMOVQ     startAcross<>(SB), ROLL
	KMOVQ     startAcross<>(SB), ALIVE
	VPXORQ    SIDE0, RED, RED
	VPXORQ    SIDE0, BLUE, BLUE
	ACROSS(SIDE0, SIDE1)
	KMOVQ     startUpright<>(SB), K3
	KORQ      K3, ALIVE, ALIVE
	KXNORQ    K0, K0, ROLL
	UPRIGHT(SIDE1, SIDE2)
	ACROSS(SIDE2, SIDE3)
	UPRIGHT(SIDE3, SIDE4)
	ACROSS(SIDE4, PLAIN)

	VPCMPUB  AT_MOST, LIMIT, BEST, K3
	KORTESTQ K3, K3
	JZ       goOn
	SHORTEST
	MOVQ     AX, ret+40(FP)
	VZEROUPPER
	RET

goOn:
	MOVQ      s+0(FP), DI
	VMOVDQU64 side5<>(SB), SIDE5
	XORL      HEAD, HEAD
	XORL      TAIL, TAIL
	MOVQ      $const_NoWin, RESULT

enqueue:
	VPCMPUB LESS, LIMIT, TILTS, K3
	KANDQ   K3, ALIVE, ALIVE
	KMOVQ   ALIVE, AX
	POPCNTQ AX, CX
	ENQUEUE(RED, Search_red)
	ENQUEUE(BLUE, Search_blue)
	ENQUEUE(TILTS, Search_tilts)
	CMPQ    HEAD, TAIL
	LEAQ    (TAIL)(CX*1), TAIL
	JNE     dequeue
	TESTQ   CX, CX
	JZ      done

	// The queue held nothing else, so its head is still in the registers.
	VSHUFI32X4 $0, RED, RED, RED
	VSHUFI32X4 $0, BLUE, BLUE, BLUE
	VSHUFI32X4 $0, TILTS, TILTS, TILTS

	// A round: up to 16 sequences from the queue, each in four lanes, tilt twice.
round:
	MOVL            $16, AX
	CMPQ            CX, AX
	CMOVQGT         AX, CX
	ADDQ            CX, HEAD
	MOVQ            $0x0001000100010001, AX
	SHLXQ           CX, AX, BX
	SUBQ            AX, BX
	KMOVQ           BX, ALIVE
	VPXORQ          SIDE4, RED, RED
	VPXORQ          SIDE4, BLUE, BLUE
	UPRIGHT(SIDE4, SIDE5)
	ACROSS(SIDE5, PLAIN)

	// After a win, only a shorter one counts.
	VPCMPUB      AT_MOST, LIMIT, BEST, K3
	KORTESTQ     K3, K3
	JZ           enqueue
	SHORTEST
	MOVQ         AX, RESULT
	DECL         AX
	VPBROADCASTB AX, LIMIT
	JMP          enqueue

dequeue:
	VBROADCASTI32X4 Search_red(DI)(HEAD*1), RED
	VBROADCASTI32X4 Search_blue(DI)(HEAD*1), BLUE
	VBROADCASTI32X4 Search_tilts(DI)(HEAD*1), TILTS
	MOVQ            TAIL, CX
	SUBQ            HEAD, CX
	JMP             round

done:
	MOVQ RESULT, ret+40(FP)
	VZEROUPPER
	RET

DATA startAcross<>+0(SB)/8, $0x00000000FFFFFFFF
GLOBL startAcross<>(SB), RODATA|NOPTR, $8
DATA startUpright<>+0(SB)/8, $0x5555555500000000
GLOBL startUpright<>(SB), RODATA|NOPTR, $8
