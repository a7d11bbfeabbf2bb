// Three-component vectors, one to a lane.
#pragma once

#include "base/simd/rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

struct Vector3 {
  Floats x;
  Floats y;
  Floats z;
};

HWY_INLINE Vector3 splat3(const std::array<float, 3>& v) {
  return {splat(v[0]), splat(v[1]), splat(v[2])};
}
HWY_INLINE Vector3 difference(const Vector3& a, const Vector3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Vector3 scaled(const Vector3& v, Floats by) { return {v.x * by, v.y * by, v.z * by}; }
HWY_INLINE Floats dot(const Vector3& a, const Vector3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE Vector3 normalized(const Vector3& v) { return scaled(v, splat(1.0F) / Sqrt(dot(v, v))); }
HWY_INLINE std::array<float, 3> first_lane(const Vector3& v) {
  return {GetLane(v.x), GetLane(v.y), GetLane(v.z)};
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
