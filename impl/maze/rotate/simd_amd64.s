//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Operands are in Go's order, the result last. A quarter turn is a transposition
// of the rows taken from the bottom up, so sources are read upwards.

// ONES fills a register with bytes of 1.
#define ONES(r) \
	VPCMPEQB r, r, r; \
	VPABSB   r, r

// NEXT_TILE moves offset on by a tile and jumps to loop, unless it is already at
// last. It stops at last, so that the final tile overlaps the one before.
#define NEXT_TILE(offset, tile, last, loop) \
	CMPQ    offset, last;       \
	LEAQ    tile(offset), offset; \
	JGE     4(PC);              \
	CMPQ    offset, last;       \
	CMOVQGT last, offset;       \
	JMP     loop

// A tile in the buffer is four groups of 256 bytes, each with 32 bytes from every
// strip of four rows. Group g has columns 4g to 4g+3 in the low halves, and those
// 16 further on in the high halves; a doubleword is one column of a strip.

// LIFT weakens a tile's strip and moves it from BX to DI. The hardware does not
// foresee the strip after next, so it is asked for.
#define LIFT \
	VMOVDQU    (BX), Y0;         \
	VMOVDQU    (BX)(DX*1), Y1;   \
	VMOVDQU    (BX)(DX*2), Y2;   \
	VMOVDQU    (BX)(R10*1), Y3;  \
	PREFETCHT0 31(BX)(DX*8);     \
	PREFETCHT0 31(BX)(R11*1);    \
	PREFETCHT0 31(BX)(R12*1);    \
	PREFETCHT0 31(BX)(R13*1);    \
	VPSUBUSB   Y15, Y0, Y0;      \
	VPSUBUSB   Y15, Y1, Y1;      \
	VPSUBUSB   Y15, Y2, Y2;      \
	VPSUBUSB   Y15, Y3, Y3;      \
	VPUNPCKLBW Y1, Y0, Y4;       \
	VPUNPCKHBW Y1, Y0, Y5;       \
	VPUNPCKLBW Y3, Y2, Y6;       \
	VPUNPCKHBW Y3, Y2, Y7;       \
	VPUNPCKLWD Y6, Y4, Y0;       \
	VPUNPCKHWD Y6, Y4, Y1;       \
	VPUNPCKLWD Y7, Y5, Y2;       \
	VPUNPCKHWD Y7, Y5, Y3;       \
	VMOVDQU    Y0, (DI);         \
	VMOVDQU    Y1, 256(DI);      \
	VMOVDQU    Y2, 512(DI);      \
	VMOVDQU    Y3, 768(DI)

// func liftBand(tiles, bottom *byte, stride, width int)
TEXT ·liftBand(SB), NOSPLIT, $0-32
	MOVQ tiles+0(FP), R8
	MOVQ bottom+8(FP), SI
	MOVQ stride+16(FP), DX
	MOVQ width+24(FP), R9
	NEGQ DX
	LEAQ (DX)(DX*2), R10
	LEAQ (DX)(DX*8), R11
	LEAQ (R11)(DX*1), R12
	LEAQ (R11)(DX*2), R13
	MOVQ $8, CX
	ONES(Y15)

strip:
	MOVQ R8, DI
	MOVQ SI, BX
	LEAQ -32(SI)(R9*1), AX // the last tile, which may overlap the one before
	CMPQ BX, AX
	JEQ  last

tile:
	LIFT
	ADDQ $const_vectorTileBytes, DI
	ADDQ $32, BX
	CMPQ BX, AX
	JCS  tile
	MOVQ AX, BX

last:
	LIFT
	LEAQ (SI)(DX*4), SI
	ADDQ $32, R8
	DECQ CX
	JNZ  strip
	VZEROUPPER
	RET

// STRIPS loads four columns of strips i and i+4.
#define STRIPS(i, x, y) \
	VMOVDQU     (32*i)(SI), x; \
	VINSERTI128 $1, (32*i+128)(SI), y, y

// DROP finishes four rows of the tile at SI, and stores them at BX.
#define DROP \
	STRIPS(0, X0, Y0);          \
	STRIPS(1, X1, Y1);          \
	STRIPS(2, X2, Y2);          \
	STRIPS(3, X3, Y3);          \
	VPUNPCKLDQ  Y1, Y0, Y4;     \
	VPUNPCKHDQ  Y1, Y0, Y5;     \
	VPUNPCKLDQ  Y3, Y2, Y6;     \
	VPUNPCKHDQ  Y3, Y2, Y7;     \
	VPUNPCKLQDQ Y6, Y4, Y0;     \
	VPUNPCKHQDQ Y6, Y4, Y1;     \
	VPUNPCKLQDQ Y7, Y5, Y2;     \
	VPUNPCKHQDQ Y7, Y5, Y3;     \
	VMOVDQU     Y0, (BX);       \
	VMOVDQU     Y1, (BX)(DX*1); \
	VMOVDQU     Y2, (BX)(DX*2); \
	VMOVDQU     Y3, (BX)(R10*1)

// func dropBand(top *byte, stride, width int, tiles *byte, tileStride int)
TEXT ·dropBand(SB), NOSPLIT, $0-40
	MOVQ top+0(FP), DI
	MOVQ stride+8(FP), DX
	MOVQ width+16(FP), R9
	MOVQ tiles+24(FP), R8
	MOVQ tileStride+32(FP), R11
	LEAQ (DX)(DX*2), R10
	MOVQ $8, CX

strip:
	MOVQ R8, SI
	MOVQ DI, BX
	LEAQ -32(DI)(R9*1), AX
	CMPQ BX, AX
	JEQ  last

tile:
	DROP
	ADDQ R11, SI
	ADDQ $32, BX
	CMPQ BX, AX
	JCS  tile
	MOVQ AX, BX

last:
	DROP
	LEAQ (DI)(DX*4), DI
	ADDQ $256, R8
	CMPQ CX, $5
	JNE  2(PC)
	SUBQ $(1024-16), R8 // on to the high halves
	DECQ CX
	JNZ  strip
	VZEROUPPER
	RET

// TURN_TILE transposes and weakens the eight rows in the low halves of X0 to X7.
// It leaves two rows in each of X0 to X3.
#define TURN_TILE \
	VPUNPCKLBW X1, X0, X0;  \
	VPUNPCKLBW X3, X2, X2;  \
	VPUNPCKLBW X5, X4, X4;  \
	VPUNPCKLBW X7, X6, X6;  \
	VPUNPCKHWD X2, X0, X3;  \
	VPUNPCKLWD X2, X0, X1;  \
	VPUNPCKHWD X6, X4, X7;  \
	VPUNPCKLWD X6, X4, X5;  \
	VPUNPCKLDQ X5, X1, X0;  \
	VPUNPCKHDQ X5, X1, X1;  \
	VPUNPCKLDQ X7, X3, X2;  \
	VPUNPCKHDQ X7, X3, X3;  \
	VPSUBUSB   X15, X0, X0; \
	VPSUBUSB   X15, X1, X1; \
	VPSUBUSB   X15, X2, X2; \
	VPSUBUSB   X15, X3, X3

// func turnTiles(corner *byte, stride, side int)
TEXT ·turnTiles(SB), 0, $1024-24
	MOVQ corner+0(FP), R8
	MOVQ stride+8(FP), DX
	MOVQ side+16(FP), R9
	LEAQ (DX)(DX*2), R10
	SUBQ $8, R9
	ONES(X15)

	// Lift every tile to the stack. Its place after the turn is row AX, column CX.
	MOVQ SP, DI
	XORL CX, CX

liftBand:
	MOVQ  R9, SI
	SUBQ  CX, SI
	IMULQ DX, SI
	ADDQ  R8, SI
	XORL  AX, AX

lift:
	LEAQ    (SI)(AX*1), BX
	VMOVQ   (BX), X7
	VMOVQ   (BX)(DX*1), X6
	VMOVQ   (BX)(DX*2), X5
	VMOVQ   (BX)(R10*1), X4
	LEAQ    (BX)(DX*4), BX
	VMOVQ   (BX), X3
	VMOVQ   (BX)(DX*1), X2
	VMOVQ   (BX)(DX*2), X1
	VMOVQ   (BX)(R10*1), X0
	TURN_TILE
	VMOVDQU X0, (DI)
	VMOVDQU X1, 16(DI)
	VMOVDQU X2, 32(DI)
	VMOVDQU X3, 48(DI)
	ADDQ    $64, DI
	NEXT_TILE(AX, 8, R9, lift)
	NEXT_TILE(CX, 8, R9, liftBand)

	MOVQ SP, SI
	XORL CX, CX

dropBand:
	LEAQ (R8)(CX*1), DI
	XORL AX, AX

drop:
	MOVQ    AX, BX
	IMULQ   DX, BX
	ADDQ    DI, BX
	VMOVDQU (SI), X0
	VMOVDQU 16(SI), X1
	VMOVDQU 32(SI), X2
	VMOVDQU 48(SI), X3
	VMOVQ   X0, (BX)
	VMOVHPS X0, (BX)(DX*1)
	VMOVQ   X1, (BX)(DX*2)
	VMOVHPS X1, (BX)(R10*1)
	LEAQ    (BX)(DX*4), BX
	VMOVQ   X2, (BX)
	VMOVHPS X2, (BX)(DX*1)
	VMOVQ   X3, (BX)(DX*2)
	VMOVHPS X3, (BX)(R10*1)
	ADDQ    $64, SI
	NEXT_TILE(AX, 8, R9, drop)
	NEXT_TILE(CX, 8, R9, dropBand)
	RET

// ROW_ADDRESS sets row to the next row down from DI. Those past the side CX get the
// spare word at SI instead, so that nothing branches on the side.
#define ROW_ADDRESS(i, row) \
	ADDQ    DX, DI;  \
	MOVQ    DI, row; \
	CMPQ    CX, $i;  \
	CMOVQLE SI, row

// READ_PAIR loads two rows into the low halves of x and y, and both into old.
#define READ_PAIR(upper, lower, x, y, old) \
	VMOVQ       (upper), x; \
	VMOVQ       (lower), y; \
	VPUNPCKLQDQ y, x, old

// WRITE_PAIR reverses two transposed rows and stores them, with the old cells
// beyond the square.
#define WRITE_PAIR(x, old, upper, lower) \
	VPSHUFB   X14, x, x;       \
	VPBLENDVB X13, old, x, x;  \
	VMOVQ     x, (upper);      \
	VMOVHPS   x, (lower)

// The columns of a pair of rows, counting from 1, and then where each row starts.
DATA rowPair<>+0(SB)/8, $0x0807060504030201
DATA rowPair<>+8(SB)/8, $0x0807060504030201
DATA rowPair<>+16(SB)/8, $0
DATA rowPair<>+24(SB)/8, $0x0808080808080808
GLOBL rowPair<>(SB), RODATA|NOPTR, $32

// func turnPartTile(corner *byte, stride, side int)
TEXT ·turnPartTile(SB), NOSPLIT, $8-24
	MOVQ corner+0(FP), AX
	MOVQ stride+8(FP), DX
	MOVQ side+16(FP), CX
	MOVQ AX, DI
	MOVQ SP, SI
	ROW_ADDRESS(1, BX)
	ROW_ADDRESS(2, R8)
	ROW_ADDRESS(3, R9)
	ROW_ADDRESS(4, R10)
	ROW_ADDRESS(5, R11)
	ROW_ADDRESS(6, R12)
	ROW_ADDRESS(7, R13)

	VMOVQ        CX, X13
	VPBROADCASTB X13, X13
	VPSUBB       rowPair<>(SB), X13, X13    // side-1-column: negative beyond the square
	VPADDB       rowPair<>+16(SB), X13, X14 // the same for a pair of rows
	ONES(X15)

	// At a stride under 8 a store runs into the next rows, so the order matters.
	READ_PAIR(AX, BX, X0, X1, X8)
	READ_PAIR(R8, R9, X2, X3, X9)
	READ_PAIR(R10, R11, X4, X5, X10)
	READ_PAIR(R12, R13, X6, X7, X11)
	TURN_TILE
	WRITE_PAIR(X0, X8, AX, BX)
	WRITE_PAIR(X1, X9, R8, R9)
	WRITE_PAIR(X2, X10, R10, R11)
	WRITE_PAIR(X3, X11, R12, R13)
	RET
