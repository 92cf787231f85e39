//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A lane is a sequence of tilts in two bytes, red's and then blue's. The sequences that
// start with left or right are in a register's first half, and the others in its second.
//
// AVX2 looks up only 16 bytes at a time, so the tables are of lines and not of cells: a
// byte for each row or column, with a bit for each obstacle, which is a wall or the hole.
// Entries 8 to 15 are the lines mirrored, so every marble rolls towards the higher bits.

#define LINE        Y0 // the row or column that a marble is about to roll along
#define PLACE       Y1 // where on that line it is
#define ENDED       Y2 // a lane's high byte is set once it is not worth going on with
#define ODD_LINES   Y3 // the table for the first tilt, the third, and so on
#define EVEN_LINES  Y4
#define ODD_HOLE    Y5 // the hole's bit, or all ones for a line without it
#define EVEN_HOLE   Y6
#define BITS        Y7 // constant tables
#define LOW_PLACES  Y8
#define HIGH_PLACES Y9

#define WINS   R14 // bit n is set if a sequence of n tilts wins
#define LENGTH SI  // that bit for the tilt at hand

#define ODD_LENGTHS 0xAAA

#define EACH_BYTE 0x0101010101010101

#define VECTOR(name, a, b, c, d) \
	DATA name<>+0(SB)/8, $(a)  \
	DATA name<>+8(SB)/8, $(b)  \
	DATA name<>+16(SB)/8, $(c) \
	DATA name<>+24(SB)/8, $(d) \
	GLOBL name<>(SB), RODATA|NOPTR, $32

#define HALVES(name, a, b) VECTOR(name, a, b, a, b)
#define BYTES(name, b)     HALVES(name, b*EACH_BYTE, b*EACH_BYTE)

// A side says which lanes tilt left or up, by a 1 in their bytes. XOR with its first
// vector picks the mirrored line, and with its second the mirrored place.
#define SIDE(line, place, a, b) \
	HALVES(line, 8*a, 8*b) \
	HALVES(place, 7*a, 7*b)

SIDE(line0, place0, 0x0101000001010000, 0x0101000001010000)
SIDE(line1, place1, 0x0101010100000000, 0x0101010100000000)
SIDE(line2, place2, 0, EACH_BYTE)
SIDE(lineAll, placeAll, EACH_BYTE, EACH_BYTE)
SIDE(lineNone, placeNone, 0, 0)

// By an obstacle's bit, in its low four bits and in its high four, two numbers that add
// up to the place before it. With no obstacle that is 7. VPSHUFB gives 0 for bit 7.
HALVES(lowPlaces, 0x000000010000FF07, 2)
HALVES(highPlaces, 0x000000FE00FDFC00, 6)

HALVES(bits, 0x8040201008040201, 0)
HALVES(reversedLow, 0xE060A020C0408000, 0xF070B030D0509010)
HALVES(reversedHigh, 0x0E060A020C040800, 0x0F070B030D050901)
HALVES(lineNumbers, 0x0706050403020100, 0x0706050403020100)
HALVES(swapMarbles, 0x0607040502030001, 0x0E0F0C0D0A0B0809)
HALVES(bothMarbles, 0x0100010001000100, 0x0100010001000100)
HALVES(onlyRed, 0x00FF00FF00FF00FF, 0x00FF00FF00FF00FF)
VECTOR(topRows, 0, 1, 2, 3)
VECTOR(bottomRows, 4, 5, 6, 7)
VECTOR(lineShifts, 0x300000003, 0x300000003, 0, 0)
VECTOR(placeShifts, 0, 0, 0x300000003, 0x300000003)
BYTES(ones, 1)
BYTES(twos, 2)
BYTES(lowThree, 7)
BYTES(lowFour, 15)
BYTES(hole, 0x4F)
BYTES(red, 0x52)
BYTES(blue, 0x42)

// NEXT_ROW fills out with the row at SI, and moves SI on by the CX columns. From DX
// on there are no more rows, and it reads the obstacles at BX.
#define NEXT_ROW(out) \
	MOVQ         SI, AX    \
	CMPQ         SI, DX    \
	CMOVQCC      BX, AX    \
	VPBROADCASTQ (AX), out \
	ADDQ         CX, SI

// FOUR_ROWS puts a row in each quadword of out, with obstacles where Y15 is set.
#define FOUR_ROWS(out) \
	NEXT_ROW(Y10)                 \
	NEXT_ROW(Y11)                 \
	NEXT_ROW(Y12)                 \
	NEXT_ROW(Y13)                 \
	VPBLENDD $0x0C, Y11, Y10, Y10 \
	VPBLENDD $0xC0, Y13, Y12, Y12 \
	VPBLENDD $0xF0, Y12, Y10, out \
	VPOR     Y15, out, out

// TOP_BITS gathers the top bits of the 64 cells in Y10 and Y11.
#define TOP_BITS(out) \
	VPMOVMSKB Y10, out \
	VPMOVMSKB Y11, DX  \
	SHLQ      $32, DX  \
	ORQ       DX, out

// FIND gives 8×row + column of a letter on the board in Y0 and Y1.
#define FIND(letter, out) \
	VPCMPEQB letter<>(SB), Y0, Y10 \
	VPCMPEQB letter<>(SB), Y1, Y11 \
	TOP_BITS(out)                  \
	TZCNTQ   out, out

// TILT tilts every lane once, and gives the marbles' new places and the lanes that have
// ended. Subtracting a marble's bit from its line borrows from the first obstacle ahead.
#define TILT(lines, holes, line, place, lineSide, placeSide, newPlace, ended) \
	VPXOR     lineSide<>(SB), line, Y10    \
	VPXOR     placeSide<>(SB), place, Y11  \
	VPSHUFB   Y11, BITS, Y11               \ // Y11: the marble's bit.
	VPSHUFB   Y10, lines, Y12              \
	VPSUBB    Y11, Y12, Y13                \
	VPANDN    Y12, Y13, Y12                \ // Y12: the obstacle's bit, or 0.
	                                       \
	VPSHUFB   Y10, holes, Y10              \ // A marble drops if that is the hole.
	VPCMPEQB  Y12, Y10, Y10                \
	VPOR      Y10, ENDED, ended            \
	                                       \
	VPSHUFB   swapMarbles<>(SB), line, Y10 \ // Y11: 1 if the other marble is in between.
	VPCMPEQB  line, Y10, Y10               \
	VPSHUFB   swapMarbles<>(SB), Y11, Y13  \
	VPAND     Y13, Y10, Y10                \
	VPSUBB    Y11, Y12, Y11                \
	VPAND     Y10, Y11, Y11                \
	VPMINUB   ones<>(SB), Y11, Y11         \
	                                       \
	VPSHUFB   Y12, LOW_PLACES, Y10         \ // From the obstacle's bit to a place.
	VPSRLW    $4, Y12, Y12                 \
	VPAND     lowFour<>(SB), Y12, Y12      \
	VPSHUFB   Y12, HIGH_PLACES, Y12        \
	VPADDB    Y12, Y10, Y10                \
	VPSUBB    Y11, Y10, Y10                \
	VPXOR     placeSide<>(SB), Y10, Y10    \
	                                       \
	VPCMPEQW  onlyRed<>(SB), ended, Y11    \ // Red has dropped, and blue has not.
	VPMOVMSKB Y11, AX                      \
	TESTL     AX, AX                       \
	CMOVLNE   LENGTH, AX                   \
	ORL       AX, WINS                     \
	                                       \
	VPCMPEQW  place, Y10, Y11              \ // A tilt that moves nothing ends a sequence.
	VPOR      Y11, ended, ended            \
	VMOVDQA   Y10, newPlace

// Each half has a queue, in levels of sequences that are equally long. These are offsets
// into it: of the next sequence, of the end of its level, and of the end of the next level.
#define HEAD0 R8
#define HEAD1 R9
#define END0  R10
#define END1  R11
#define TAIL0 R12
#define TAIL1 R13
#define QUEUE0 Search_byAxis
#define QUEUE1 (Search_byAxis+2*const_axisQueueSize)

// Four zeros follow each level. They put both marbles on one cell, and stand for no sequence.
#define GAP 8

// ENQUEUE appends those of eight lanes that have a bit in CX's low byte, and shifts it out.
#define ENQUEUE(lanes, queue, tail) \
	MOVBLZX CX, AX                   \
	SHRL    $8, CX                   \
	POPCNTL AX, DX                   \
	ADDL    AX, AX                   \
	VPSHUFB (BX)(AX*8), lanes, lanes \
	VMOVDQU lanes, queue(DI)(tail*1) \
	LEAQ    (tail)(DX*2), tail

#define NEXT_LEVEL(queue, head, end, tail) \
	MOVQ $0, queue(DI)(tail*1) \
	LEAQ GAP(end), head        \
	MOVQ tail, end             \
	ADDQ $GAP, tail

// DEQUEUE fills out with the next four lanes, or with the gap.
#define DEQUEUE(queue, head, end, out) \
	VPBROADCASTQ queue(DI)(head*1), out \
	ADDQ         $8, head               \
	CMPQ         head, end              \
	CMOVQGT      end, head

// func searchAVX2(s *Search, cells []byte, cols int) int
TEXT ·searchAVX2(SB), NOSPLIT, $0-48
	MOVQ cells_base+8(FP), SI
	MOVQ cells_len+16(FP), DX
	MOVQ cols+32(FP), CX
	ADDQ SI, DX
	SUBQ CX, DX
	SUBQ CX, DX

	// Each row is read as eight cells with its inside in the middle, which never passes an
	// end of the board. Y15 marks the cells on either side, and DX the bottom border.
	MOVL         $const_MaxSide, AX
	SUBL         CX, AX
	SHRL         $1, AX
	LEAQ         1(SI)(CX*1), SI
	SUBQ         AX, SI
	SUBQ         AX, DX
	ADDQ         CX, DX
	SHLL         $3, AX
	LEAL         -16(CX*8), BX
	MOVQ         $-1, R8
	BZHIQ        BX, R8, R8
	SHLXQ        AX, R8, R8
	NOTQ         R8
	VMOVQ        R8, X15
	VPBROADCASTQ X15, Y15
	LEAQ         ones<>(SB), BX
	FOUR_ROWS(Y0)
	FOUR_ROWS(Y1)

	FIND(red, R8)
	FIND(blue, R9)
	FIND(hole, R10)

	// In ASCII, # and O are odd and the other cells even. The rows are those low bits as
	// they lie, and the columns are their sums, each shifted by its row.
	VPSLLW       $7, Y0, Y10
	VPSLLW       $7, Y1, Y11
	TOP_BITS(AX)
	VMOVQ        AX, X10
	VPBROADCASTQ X10, X10
	VPAND        ones<>(SB), Y0, Y0
	VPAND        ones<>(SB), Y1, Y1
	VPSLLVQ      topRows<>(SB), Y0, Y0
	VPSLLVQ      bottomRows<>(SB), Y1, Y1
	VPOR         Y0, Y1, Y0
	VPSHUFD      $0x4E, Y0, Y1
	VPOR         Y0, Y1, Y0
	VPERM2I128   $1, Y0, Y0, Y1
	VPOR         Y0, Y1, Y0
	VPBLENDD     $0xF0, Y0, Y10, Y0

	// Mirror the second copy of each, four bits at a time.
	VPSRLW     $4, Y0, Y11
	VPAND      lowFour<>(SB), Y0, Y10
	VPAND      lowFour<>(SB), Y11, Y11
	VMOVDQU    reversedLow<>(SB), Y12
	VMOVDQU    reversedHigh<>(SB), Y13
	VPSHUFB    Y10, Y12, Y10
	VPSHUFB    Y11, Y13, Y11
	VPOR       Y10, Y11, Y10
	VPBLENDD   $0xCC, Y10, Y0, ODD_LINES
	VPERM2I128 $1, ODD_LINES, ODD_LINES, EVEN_LINES

	// The lines and places of red, blue and the hole, in the first three bytes of each half.
	SHLL         $8, R9
	SHLL         $16, R10
	ORL          R9, R8
	ORL          R10, R8
	VMOVD        R8, X10
	VPBROADCASTD X10, Y11
	VPSRLVD      lineShifts<>(SB), Y11, Y10
	VPSRLVD      placeShifts<>(SB), Y11, Y11
	VPAND        lowThree<>(SB), Y10, Y10
	VPAND        lowThree<>(SB), Y11, Y11
	VPSHUFB      bothMarbles<>(SB), Y10, LINE
	VPSHUFB      bothMarbles<>(SB), Y11, PLACE

	VMOVDQU    bits<>(SB), BITS
	VMOVDQU    lowPlaces<>(SB), LOW_PLACES
	VMOVDQU    highPlaces<>(SB), HIGH_PLACES
	VPXOR      ENDED, ENDED, ENDED

	// The hole's table: its bit, mirrored in the second eight entries, on its line alone.
	VPSHUFB    twos<>(SB), Y10, Y10
	VPSHUFB    twos<>(SB), Y11, Y11
	VPXOR      lineNumbers<>(SB), Y10, Y10
	VPCMPGTB   ENDED, Y10, Y10
	VPXOR      place2<>(SB), Y11, Y11
	VPSHUFB    Y11, BITS, Y11
	VPOR       Y10, Y11, ODD_HOLE
	VPERM2I128 $1, ODD_HOLE, ODD_HOLE, EVEN_HOLE

	// Two tilts leave four sequences in each half, twice over, as a round takes them. A
	// marble's place on one axis is its line on the other.
	XORL WINS, WINS
	MOVL $(1<<1), LENGTH
	TILT(ODD_LINES, ODD_HOLE, LINE, PLACE, line0, place0, PLACE, ENDED)
	MOVL $(1<<2), LENGTH
	TILT(EVEN_LINES, EVEN_HOLE, PLACE, LINE, line1, place1, LINE, ENDED)
	MOVL $(1<<4), LENGTH

	MOVQ s+0(FP), DI
	LEAQ ·compressions(SB), BX
	XORL HEAD0, HEAD0
	XORL HEAD1, HEAD1
	XORL END0, END0
	XORL END1, END1
	MOVL $GAP, TAIL0
	MOVL $GAP, TAIL1

	// A round tilts eight sequences twice more, and leaves 32 in Y14 and LINE.
round:
	SHRL $1, LENGTH
	TILT(ODD_LINES, ODD_HOLE, LINE, PLACE, line2, place2, PLACE, ENDED)
	SHLL $1, LENGTH
	TILT(EVEN_LINES, EVEN_HOLE, PLACE, LINE, lineNone, placeNone, Y14, Y15)
	TILT(EVEN_LINES, EVEN_HOLE, PLACE, LINE, lineAll, placeAll, LINE, ENDED)

	// Queue those that have not ended, unless this level is the last. The first round is
	// the last for three mixed boards in four.
	VPACKSSWB ENDED, Y15, Y15
	VPMOVMSKB Y15, CX
	NOTL      CX
	MOVL      LENGTH, AX
	ANDL      $(1<<const_MaxTilts), AX
	XORL      DX, DX
	ORL       WINS, AX
	CMOVLNE   DX, CX
	TESTL     CX, CX
	JZ        queued

	VPSLLW       $3, PLACE, PLACE
	VPOR         PLACE, Y14, Y10
	VPOR         PLACE, LINE, Y11
	VEXTRACTI128 $1, Y10, X12
	VEXTRACTI128 $1, Y11, X13
	ENQUEUE(X10, QUEUE0, TAIL0)
	ENQUEUE(X11, QUEUE0, TAIL0)
	ENQUEUE(X12, QUEUE1, TAIL1)
	ENQUEUE(X13, QUEUE1, TAIL1)

queued:
	LEAQ (HEAD0)(HEAD1*1), AX
	LEAQ (END0)(END1*1), CX
	CMPQ AX, CX
	JNE  dequeue

	// The level is done. Go on to the next, unless there is a win or nothing was queued.
	LEAQ    (-2*GAP)(TAIL0)(TAIL1*1), AX
	TESTL   WINS, WINS
	CMOVQNE CX, AX
	CMPQ    AX, CX
	JEQ     done
	NEXT_LEVEL(QUEUE0, HEAD0, END0, TAIL0)
	NEXT_LEVEL(QUEUE1, HEAD1, END1, TAIL1)
	SHLL    $2, LENGTH

dequeue:
	// Nothing in the rest of a level can beat a win on a round's first tilt.
	TESTL    $ODD_LENGTHS, WINS
	JNZ      done
	DEQUEUE(QUEUE0, HEAD0, END0, Y10)
	DEQUEUE(QUEUE1, HEAD1, END1, Y11)
	VPBLENDD $0xF0, Y11, Y10, Y10
	VPXOR    ENDED, ENDED, ENDED
	VPCMPEQW ENDED, Y10, ENDED
	VPAND    lowThree<>(SB), Y10, LINE
	VPSRLW   $3, Y10, Y10
	VPAND    lowThree<>(SB), Y10, PLACE
	JMP      round

done:
	MOVQ    $const_NoWin, CX
	TZCNTL  WINS, AX
	CMOVQCS CX, AX
	MOVQ    AX, ret+40(FP)
	VZEROUPPER
	RET
