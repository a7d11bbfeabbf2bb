/* Vectors, quaternions and matrices. Matrices are stored by rows, and act on column vectors. */
#pragma once

#include <gctypes.h>
#include <vaquita_homebrew.h>

#ifndef MAX
#define MAX(a, b) ((a) < (b) ? (b) : (a))
#endif
#ifndef MIN
#define MIN(a, b) ((b) < (a) ? (b) : (a))
#endif
#ifndef M_PI
#define M_PI 3.14159265358979323846
#endif

#define M_DTOR (M_PI / 180)
#define DegToRad(degrees) ((degrees) * (f32)M_DTOR)
#define RadToDeg(radians) ((radians) * (f32)(180 / M_PI))
#define FTOFIX32(number) ((s32)(65536.0F * (number)))
#define FIX32TOF(fixed) ((f32)(fixed) / 65536)
#define FTOFRAC8(number) (0xFF & (s32)MIN(128.0F * (number), 127.0F))

typedef struct {
  f32 x, y, z;
} guVector;

typedef struct {
  f32 x, y, z, w;
} guQuaternion;

typedef f32 Mtx[3][4];
typedef f32 Mtx33[3][3];
typedef f32 Mtx44[4][4];
typedef f32 ROMtx[4][3];
typedef f32 (*MtxP)[4];
typedef f32 (*Mtx33P)[3];
typedef f32 (*Mtx44P)[4];
typedef f32 (*ROMtxP)[3];

VAQUITA_C_BEGIN

void guVecAdd(const guVector* a, const guVector* b, guVector* sum);
void guVecSub(const guVector* a, const guVector* b, guVector* difference);
void guVecScale(const guVector* vector, guVector* result, f32 scale);
f32 guVecDotProduct(const guVector* a, const guVector* b);
void guVecCross(const guVector* a, const guVector* b, guVector* product);
void guVecNormalize(guVector* vector);
void guVecHalfAngle(const guVector* a, const guVector* b, guVector* half);
void guVecMultiplySR(const Mtx matrix, const guVector* vector, guVector* result);
void guVecMultiply(const Mtx matrix, const guVector* point, guVector* result);
void guQuatAdd(const guQuaternion* a, const guQuaternion* b, guQuaternion* sum);
void guQuatSub(const guQuaternion* a, const guQuaternion* b, guQuaternion* difference);
void guQuatMultiply(const guQuaternion* a, const guQuaternion* b, guQuaternion* product);
void guQuatNormalize(const guQuaternion* q, guQuaternion* unit);
void guQuatInverse(const guQuaternion* q, guQuaternion* inverse);

void guMtxIdentity(Mtx matrix);
void guMtx44Identity(Mtx44 matrix);
void guMtxCopy(const Mtx matrix, Mtx copy);
void guMtx44Copy(const Mtx44 matrix, Mtx44 copy);
void guMtxConcat(const Mtx a, const Mtx b, Mtx product);
void guMtx44Concat(const Mtx44 a, const Mtx44 b, Mtx44 product);
u32 guMtxInverse(const Mtx matrix, Mtx inverse);
u32 guMtx44Inverse(const Mtx44 matrix, Mtx44 inverse);
void guMtxTranspose(const Mtx matrix, Mtx transpose);
u32 guMtxInvXpose(const Mtx matrix, Mtx result);
void guMtxScale(Mtx matrix, f32 x, f32 y, f32 z);
void guMtxScaleApply(const Mtx matrix, Mtx result, f32 x, f32 y, f32 z);
void guMtxApplyScale(const Mtx matrix, Mtx result, f32 x, f32 y, f32 z);
void guMtxTrans(Mtx matrix, f32 x, f32 y, f32 z);
void guMtxTransApply(const Mtx matrix, Mtx result, f32 x, f32 y, f32 z);
void guMtxApplyTrans(const Mtx matrix, Mtx result, f32 x, f32 y, f32 z);
void guMtxRotTrig(Mtx matrix, char axis, f32 sine, f32 cosine);
void guMtxRotRad(Mtx matrix, char axis, f32 radians);
void guMtxRotAxisRad(Mtx matrix, const guVector* axis, f32 radians);
void guMtxReflect(Mtx matrix, const guVector* point, const guVector* normal);
void guLookAt(Mtx view, const guVector* eye, const guVector* up, const guVector* target);

void guFrustum(Mtx44 matrix, f32 top, f32 bottom, f32 left, f32 right, f32 near_z, f32 far_z);
void guPerspective(Mtx44 matrix, f32 degrees_y, f32 aspect, f32 near_z, f32 far_z);
void guOrtho(Mtx44 matrix, f32 top, f32 bottom, f32 left, f32 right, f32 near_z, f32 far_z);
void guLightFrustum(Mtx matrix, f32 top, f32 bottom, f32 left, f32 right, f32 near_z, f32 scale_s,
                    f32 scale_t, f32 shift_s, f32 shift_t);
void guLightPerspective(Mtx matrix, f32 degrees_y, f32 aspect, f32 scale_s, f32 scale_t,
                        f32 shift_s, f32 shift_t);
void guLightOrtho(Mtx matrix, f32 top, f32 bottom, f32 left, f32 right, f32 scale_s, f32 scale_t,
                  f32 shift_s, f32 shift_t);

/* libogc has most functions twice, in C and in paired-single instructions, and the plain name means
   the second. These exist only in C, or give another result there. */
void c_guQuatNormalize(const guQuaternion* q, guQuaternion* unit);
void c_guQuatInverse(const guQuaternion* q, guQuaternion* inverse);
void c_guQuatMtx(guQuaternion* rotation, const Mtx m);
void c_guMtxQuat(Mtx matrix, const guQuaternion* rotation);
void c_guMtxRotAxisRad(Mtx matrix, guVector* axis, f32 radians);
void c_guMtxReflect(Mtx matrix, const guVector* point, const guVector* normal);

VAQUITA_C_END

#define guMtxRowCol(matrix, row, column) ((matrix)[row][column])
#define guMtxRotDeg(matrix, axis, degrees) guMtxRotRad(matrix, axis, DegToRad(degrees))
#define guMtxRotAxisDeg(matrix, axis, degrees) guMtxRotAxisRad(matrix, axis, DegToRad(degrees))

/* The two versions of the rest differ only in rounding. */
#define c_guVecAdd guVecAdd
#define c_guVecSub guVecSub
#define c_guVecScale guVecScale
#define c_guVecDotProduct guVecDotProduct
#define c_guVecCross guVecCross
#define c_guVecNormalize guVecNormalize
#define c_guVecMultiplySR guVecMultiplySR
#define c_guVecMultiply guVecMultiply
#define c_guQuatAdd guQuatAdd
#define c_guQuatSub guQuatSub
#define c_guQuatMultiply guQuatMultiply
#define c_guMtxIdentity guMtxIdentity
#define c_guMtxCopy guMtxCopy
#define c_guMtxConcat guMtxConcat
#define c_guMtx44Concat guMtx44Concat
#define c_guMtxInverse guMtxInverse
#define c_guMtxTranspose guMtxTranspose
#define c_guMtxInvXpose guMtxInvXpose
#define c_guMtxScale guMtxScale
#define c_guMtxScaleApply guMtxScaleApply
#define c_guMtxApplyScale guMtxApplyScale
#define c_guMtxTrans guMtxTrans
#define c_guMtxTransApply guMtxTransApply
#define c_guMtxApplyTrans guMtxApplyTrans
#define c_guMtxRotTrig guMtxRotTrig
#define c_guMtxRotRad guMtxRotRad
#define ps_guVecAdd guVecAdd
#define ps_guVecSub guVecSub
#define ps_guVecScale guVecScale
#define ps_guVecDotProduct guVecDotProduct
#define ps_guVecCross guVecCross
#define ps_guVecNormalize guVecNormalize
#define ps_guVecMultiplySR guVecMultiplySR
#define ps_guVecMultiply guVecMultiply
#define ps_guQuatAdd guQuatAdd
#define ps_guQuatSub guQuatSub
#define ps_guQuatMultiply guQuatMultiply
#define ps_guQuatNormalize guQuatNormalize
#define ps_guQuatInverse guQuatInverse
#define ps_guMtxIdentity guMtxIdentity
#define ps_guMtxCopy guMtxCopy
#define ps_guMtxConcat guMtxConcat
#define ps_guMtx44Concat guMtx44Concat
#define ps_guMtxInverse guMtxInverse
#define ps_guMtxTranspose guMtxTranspose
#define ps_guMtxInvXpose guMtxInvXpose
#define ps_guMtxScale guMtxScale
#define ps_guMtxScaleApply guMtxScaleApply
#define ps_guMtxApplyScale guMtxApplyScale
#define ps_guMtxTrans guMtxTrans
#define ps_guMtxTransApply guMtxTransApply
#define ps_guMtxApplyTrans guMtxApplyTrans
#define ps_guMtxRotTrig guMtxRotTrig
#define ps_guMtxRotRad guMtxRotRad
#define ps_guMtxRotAxisRad guMtxRotAxisRad
#define ps_guMtxReflect guMtxReflect

#ifndef VAQUITA_NO_CALL_SITES
#define guQuatNormalize(...) (VAQUITA_HERE, guQuatNormalize(__VA_ARGS__))
#define guQuatInverse(...) (VAQUITA_HERE, guQuatInverse(__VA_ARGS__))
#define c_guQuatMtx(...) (VAQUITA_HERE, c_guQuatMtx(__VA_ARGS__))
#define guMtx44Inverse(...) (VAQUITA_HERE, guMtx44Inverse(__VA_ARGS__))
#define guMtxReflect(...) (VAQUITA_HERE, guMtxReflect(__VA_ARGS__))
#endif
