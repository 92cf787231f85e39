//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Operands are in Go's order, the result last. A mask stands before the result.

#define GROUPS DI
#define NEXT   SI // the indexes not yet read
#define LEFT   R8 // how many

#define IDS    Y0
#define PLACES Y1 // of the groups, in quadwords
#define STATE  Z2 // their second quadwords
#define LANES  K7 // those that have a group

#define ONE   Z16
#define SEVEN Z17

#define SPREAD(value, z) \
	MOVQ         value, AX; \
	VPBROADCASTQ AX, z

// GATHER reads a quadword of each group, or 0 where there is none.
#define GATHER(offset, z) \
	KMOVW      LANES, K6; \
	VPXORQ     z, z, z;   \
	VPGATHERDQ offset(GROUPS)(PLACES*8), K6, z

// READ takes the next eight groups, or as many as are left.
#define READ \
	MOVL        $8, CX;             \
	CMPQ        LEFT, CX;           \
	CMOVQLT     LEFT, CX;           \
	MOVL        $1, AX;             \
	SHLL        CX, AX;             \
	DECL        AX;                 \
	KMOVW       AX, LANES;          \
	VMOVDQU32.Z (NEXT), LANES, IDS; \
	ADDQ        $32, NEXT;          \
	VPADDD      IDS, IDS, PLACES;   \
	GATHER(8, STATE)

// APPEND adds the groups under a mask to the list that ends at end. Compressing
// straight to memory is very slow on AMD's processors.
#define APPEND(mask, end) \
	VPCOMPRESSD.Z IDS, mask, Y15; \
	VMOVDQU       Y15, (end);     \
	KMOVW         mask, AX;       \
	POPCNTL       AX, AX;         \
	LEAQ          (end)(AX*4), end

// TOWARDS sets z to -1, 0 or 1: the way to the exit's line from that of the field at
// bit, plus offset.
#define TOWARDS(exit, bit, offset, z) \
	VPSLLQ  $(48-bit), STATE, z; \
	VPSRAQ  $48, z, z;           \
	VPADDQ  offset, z, z;        \
	VPSUBQ  z, exit, z;          \
	VPMINSQ ONE, z, z;           \
	VPMAXSQ MINUS_ONE, z, z

// OPEN sets a mask where there is a way to go, and the cell at AT+change is empty.
#define OPEN(way, change, mask) \
	VPADDQ   change, AT, Z9; \
	VPSRLVQ  Z9, VIEW, Z9;   \
	VPANDQ   way, Z9, Z9;    \
	VPTESTMQ ONE, Z9, mask

#define VIEW  Z3
#define AT    Z4
#define FLAGS Z5
#define STEPS Z14

#define MINUS_ONE    Z18
#define EXIT_ROW     Z19
#define EXIT_COL     Z20
#define RIM          Z21
#define MOVED        Z22
#define ON_ROW_LIST  Z23
#define ON_COL_LIST  Z24
#define ON_LISTS     Z25
#define FILED        Z26 // the flags that say where a group is filed
#define VERTICALLY   Z27 // neighbours, from the cell above onwards
#define HORIZONTALLY Z28
#define VIEW_SIDE    Z29

#define STEPPED K3
#define BLOCKED K4

// func stepEights(groups *group, awake, atRim, misfiled *int32, n, exitRow, exitCol int) (steps, moving, strays, sleepers int)
TEXT ·stepEights(SB), NOSPLIT, $0-88
	MOVQ   groups+0(FP), GROUPS
	MOVQ   awake+8(FP), NEXT
	MOVQ   NEXT, R9
	MOVQ   atRim+16(FP), R10
	MOVQ   misfiled+24(FP), R11
	MOVQ   n+32(FP), LEFT
	SPREAD(exitRow+40(FP), EXIT_ROW)
	SPREAD(exitCol+48(FP), EXIT_COL)
	SPREAD($1, ONE)
	SPREAD($7, SEVEN)
	SPREAD($-1, MINUS_ONE)
	SPREAD($const_viewSide, VIEW_SIDE)
	SPREAD($const_rim, RIM)
	SPREAD($const_moved, MOVED)
	SPREAD($const_onRowList, ON_ROW_LIST)
	SPREAD($const_onColList, ON_COL_LIST)
	SPREAD($const_onLists, ON_LISTS)
	SPREAD($(const_onLists|const_viewMoved), FILED)
	SPREAD($const_aboveAndBelow, VERTICALLY)
	SPREAD($const_eitherSide, HORIZONTALLY)
	VPXORQ STEPS, STEPS, STEPS

eight:
	READ
	GATHER(0, VIEW)
	VPSRLQ $const_flagsBit, STATE, FLAGS
	VPSLLQ $(56-const_atBit), STATE, AT
	VPSRLQ $56, AT, AT

	// As group.step.
	VPSRLQ      $3, AT, Z8
	TOWARDS(EXIT_ROW, const_topBit, Z8, Z6)
	VPANDQ      SEVEN, AT, Z8
	TOWARDS(EXIT_COL, const_leftBit, Z8, Z7)
	VPSLLQ      $3, Z6, Z8
	OPEN(Z6, Z8, K1)
	OPEN(Z7, Z7, K2)
	KORW        K1, K2, STEPPED
	KANDNW      LANES, STEPPED, BLOCKED
	VMOVDQA64.Z Z7, K2, Z7
	VMOVDQA64   Z8, K1, Z7                 // the change in AT
	VPSLLQ      $(48-const_sizeBit), STATE, Z8
	VPSRLQ      $48, Z8, Z8
	VPADDQ      Z8, STEPS, STEPPED, STEPS

	// As group.settle.
	VPSUBQ    VIEW_SIDE, AT, Z8
	VPSRLVQ   Z8, VIEW, Z8
	VPTESTMQ  MOVED, FLAGS, K1
	VPANDQ.Z  ON_LISTS, FLAGS, K1, Z9
	VPTESTMQ  VERTICALLY, Z8, K1
	VPORQ     ON_ROW_LIST, Z9, K1, Z9
	VPTESTMQ  HORIZONTALLY, Z8, K1
	VPORQ     ON_COL_LIST, Z9, K1, Z9
	VPANDQ    FILED, FLAGS, Z8
	VPCMPQ    $4, Z8, Z9, BLOCKED, K5      // misfiled, if they differ
	VPORQ     MOVED, FLAGS, STEPPED, Z9

	// Add both changes to the state.
	VPSUBQ      FLAGS, Z9, Z9
	VPSLLQ      $const_flagsBit, Z9, Z9
	VPSLLQ      $const_atBit, Z7, Z8
	VPADDQ      Z9, STATE, STATE
	VPADDQ      Z8, STATE, STATE
	VPSCATTERDQ STATE, LANES, 8(GROUPS)(PLACES*8)

	VPADDQ   Z7, AT, AT
	VPSRLVQ  AT, RIM, Z8
	VPTESTMQ ONE, Z8, STEPPED, K1
	APPEND(STEPPED, R9)
	APPEND(K1, R10)
	APPEND(K5, R11)
	SUBQ     $8, LEFT
	JGT      eight

	VEXTRACTI64X4 $1, STEPS, Y0
	VPADDQ        Y14, Y0, Y0
	VEXTRACTI128  $1, Y0, X1
	VPADDQ        X1, X0, X0
	VPUNPCKHQDQ   X0, X0, X1
	VPADDQ        X1, X0, X0
	VMOVQ         X0, steps+56(FP)
	SUBQ          awake+8(FP), R9
	SUBQ          atRim+16(FP), R10
	SUBQ          misfiled+24(FP), R11
	SHRQ          $2, R9
	SHRQ          $2, R10
	SHRQ          $2, R11
	MOVQ          R9, moving+64(FP)
	MOVQ          R10, strays+72(FP)
	MOVQ          R11, sleepers+80(FP)
	VZEROUPPER
	RET

// func wakeEights(groups *group, woken, ids *int32, n, cornerShift, atShift, first, last int) int
TEXT ·wakeEights(SB), NOSPLIT, $0-72
	MOVQ groups+0(FP), GROUPS
	MOVQ woken+8(FP), R9
	MOVQ ids+16(FP), NEXT
	MOVQ n+24(FP), LEFT
	SPREAD(cornerShift+32(FP), Z20)
	SPREAD(atShift+40(FP), Z21)
	SPREAD(first+48(FP), Z22)
	SPREAD(last+56(FP), Z23)
	SPREAD($(const_awake<<const_flagsBit), Z24)
	SPREAD($7, SEVEN)

eight:
	READ
	VPSLLVQ     Z20, STATE, Z3
	VPSRAQ      $48, Z3, Z3
	VPSRLVQ     Z21, STATE, Z4
	VPANDQ      SEVEN, Z4, Z4
	VPADDQ      Z4, Z3, Z3            // the line
	VPTESTNMQ   Z24, STATE, LANES, K1 // asleep,
	VPCMPQ      $5, Z22, Z3, K1, K1   // not before the first line,
	VPCMPQ      $2, Z23, Z3, K1, K1   // and not after the last
	APPEND(K1, R9)
	VPORQ       Z24, STATE, STATE
	VPSCATTERDQ STATE, K1, 8(GROUPS)(PLACES*8)
	SUBQ        $8, LEFT
	JGT         eight

	SUBQ woken+8(FP), R9
	SHRQ $2, R9
	MOVQ R9, ret+64(FP)
	VZEROUPPER
	RET
