// Affine matrices, which act on column vectors.
#include <cctype>

#include "base/trigonometry.hpp"
#include "ogc/gu/rows.hpp"
#include "ogc/gx/libogc_bugs.hpp"

namespace vaquita::ogc {
namespace {

constexpr Bug inverse_in_place{
    "libogc's guMtx44Inverse overwrites its operand while it still reads it",
    "put the inverse into another matrix"};
constexpr Bug reflection_misses_a_one{
    "libogc's guMtxReflect adds a 1 in the wrong place, so the matrix's first row is wrong",
    "call c_guMtxReflect"};

Rows product_of(const Rows& a, const Rows& b) {
  Rows result{};
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column) {
      for (int term = 0; term < 4; ++term) result[row][column] += a[row][term] * b[term][column];
    }
  }
  return result;
}

/// The signed determinant of what is left when one row and one column are struck out.
f32 cofactor(const Rows& m, int row, int column) {
  const auto at = [&](int r, int c) {
    return m[r + (r >= row ? 1 : 0)][c + (c >= column ? 1 : 0)];
  };
  const f32 minor = at(0, 0) * (at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1)) -
                    at(0, 1) * (at(1, 0) * at(2, 2) - at(1, 2) * at(2, 0)) +
                    at(0, 2) * (at(1, 0) * at(2, 1) - at(1, 1) * at(2, 0));
  return (row + column) % 2 == 0 ? minor : -minor;
}

Rows scaling(f32 x, f32 y, f32 z) {
  return {{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}, {0, 0, 0, 1}}};
}

Rows translation(f32 x, f32 y, f32 z) {
  return {{{1, 0, 0, x}, {0, 1, 0, y}, {0, 0, 1, z}, {0, 0, 0, 1}}};
}

/// Every rotation and reflection takes a point p to along * (v . p) v + across * (v x p) + same *
/// p. This sets the 3x3 part of a matrix to do that.
void set_linear_part(Mtx matrix, const guVector& v, f32 along, f32 across, f32 same) {
  const f32 axis[3] = {v.x, v.y, v.z};
  const f32 cross[3][3] = {{0, -v.z, v.y}, {v.z, 0, -v.x}, {-v.y, v.x, 0}};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      matrix[row][column] = along * axis[row] * axis[column] + across * cross[row][column] +
                            (row == column ? same : 0);
    }
  }
}

}  // namespace

extern "C" {

void guMtxIdentity(Mtx matrix) { store_rows(identity_rows, matrix, 3); }
void guMtx44Identity(Mtx44 matrix) { store_rows(identity_rows, matrix, 4); }

void guMtxCopy(const Mtx matrix, Mtx copy) { store_rows(load_rows(matrix, 3), copy, 3); }
void guMtx44Copy(const Mtx44 matrix, Mtx44 copy) { store_rows(load_rows(matrix, 4), copy, 4); }

void guMtxConcat(const Mtx a, const Mtx b, Mtx product) {
  store_rows(product_of(load_rows(a, 3), load_rows(b, 3)), product, 3);
}

void guMtx44Concat(const Mtx44 a, const Mtx44 b, Mtx44 product) {
  store_rows(product_of(load_rows(a, 4), load_rows(b, 4)), product, 4);
}

/// If the matrix has no inverse, this returns 0 and writes nothing.
u32 guMtxInverse(const Mtx matrix, Mtx inverse) {
  const Rows rows = load_rows(matrix, 3);
  const f32 determinant = cofactor(rows, 3, 3);
  if (determinant == 0) return 0;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 4; ++column)
      inverse[row][column] = cofactor(rows, column, row) / determinant;
  }
  return 1;
}

/// This one writes the cofactors as it goes, and leaves them there if there is no inverse.
u32 guMtx44Inverse(const Mtx44 matrix, Mtx44 inverse) {
  if (matrix == inverse) report_bug(inverse_in_place);
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column)
      inverse[row][column] = cofactor(load_rows(matrix, 4), column, row);
  }
  f32 determinant = 0;
  for (int term = 0; term < 4; ++term) determinant += matrix[0][term] * inverse[term][0];
  if (determinant == 0) return 0;
  for (int row = 0; row < 4; ++row) {
    for (f32& entry : inverse[row]) entry *= 1 / determinant;
  }
  return 1;
}

void guMtxTranspose(const Mtx matrix, Mtx transpose) {
  const Rows rows = load_rows(matrix, 3);
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 4; ++column) transpose[row][column] = rows[column][row];
  }
}

u32 guMtxInvXpose(const Mtx matrix, Mtx result) {
  if (guMtxInverse(matrix, result) == 0) return 0;
  guMtxTranspose(result, result);
  return 1;
}

void guMtxScale(Mtx matrix, f32 x, f32 y, f32 z) { store_rows(scaling(x, y, z), matrix, 3); }

void guMtxScaleApply(const Mtx matrix, Mtx result, f32 x, f32 y, f32 z) {
  store_rows(product_of(scaling(x, y, z), load_rows(matrix, 3)), result, 3);
}

void guMtxApplyScale(const Mtx matrix, Mtx result, f32 x, f32 y, f32 z) {
  store_rows(product_of(load_rows(matrix, 3), scaling(x, y, z)), result, 3);
}

void guMtxTrans(Mtx matrix, f32 x, f32 y, f32 z) { store_rows(translation(x, y, z), matrix, 3); }

void guMtxTransApply(const Mtx matrix, Mtx result, f32 x, f32 y, f32 z) {
  store_rows(product_of(translation(x, y, z), load_rows(matrix, 3)), result, 3);
}

void guMtxApplyTrans(const Mtx matrix, Mtx result, f32 x, f32 y, f32 z) {
  store_rows(product_of(load_rows(matrix, 3), translation(x, y, z)), result, 3);
}

void guMtxRotTrig(Mtx matrix, char axis, f32 sine, f32 cosine) {
  const int fixed = std::tolower(static_cast<unsigned char>(axis)) - 'x';
  if (fixed < 0 || fixed > 2) return;
  const int from = (fixed + 1) % 3;
  const int to = (fixed + 2) % 3;
  guMtxIdentity(matrix);
  matrix[from][from] = matrix[to][to] = cosine;
  matrix[to][from] = sine;
  matrix[from][to] = -sine;
}

void guMtxRotRad(Mtx matrix, char axis, f32 radians) {
  const auto [sine, cosine] = trig::sin_cos(radians);
  guMtxRotTrig(matrix, axis, sine, cosine);
}

void guMtxRotAxisRad(Mtx matrix, const guVector* axis, f32 radians) {
  guVector unit = *axis;
  guVecNormalize(&unit);
  guMtxIdentity(matrix);
  const auto [sine, cosine] = trig::sin_cos(radians);
  set_linear_part(matrix, unit, 1 - cosine, sine, cosine);
}

/// Unlike the version in paired singles, this normalises the caller's axis.
void c_guMtxRotAxisRad(Mtx matrix, guVector* axis, f32 radians) {
  guMtxRotAxisRad(matrix, axis, radians);
  guVecNormalize(axis);
}

/// The 1 that belongs in the first entry is added to the normal's x, after which the translation is
/// made from that.
void guMtxReflect(Mtx matrix, const guVector* point, const guVector* normal) {
  report_bug(reflection_misses_a_one);
  c_guMtxReflect(matrix, point, normal);
  matrix[0][0] = -2 * normal->x * normal->x;
  matrix[0][3] = 2 * guVecDotProduct(point, normal) * (normal->x + 1);
}

void c_guMtxReflect(Mtx matrix, const guVector* point, const guVector* normal) {
  const f32 reach = 2 * guVecDotProduct(point, normal);
  guMtxTrans(matrix, reach * normal->x, reach * normal->y, reach * normal->z);
  set_linear_part(matrix, *normal, -2, 0, 1);
}

/// As in libogc, this turns the other way from what c_guQuatMtx reads, and keeps the translation.
void c_guMtxQuat(Mtx matrix, const guQuaternion* rotation) {
  const guVector axis{rotation->x, rotation->y, rotation->z};
  set_linear_part(matrix, axis, 2, -2 * rotation->w, 1 - 2 * guVecDotProduct(&axis, &axis));
}

void guLookAt(Mtx view, const guVector* eye, const guVector* up, const guVector* target) {
  std::array<guVector, 3> axes{};
  auto& [right, above, behind] = axes;
  guVecSub(eye, target, &behind);
  guVecNormalize(&behind);
  guVecCross(up, &behind, &right);
  guVecNormalize(&right);
  guVecCross(&behind, &right, &above);
  for (int row = 0; row < 3; ++row) {
    const guVector& axis = axes[row];
    std::ranges::copy(std::array{axis.x, axis.y, axis.z, -guVecDotProduct(eye, &axis)}, view[row]);
  }
}

}  // extern "C"
}  // namespace vaquita::ogc
