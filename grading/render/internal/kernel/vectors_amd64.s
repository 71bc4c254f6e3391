#include "go_asm.h"
#include "textflag.h"

// PIXEL mixes a cell's two slices along blue and weights its four corners. It leaves two partial
// sums of R, G, B and the spare in out: the nearer green's in the low lane, the other's in the high.
#define PIXEL(at, out) \
	MOVBLZX      (at+0)(SI), AX                     \
	MOVBLZX      (at+1)(SI), BX                     \
	MOVBLZX      (at+2)(SI), DX                     \
	MOVL         (Table_offset+0)(R8)(AX*4), R11    \
	ADDL         (Table_offset+1024)(R8)(BX*4), R11 \
	ADDL         (Table_offset+2048)(R8)(DX*4), R11 \
	SHLL         $5, BX                             \
	VPBROADCASTD Table_red(R8)(AX*4), Y8            \
	VPBROADCASTD Table_blue(R8)(DX*4), Y9           \
	VPMULHRSW    Table_green(R8)(BX*1), Y8, Y8      \
	VMOVDQU      (R9)(R11*1), Y10                   \
	VMOVDQU      (R10)(R11*1), out                  \
	VPSUBW       Y10, out, out                      \
	VPMULHRSW    Y9, out, out                       \
	VPADDW       Y10, out, out                      \
	VPMADDWD     Y8, out, out

// TWO leaves a pixel in the low lane of out, and the fourth after it in the high, with seven bits of fraction.
#define TWO(at, out) \
	PIXEL(at, Y0)                 \
	PIXEL(at+16, Y1)              \
	VPBLENDD   $0xf0, Y1, Y0, out \
	VPERM2I128 $0x21, Y1, Y0, Y0  \
	VPADDD     Y0, out, out       \
	VPSRAD     $15, out, out

// func applyAVX2(to, from *uint8, groups int, t *Table, near, far *pair)
TEXT ·applyAVX2(SB), NOSPLIT, $0-48
	MOVQ to+0(FP), DI
	MOVQ from+8(FP), SI
	MOVQ groups+16(FP), CX
	MOVQ t+24(FP), R8
	MOVQ near+32(FP), R9
	MOVQ far+40(FP), R10

	VPCMPEQD Y13, Y13, Y13
	VPSRLW   $15, Y13, Y12
	VPSLLW   $8, Y12, Y12  // 256: multiplying by it rounds seven bits away
	VPSLLD   $24, Y13, Y13 // the alpha bytes

group:
	TWO(0, Y2)
	TWO(4, Y3)
	TWO(8, Y4)
	TWO(12, Y5)
	VPACKSSDW Y3, Y2, Y2
	VPACKSSDW Y5, Y4, Y4
	VPMULHRSW Y12, Y2, Y2
	VPMULHRSW Y12, Y4, Y4
	VPACKUSWB Y4, Y2, Y2
	VPAND     (SI), Y13, Y3
	VPOR      Y3, Y2, Y2
	VMOVDQU   Y2, (DI)
	ADDQ      $32, SI
	ADDQ      $32, DI
	DECQ      CX
	JNZ       group

	VZEROUPPER
	RET
