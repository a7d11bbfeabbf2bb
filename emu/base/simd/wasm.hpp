// What Highway 1.0.3 lacks for WebAssembly, or does one lane at a time. These overloads have
// Highway's own names, and are preferred to its templates.
#pragma once

#include <hwy/highway.h>

#if HWY_TARGET == HWY_WASM
namespace hwy::HWY_NAMESPACE {

HWY_API Vec128<uint8_t> TableLookupBytesOr0(Vec128<uint8_t> bytes, Vec128<uint8_t> order) {
  return {wasm_i8x16_swizzle(bytes.raw, order.raw)};
}
HWY_API size_t StoreMaskBits(Full128<int32_t>, Mask128<int32_t> mask, uint8_t* bits) {
  *bits = static_cast<uint8_t>(wasm_i32x4_bitmask(mask.raw));
  return 1;
}

#if !HWY_HAVE_FLOAT64
using Double2 = Vec128<double>;

HWY_API Double2 Set(Full128<double>, double value) { return {wasm_f64x2_splat(value)}; }
HWY_API Double2 operator+(Double2 a, Double2 b) { return {wasm_f64x2_add(a.raw, b.raw)}; }
HWY_API Double2 operator-(Double2 a, Double2 b) { return {wasm_f64x2_sub(a.raw, b.raw)}; }
HWY_API Double2 operator*(Double2 a, Double2 b) { return {wasm_f64x2_mul(a.raw, b.raw)}; }
HWY_API Double2 operator/(Double2 a, Double2 b) { return {wasm_f64x2_div(a.raw, b.raw)}; }
HWY_API Mask128<double> operator>(Double2 a, Double2 b) { return {wasm_f64x2_gt(a.raw, b.raw)}; }
HWY_API Double2 Max(Double2 a, Double2 b) { return {wasm_f64x2_pmax(b.raw, a.raw)}; }
HWY_API Double2 Abs(Double2 value) { return {wasm_f64x2_abs(value.raw)}; }
HWY_API Double2 Trunc(Double2 value) { return {wasm_f64x2_trunc(value.raw)}; }
HWY_API Double2 PromoteTo(Full128<double>, Vec128<float, 2> value) {
  return {wasm_f64x2_promote_low_f32x4(value.raw)};
}
HWY_API Vec128<float, 2> DemoteTo(Simd<float, 2, 0>, Double2 value) {
  return {wasm_f32x4_demote_f64x2_zero(value.raw)};
}
#endif

}  // namespace hwy::HWY_NAMESPACE
#endif
