/* The combiners of the texture environment (TEV). */
#pragma once

#include <ogc/gx/common.h>

/* Stages. */
#define GX_TEVSTAGE0 0
#define GX_TEVSTAGE1 1
#define GX_TEVSTAGE2 2
#define GX_TEVSTAGE3 3
#define GX_TEVSTAGE4 4
#define GX_TEVSTAGE5 5
#define GX_TEVSTAGE6 6
#define GX_TEVSTAGE7 7
#define GX_TEVSTAGE8 8
#define GX_TEVSTAGE9 9
#define GX_TEVSTAGE10 10
#define GX_TEVSTAGE11 11
#define GX_TEVSTAGE12 12
#define GX_TEVSTAGE13 13
#define GX_TEVSTAGE14 14
#define GX_TEVSTAGE15 15
#define GX_MAX_TEVSTAGE 16

/* The ready-made set-ups of GX_SetTevOp. */
#define GX_MODULATE 0
#define GX_DECAL 1
#define GX_BLEND 2
#define GX_REPLACE 3
#define GX_PASSCLR 4

/* Colour inputs, then alpha inputs. */
#define GX_CC_CPREV 0
#define GX_CC_APREV 1
#define GX_CC_C0 2
#define GX_CC_A0 3
#define GX_CC_C1 4
#define GX_CC_A1 5
#define GX_CC_C2 6
#define GX_CC_A2 7
#define GX_CC_TEXC 8
#define GX_CC_TEXA 9
#define GX_CC_RASC 10
#define GX_CC_RASA 11
#define GX_CC_ONE 12
#define GX_CC_HALF 13
#define GX_CC_KONST 14
#define GX_CC_ZERO 15
#define GX_CA_APREV 0
#define GX_CA_A0 1
#define GX_CA_A1 2
#define GX_CA_A2 3
#define GX_CA_TEXA 4
#define GX_CA_RASA 5
#define GX_CA_KONST 6
#define GX_CA_ZERO 7

/* Operations. */
#define GX_TEV_ADD 0
#define GX_TEV_SUB 1
#define GX_TEV_COMP_R8_GT 8
#define GX_TEV_COMP_R8_EQ 9
#define GX_TEV_COMP_GR16_GT 10
#define GX_TEV_COMP_GR16_EQ 11
#define GX_TEV_COMP_BGR24_GT 12
#define GX_TEV_COMP_BGR24_EQ 13
#define GX_TEV_COMP_RGB8_GT 14
#define GX_TEV_COMP_RGB8_EQ 15
#define GX_TEV_COMP_A8_GT GX_TEV_COMP_RGB8_GT
#define GX_TEV_COMP_A8_EQ GX_TEV_COMP_RGB8_EQ

/* Bias, scale and clamping. */
#define GX_TB_ZERO 0
#define GX_TB_ADDHALF 1
#define GX_TB_SUBHALF 2
#define GX_MAX_TEVBIAS 3
#define GX_TC_LINEAR 0
#define GX_TC_GE 1
#define GX_TC_EQ 2
#define GX_TC_LE 3
#define GX_MAX_TEVCLAMPMODE 4
#define GX_CS_SCALE_1 0
#define GX_CS_SCALE_2 1
#define GX_CS_SCALE_4 2
#define GX_CS_DIVIDE_2 3
#define GX_MAX_TEVSCALE 4

/* Registers and constants. */
#define GX_TEVPREV 0
#define GX_TEVREG0 1
#define GX_TEVREG1 2
#define GX_TEVREG2 3
#define GX_MAX_TEVREG 4
#define GX_KCOLOR0 0
#define GX_KCOLOR1 1
#define GX_KCOLOR2 2
#define GX_KCOLOR3 3
#define GX_KCOLOR_MAX 4

/* The constant of a stage: a fraction, a colour, or one of its components. */
#define GX_TEV_KCSEL_1 0x00
#define GX_TEV_KCSEL_7_8 0x01
#define GX_TEV_KCSEL_3_4 0x02
#define GX_TEV_KCSEL_5_8 0x03
#define GX_TEV_KCSEL_1_2 0x04
#define GX_TEV_KCSEL_3_8 0x05
#define GX_TEV_KCSEL_1_4 0x06
#define GX_TEV_KCSEL_1_8 0x07
#define GX_TEV_KCSEL_K0 0x0C
#define GX_TEV_KCSEL_K1 0x0D
#define GX_TEV_KCSEL_K2 0x0E
#define GX_TEV_KCSEL_K3 0x0F
#define GX_TEV_KCSEL_K0_R 0x10
#define GX_TEV_KCSEL_K1_R 0x11
#define GX_TEV_KCSEL_K2_R 0x12
#define GX_TEV_KCSEL_K3_R 0x13
#define GX_TEV_KCSEL_K0_G 0x14
#define GX_TEV_KCSEL_K1_G 0x15
#define GX_TEV_KCSEL_K2_G 0x16
#define GX_TEV_KCSEL_K3_G 0x17
#define GX_TEV_KCSEL_K0_B 0x18
#define GX_TEV_KCSEL_K1_B 0x19
#define GX_TEV_KCSEL_K2_B 0x1A
#define GX_TEV_KCSEL_K3_B 0x1B
#define GX_TEV_KCSEL_K0_A 0x1C
#define GX_TEV_KCSEL_K1_A 0x1D
#define GX_TEV_KCSEL_K2_A 0x1E
#define GX_TEV_KCSEL_K3_A 0x1F
#define GX_TEV_KASEL_1 0x00
#define GX_TEV_KASEL_7_8 0x01
#define GX_TEV_KASEL_3_4 0x02
#define GX_TEV_KASEL_5_8 0x03
#define GX_TEV_KASEL_1_2 0x04
#define GX_TEV_KASEL_3_8 0x05
#define GX_TEV_KASEL_1_4 0x06
#define GX_TEV_KASEL_1_8 0x07
#define GX_TEV_KASEL_K0_R 0x10
#define GX_TEV_KASEL_K1_R 0x11
#define GX_TEV_KASEL_K2_R 0x12
#define GX_TEV_KASEL_K3_R 0x13
#define GX_TEV_KASEL_K0_G 0x14
#define GX_TEV_KASEL_K1_G 0x15
#define GX_TEV_KASEL_K2_G 0x16
#define GX_TEV_KASEL_K3_G 0x17
#define GX_TEV_KASEL_K0_B 0x18
#define GX_TEV_KASEL_K1_B 0x19
#define GX_TEV_KASEL_K2_B 0x1A
#define GX_TEV_KASEL_K3_B 0x1B
#define GX_TEV_KASEL_K0_A 0x1C
#define GX_TEV_KASEL_K1_A 0x1D
#define GX_TEV_KASEL_K2_A 0x1E
#define GX_TEV_KASEL_K3_A 0x1F

/* Swap tables. */
#define GX_TEV_SWAP0 0
#define GX_TEV_SWAP1 1
#define GX_TEV_SWAP2 2
#define GX_TEV_SWAP3 3
#define GX_MAX_TEVSWAP 4
#define GX_CH_RED 0
#define GX_CH_GREEN 1
#define GX_CH_BLUE 2
#define GX_CH_ALPHA 3

/* How the two alpha comparisons combine. */
#define GX_AOP_AND 0
#define GX_AOP_OR 1
#define GX_AOP_XOR 2
#define GX_AOP_XNOR 3
#define GX_MAX_ALPHAOP 4

/* Depth textures. */
#define GX_ZT_DISABLE 0
#define GX_ZT_ADD 1
#define GX_ZT_REPLACE 2
#define GX_MAX_ZTEXOP 3

typedef struct {
  s16 r, g, b, a;
} GXColorS10;

VAQUITA_C_BEGIN

void GX_SetNumTevStages(u8 count);
void GX_SetTevOrder(u8 stage, u8 coord, u32 map, u8 channel);
void GX_SetTevOp(u8 stage, u8 mode);
void GX_SetTevColorIn(u8 stage, u8 a, u8 b, u8 c, u8 d);
void GX_SetTevAlphaIn(u8 stage, u8 a, u8 b, u8 c, u8 d);
void GX_SetTevColorOp(u8 stage, u8 operation, u8 bias, u8 scale, u8 clamp, u8 destination);
void GX_SetTevAlphaOp(u8 stage, u8 operation, u8 bias, u8 scale, u8 clamp, u8 destination);
void GX_SetTevColor(u8 index, GXColor color);
void GX_SetTevColorS10(u8 index, GXColorS10 color);
void GX_SetTevKColor(u8 index, GXColor color);
void GX_SetTevKColorS10(u8 index, GXColorS10 color);
void GX_SetTevKColorSel(u8 stage, u8 constant);
void GX_SetTevKAlphaSel(u8 stage, u8 constant);
void GX_SetTevSwapMode(u8 stage, u8 raster_table, u8 texture_table);
void GX_SetTevSwapModeTable(u8 table, u8 r, u8 g, u8 b, u8 a);
void GX_SetAlphaCompare(u8 compare0, u8 reference0, u8 logic, u8 compare1, u8 reference1);
void GX_SetZTexture(u8 operation, u8 format, u32 bias);

VAQUITA_C_END

#ifndef VAQUITA_NO_CALL_SITES
#define GX_SetNumTevStages(...) (VAQUITA_HERE, GX_SetNumTevStages(__VA_ARGS__))
#define GX_SetTevOrder(...) (VAQUITA_HERE, GX_SetTevOrder(__VA_ARGS__))
#define GX_SetTevOp(...) (VAQUITA_HERE, GX_SetTevOp(__VA_ARGS__))
#define GX_SetTevColorIn(...) (VAQUITA_HERE, GX_SetTevColorIn(__VA_ARGS__))
#define GX_SetTevAlphaIn(...) (VAQUITA_HERE, GX_SetTevAlphaIn(__VA_ARGS__))
#define GX_SetTevColorOp(...) (VAQUITA_HERE, GX_SetTevColorOp(__VA_ARGS__))
#define GX_SetTevAlphaOp(...) (VAQUITA_HERE, GX_SetTevAlphaOp(__VA_ARGS__))
#define GX_SetTevColor(...) (VAQUITA_HERE, GX_SetTevColor(__VA_ARGS__))
#define GX_SetTevColorS10(...) (VAQUITA_HERE, GX_SetTevColorS10(__VA_ARGS__))
#define GX_SetTevKColor(...) (VAQUITA_HERE, GX_SetTevKColor(__VA_ARGS__))
#define GX_SetTevKColorS10(...) (VAQUITA_HERE, GX_SetTevKColorS10(__VA_ARGS__))
#define GX_SetTevKColorSel(...) (VAQUITA_HERE, GX_SetTevKColorSel(__VA_ARGS__))
#define GX_SetTevKAlphaSel(...) (VAQUITA_HERE, GX_SetTevKAlphaSel(__VA_ARGS__))
#define GX_SetTevSwapMode(...) (VAQUITA_HERE, GX_SetTevSwapMode(__VA_ARGS__))
#define GX_SetTevSwapModeTable(...) (VAQUITA_HERE, GX_SetTevSwapModeTable(__VA_ARGS__))
#define GX_SetAlphaCompare(...) (VAQUITA_HERE, GX_SetAlphaCompare(__VA_ARGS__))
#define GX_SetZTexture(...) (VAQUITA_HERE, GX_SetZTexture(__VA_ARGS__))
#endif
