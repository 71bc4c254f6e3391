#include "go_asm.h"
#include "textflag.h"

#define RED   0
#define GREEN axis__size
#define BLUE  (2*axis__size)

// PIXEL mixes two squares along blue, weights the four corners, and leaves two partial sums for each
// channel in out: red and green in the low lane, blue and the spare in the high.
#define PIXEL(at, out) \
	MOVBLZX      (at+0)(SI), AX                   \
	MOVBLZX      (at+1)(SI), BX                   \
	MOVBLZX      (at+2)(SI), DX                   \
	MOVL         (RED+axis_offset)(R8)(AX*4), R10   \
	ADDL         (GREEN+axis_offset)(R8)(BX*4), R10 \
	ADDL         (BLUE+axis_offset)(R8)(DX*4), R10  \
	VPBROADCASTQ (RED+axis_weight)(R8)(AX*8), Y8    \
	VPBROADCASTQ (GREEN+axis_weight)(R8)(BX*8), Y9  \
	VPBROADCASTQ (BLUE+axis_weight)(R8)(DX*8), Y10  \
	VMOVDQU      (R9)(R10*1), Y11                 \
	VMOVDQU      32(R9)(R10*1), out               \
	VPMULHRSW    Y9, Y8, Y8                       \
	VPSUBW       Y11, out, out                    \
	VPMULHRSW    Y10, out, out                    \
	VPADDW       Y11, out, out                    \
	VPMADDWD     Y8, out, out

// FOUR finishes the sums of four pixels, and leaves their levels as words in out.
#define FOUR(at, out) \
	PIXEL(at, Y0)         \
	PIXEL(at+4, Y1)       \
	PIXEL(at+8, Y2)       \
	PIXEL(at+12, Y3)      \
	VPHADDD   Y1, Y0, Y0  \
	VPHADDD   Y3, Y2, Y2  \
	VPSRAD    $15, Y0, Y0 \
	VPSRAD    $15, Y2, Y2 \
	VPACKSSDW Y2, Y0, out \
	VPMULHRSW Y12, out, out

// interleave turns four red-green pairs and then four blue-spare pairs into four pixels.
DATA interleave<>+0(SB)/8, $0x0b0a030209080100
DATA interleave<>+8(SB)/8, $0x0f0e07060d0c0504
GLOBL interleave<>(SB), RODATA|NOPTR, $16

// func applyAVX2(to, from *uint8, groups int, axes *[3]axis, squares *square)
TEXT ·applyAVX2(SB), NOSPLIT, $0-40
	MOVQ to+0(FP), DI
	MOVQ from+8(FP), SI
	MOVQ groups+16(FP), CX
	MOVQ axes+24(FP), R8
	MOVQ squares+32(FP), R9

	VPCMPEQD       Y13, Y13, Y13
	VPSRLW         $15, Y13, Y12
	VPSLLW         $8, Y12, Y12           // 256: multiplying by it rounds seven bits away
	VPSLLD         $24, Y13, Y13          // the alpha bytes
	VBROADCASTI128 interleave<>(SB), Y14

group:
	FOUR(0, Y4)
	FOUR(16, Y5)
	VPACKUSWB Y5, Y4, Y4
	VPERMQ    $0xd8, Y4, Y4
	VPSHUFB   Y14, Y4, Y4
	VPAND     (SI), Y13, Y5
	VPOR      Y5, Y4, Y4
	VMOVDQU   Y4, (DI)
	ADDQ      $32, SI
	ADDQ      $32, DI
	DECQ      CX
	JNZ       group

	VZEROUPPER
	RET
