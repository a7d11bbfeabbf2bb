// Vectors and affine transforms. Space is right-handed, and angles are in degrees.
#pragma once

#include <array>
#include <cmath>
#include <vaquita/base/types.hpp>

namespace vaquita {

/// Unlike the C library's, these give the same bits on every machine, and so the same frames.
float sine(float degrees);
float cosine(float degrees);

struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 v, float s) { return {v.x * s, v.y * s}; }
};

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  friend constexpr bool operator==(Vec3, Vec3) = default;
  friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
  friend constexpr Vec3 operator*(Vec3 v, float s) { return {v.x * s, v.y * s, v.z * s}; }
};

constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline float length(Vec3 v) { return std::sqrt(dot(v, v)); }
/// Zero stays zero.
inline Vec3 normalize(Vec3 v) {
  const float size = length(v);
  return size > 0 ? Vec3{v.x / size, v.y / size, v.z / size} : v;
}

/// From `a` at 0 to `b` at 1.
template <class Value>
constexpr Value mix(Value a, Value b, float t) {
  return a * (1 - t) + b * t;
}

/// An affine transform, in the three rows of four that the GPU holds. Starts as the identity.
struct Matrix {
  std::array<std::array<float, 4>, 3> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

  /// Takes the three axes to these, and the origin to that.
  static Matrix from_axes(Vec3 x, Vec3 y, Vec3 z, Vec3 origin = {});

  Vec3 column(u32 index) const { return {rows[0][index], rows[1][index], rows[2][index]}; }
  Vec3 direction(Vec3 v) const { return column(0) * v.x + column(1) * v.y + column(2) * v.z; }
  Vec3 point(Vec3 p) const { return direction(p) + column(3); }
  /// Negative if the transform mirrors.
  float determinant() const { return dot(column(0), cross(column(1), column(2))); }
  /// Throws Error if the matrix has no inverse.
  Matrix inverse() const;
  /// The inverse transpose at unit scale, which keeps normals perpendicular to their surface.
  Matrix for_normals() const;

  friend bool operator==(const Matrix&, const Matrix&) = default;
};

/// The transform that applies `b` first, and then `a`.
Matrix operator*(const Matrix& a, const Matrix& b);

Matrix translate(Vec3 offset);
Matrix scale(Vec3 factors);
inline Matrix scale(float factor) { return scale({factor, factor, factor}); }
/// Anticlockwise, seen from the tip of the axis.
Matrix rotate(Vec3 axis, float degrees);
inline Matrix rotate_x(float degrees) { return rotate({1, 0, 0}, degrees); }
inline Matrix rotate_y(float degrees) { return rotate({0, 1, 0}, degrees); }
inline Matrix rotate_z(float degrees) { return rotate({0, 0, 1}, degrees); }

}  // namespace vaquita
