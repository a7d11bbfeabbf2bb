// Vectors and quaternions. Every result may be one of the operands.
#include <ogc/gu.h>

#include <cmath>

namespace {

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

void guQuatNormalize(const guQuaternion* q, guQuaternion* unit) {
  const f32 square = squared_length(*q);
  *unit = scaled(*q, square > 0 ? 1 / std::sqrt(square) : 0);
}

void guQuatInverse(const guQuaternion* q, guQuaternion* inverse) {
  const f32 square = squared_length(*q);
  *inverse = scaled({-q->x, -q->y, -q->z, q->w}, square > 0 ? 1 / square : 0);
}

/// Sums of the matrix's entries give the quaternion times four times any one of its components.
/// The largest component gives the most exact result.
void guQuatMtx(guQuaternion* rotation, const Mtx m) {
  const f32 trace = m[0][0] + m[1][1] + m[2][2];
  const guVector skew{m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1]};
  const guVector sums{m[2][1] + m[1][2], m[0][2] + m[2][0], m[1][0] + m[0][1]};
  if (trace > 0) {
    *rotation = {skew.x, skew.y, skew.z, 1 + trace};
  } else if (m[0][0] > m[1][1] && m[0][0] > m[2][2]) {
    *rotation = {1 + 2 * m[0][0] - trace, sums.z, sums.y, skew.x};
  } else if (m[1][1] > m[2][2]) {
    *rotation = {sums.z, 1 + 2 * m[1][1] - trace, sums.x, skew.y};
  } else {
    *rotation = {sums.y, sums.x, 1 + 2 * m[2][2] - trace, skew.z};
  }
  *rotation =
      scaled(*rotation, std::copysign(1 / std::sqrt(squared_length(*rotation)), rotation->w));
}

}  // extern "C"
