// Vectors and quaternions. Every result may be one of the operands.
#include <ogc/gu.h>

#include <cmath>

#include "ogc/gx/libogc_bugs.hpp"

namespace vaquita::ogc {
namespace {

constexpr Bug zero_quaternion_to_nan{
    "libogc's guQuatNormalize turns a quaternion of zeros into NaN", "call c_guQuatNormalize"};
constexpr Bug inverse_scaled_by_x{
    "libogc's guQuatInverse multiplies the inverse by the quaternion's x", "call c_guQuatInverse"};
constexpr Bug half_turn_lost{
    "libogc's c_guQuatMtx divides by zero, or nearly, for a rotation by half a turn",
    "keep such rotations as quaternions, or convert them yourself"};

guQuaternion scaled(const guQuaternion& q, f32 scale) {
  return {q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

f32 squared_length(const guQuaternion& q) { return q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w; }

}  // namespace

extern "C" {

void guVecAdd(const guVector* a, const guVector* b, guVector* sum) {
  *sum = {a->x + b->x, a->y + b->y, a->z + b->z};
}

void guVecSub(const guVector* a, const guVector* b, guVector* difference) {
  *difference = {a->x - b->x, a->y - b->y, a->z - b->z};
}

void guVecScale(const guVector* vector, guVector* result, f32 scale) {
  *result = {vector->x * scale, vector->y * scale, vector->z * scale};
}

f32 guVecDotProduct(const guVector* a, const guVector* b) {
  return a->x * b->x + a->y * b->y + a->z * b->z;
}

void guVecCross(const guVector* a, const guVector* b, guVector* product) {
  *product = {a->y * b->z - a->z * b->y, a->z * b->x - a->x * b->z, a->x * b->y - a->y * b->x};
}

void guVecNormalize(guVector* vector) {
  guVecScale(vector, vector, 1 / std::sqrt(guVecDotProduct(vector, vector)));
}

void guVecHalfAngle(const guVector* a, const guVector* b, guVector* half) {
  guVector first = *a;
  guVector second = *b;
  guVecNormalize(&first);
  guVecNormalize(&second);
  guVecAdd(&first, &second, half);
  guVecScale(half, half, -1);
  if (guVecDotProduct(half, half) > 0) guVecNormalize(half);
}

void guVecMultiplySR(const Mtx matrix, const guVector* vector, guVector* result) {
  const auto row = [&](const f32* m) {
    return m[0] * vector->x + m[1] * vector->y + m[2] * vector->z;
  };
  *result = {row(matrix[0]), row(matrix[1]), row(matrix[2])};
}

void guVecMultiply(const Mtx matrix, const guVector* point, guVector* result) {
  const guVector translation{matrix[0][3], matrix[1][3], matrix[2][3]};
  guVecMultiplySR(matrix, point, result);
  guVecAdd(result, &translation, result);
}

void guQuatAdd(const guQuaternion* a, const guQuaternion* b, guQuaternion* sum) {
  *sum = {a->x + b->x, a->y + b->y, a->z + b->z, a->w + b->w};
}

void guQuatSub(const guQuaternion* a, const guQuaternion* b, guQuaternion* difference) {
  const guQuaternion negated = scaled(*b, -1);
  guQuatAdd(a, &negated, difference);
}

void guQuatMultiply(const guQuaternion* a, const guQuaternion* b, guQuaternion* product) {
  const guVector u{a->x, a->y, a->z};
  const guVector v{b->x, b->y, b->z};
  guVector cross;
  guVecCross(&u, &v, &cross);
  *product = {a->w * v.x + b->w * u.x + cross.x, a->w * v.y + b->w * u.y + cross.y,
              a->w * v.z + b->w * u.z + cross.z, a->w * b->w - guVecDotProduct(&u, &v)};
}

void c_guQuatNormalize(const guQuaternion* q, guQuaternion* unit) {
  const f32 square = squared_length(*q);
  *unit = square == 0 ? guQuaternion{} : scaled(*q, 1 / std::sqrt(square));
}

void guQuatNormalize(const guQuaternion* q, guQuaternion* unit) {
  if (squared_length(*q) != 0) return c_guQuatNormalize(q, unit);
  report_bug(zero_quaternion_to_nan);
  *unit = {NAN, NAN, NAN, NAN};
}

void c_guQuatInverse(const guQuaternion* q, guQuaternion* inverse) {
  const f32 square = squared_length(*q);
  *inverse = scaled({-q->x, -q->y, -q->z, q->w}, square == 0 ? 1 : 1 / square);
}

/// libogc refines its estimate of a reciprocal with x + 1 where Newton's method has 2. The
/// estimate's own error, of up to 1 in 4,096, is left out here.
void guQuatInverse(const guQuaternion* q, guQuaternion* inverse) {
  const f32 factor = squared_length(*q) == 0 ? 1 : q->x;
  if (factor != 1) report_bug(inverse_scaled_by_x);
  c_guQuatInverse(q, inverse);
  *inverse = scaled(*inverse, factor);
}

/// Sums of the matrix's entries give the quaternion times 4w. Where w is 0, libogc means to go by
/// another component, but takes the root of the same sum.
void c_guQuatMtx(guQuaternion* rotation, const Mtx m) {
  // Below this, the rounding of the matrix's entries swamps the sum.
  constexpr f32 least_sound_sum = 1e-5F;
  const f32 four_w_squared = m[0][0] + m[1][1] + m[2][2] + 1;
  if (four_w_squared < least_sound_sum) report_bug(half_turn_lost);
  const f32 four_w = four_w_squared > 0 ? 2 * std::sqrt(four_w_squared) : NAN;
  const guQuaternion rough{(m[2][1] - m[1][2]) / four_w, (m[0][2] - m[2][0]) / four_w,
                           (m[1][0] - m[0][1]) / four_w, four_w / 4};
  c_guQuatNormalize(&rough, rotation);
}

}  // extern "C"
}  // namespace vaquita::ogc
