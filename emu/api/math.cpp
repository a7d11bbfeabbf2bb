#include <vaquita/api/math.hpp>

#include "base/require.hpp"
#include "base/trigonometry.hpp"

namespace vaquita {
namespace api {
namespace {

/// The inverse transpose of the linear part, times the determinant.
Matrix cofactors(const Matrix& m) {
  return Matrix::from_axes(cross(m.column(1), m.column(2)), cross(m.column(2), m.column(0)),
                           cross(m.column(0), m.column(1)));
}

}  // namespace
}  // namespace api

float sine(float degrees) { return trig::sin_degrees(degrees); }
float cosine(float degrees) { return trig::sin_degrees(90.0 - degrees); }

Matrix Matrix::from_axes(Vec3 x, Vec3 y, Vec3 z, Vec3 origin) {
  return {{{{x.x, y.x, z.x, origin.x}, {x.y, y.y, z.y, origin.y}, {x.z, y.z, z.z, origin.z}}}};
}

Matrix Matrix::inverse() const {
  const float volume = determinant();
  require(volume != 0, "a matrix that flattens space has no inverse");
  const Matrix transposed = api::cofactors(*this);
  Matrix linear;
  for (u32 row = 0; row < 3; ++row) {
    const Vec3 terms = transposed.column(row) * (1 / volume);
    linear.rows[row] = {terms.x, terms.y, terms.z, 0};
  }
  return linear * translate(-column(3));
}

Matrix Matrix::for_normals() const {
  const Matrix unscaled = api::cofactors(*this);
  float squares = 0;
  for (u32 axis = 0; axis < 3; ++axis) squares += dot(unscaled.column(axis), unscaled.column(axis));
  if (!std::isnormal(squares)) return {};
  const float factor = std::copysign(std::sqrt(3 / squares), determinant());
  return from_axes(unscaled.column(0) * factor, unscaled.column(1) * factor,
                   unscaled.column(2) * factor);
}

Matrix operator*(const Matrix& a, const Matrix& b) {
  return Matrix::from_axes(a.direction(b.column(0)), a.direction(b.column(1)),
                           a.direction(b.column(2)), a.point(b.column(3)));
}

Matrix translate(Vec3 offset) { return Matrix::from_axes({1, 0, 0}, {0, 1, 0}, {0, 0, 1}, offset); }

Matrix scale(Vec3 factors) {
  return Matrix::from_axes({factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z});
}

Matrix rotate(Vec3 axis, float degrees) {
  require(axis != Vec3{}, "a rotation needs an axis");
  const Vec3 unit = normalize(axis);
  const float s = sine(degrees);
  const float c = cosine(degrees);
  const auto turn = [&](Vec3 v) {
    const Vec3 along = unit * dot(unit, v);
    return along + (v - along) * c + cross(unit, v) * s;
  };
  return Matrix::from_axes(turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1}));
}

}  // namespace vaquita
