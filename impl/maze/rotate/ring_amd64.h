// Operands are in Go's order, the result last: VPERMI2B b, a, x replaces each index in
// x by that byte of a and b.

#define STRIDE DX
#define SPARE  Z16
#define ONES   Z18

#define LOAD_ONES \
	MOVL         $1, AX; \
	VPBROADCASTB AX, ONES

#define LOAD_SHUFFLE(name, first, second) \
	VMOVDQU64 name(AX), first; \
	VMOVDQU64 (name+64)(AX), second

// SHUFFLE makes two registers of two, by a pairShuffle. The moves cost no time.
#define SHUFFLE(a, b, first, second) \
	VMOVDQA64 a, SPARE;         \
	VPERMT2B  b, first, a;      \
	VPERMT2B  b, second, SPARE; \
	VMOVDQA64 SPARE, b
