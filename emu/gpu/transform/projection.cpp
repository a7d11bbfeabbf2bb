// The bottom of the transform unit: projection, the divide by w, and the viewport.
//
// The console does not round to nearest here, which decides whether geometry that lies on the near
// plane is drawn, and where an edge falls. This model fits every figure that hwtests has from a
// console (clipping.cpp, rasterization.cpp, depth.cpp):
//   - a product enters the adder whole;
//   - the adder cuts its smaller operand toward zero, two bits below the last of the larger;
//   - every result is cut toward zero to 24 bits;
//   - a reciprocal falls just short, so that of 1 is 1 - 2^-24.
// Doubles hold all of that exactly.
// Test: "Clipping 16 to 21: the z planes, to the last bit", "A perspective depth rounds as on a
// console".
#include "base/simd/rows.hpp"
#include "gpu/transform/geometry_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

constexpr ScalableTag<double> doubles;
constexpr ScalableTag<u64> double_bits;
using Doubles = Vec<ScalableTag<double>>;

HWY_INLINE Doubles with_bits(u64 bits) { return BitCast(doubles, Set(double_bits, bits)); }
HWY_INLINE Doubles constant(float value) { return Set(doubles, value); }

/// Cuts toward zero, to the precision of a float.
HWY_INLINE Doubles truncated(Doubles value) {
  constexpr int extra_mantissa_bits = 52 - 23;
  return And(value, with_bits(~u64{0} << extra_mantissa_bits));
}

HWY_INLINE Doubles truncated_sum(Doubles a, Doubles b) {
  const auto a_is_larger = Abs(a) > Abs(b);
  const Doubles larger = IfThenElse(a_is_larger, a, b);
  const Doubles smaller = IfThenElse(a_is_larger, b, a);
  // The smaller operand is cut to a grid of 2^-25 times the larger one's top bit. The floor under
  // that bit only keeps the grid from being zero.
  constexpr u64 exponent_field = u64{0x7FF} << 52;
  const Doubles top_bit = Max(And(larger, with_bits(exponent_field)), Set(doubles, 0x1p-500));
  const Doubles grid = top_bit * Set(doubles, 0x1p-25);
  // The grid is a power of two, so its reciprocal is a matter of negating the exponent.
  constexpr u64 twice_the_bias = u64{2} * 1023 << 52;
  const Doubles per_grid =
      BitCast(doubles, Set(double_bits, twice_the_bias) - BitCast(double_bits, grid));
  return truncated(larger + Trunc(smaller * per_grid) * grid);
}

HWY_INLINE Doubles short_reciprocal(Doubles value) {
  return truncated(Set(doubles, 1 - 0x1p-52) / value);
}

/// Applies `operation` to four columns of floats, half of their lanes at a time.
template <class Operation>
HWY_INLINE Four<Floats> in_doubles(const Four<Floats>& in, const Operation& operation) {
  constexpr Half<ScalableTag<float>> half;
  const auto lower = [&](u32 i)
                         VAQUITA_INLINE { return PromoteTo(doubles, LowerHalf(half, in[i])); };
  const auto upper = [&](u32 i)
                         VAQUITA_INLINE { return PromoteTo(doubles, UpperHalf(half, in[i])); };
  const Four<Doubles> low = operation(lower(0), lower(1), lower(2), lower(3));
  const Four<Doubles> high = operation(upper(0), upper(1), upper(2), upper(3));
  const auto join = [&](u32 i) VAQUITA_INLINE {
    return Combine(floats, DemoteTo(half, high[i]), DemoteTo(half, low[i]));
  };
  return {join(0), join(1), join(2), join(3)};
}

template <class T>
HWY_INLINE auto rows_from(T& first) {
  return [start = &first](u32 lane) { return start + lane; };
}

HWY_INLINE Ints outcodes(const Four<Floats>& clip) {
  const auto [x, y, z, w] = clip;
  const auto flag = [](auto condition, s32 bits) VAQUITA_INLINE {
    return IfThenElseZero(RebindMask(ints, condition), splat(bits));
  };
  const auto sides = [&](Floats value, Floats limit, s32 above, s32 below) VAQUITA_INLINE {
    return flag(value > limit, above) | flag(value < Neg(limit), below);
  };
  const Floats zero = Zero(floats);
  return Or3(sides(x, w, outside::view_right, outside::view_left),
             sides(y, w, outside::view_top, outside::view_bottom),
             sides(x, w + w, outside::guard_right, outside::guard_left)) |
         Or3(sides(y, w + w, outside::guard_top, outside::guard_bottom),
             flag(z > zero, outside::far), flag(z < Neg(w), outside::near)) |
         flag(w <= zero, outside::behind_eye) |
         flag(Not(IsFinite(Abs(x) + Abs(y) + Abs(z) + Abs(w))), outside::not_finite);
}

/// From pixels to subpixels, rounding down.
HWY_INLINE Ints snap(Floats position) {
  constexpr float limit = subpixel_limit / static_cast<float>(subpixels);
  const Floats limited = clamp(position, -limit, limit);
  // Multiplying only the fraction keeps the product exact.
  const Floats whole = Floor(limited);
  return truncate(whole) * splat(subpixels) + truncate((limited - whole) * splat(float{subpixels}));
}

}  // namespace

void project_vertices(GeometryScratch& scratch, const SetupState& setup) {
  const auto p = [&](u32 term) VAQUITA_INLINE { return constant(setup.projection[term]); };
  // Most frustums are symmetric, and adding a zero leaves nothing to cut.
  const bool sheared = setup.projection[1] != 0 || setup.projection[3] != 0;
  const auto shear_sum = [sheared](Doubles a, Doubles b) VAQUITA_INLINE {
    return sheared ? truncated_sum(a, b) : truncated(a + b);
  };
  for (u32 first = 0; first < scratch.clip.size(); first += lanes) {
    const auto rows = rows_from(scratch.clip[first]);
    scatter(in_doubles(gather(floats, rows),
                       [&](Doubles x, Doubles y, Doubles z, Doubles) VAQUITA_INLINE {
                         const Doubles shear = setup.orthographic ? constant(1) : z;
                         return Four<Doubles>{shear_sum(p(0) * x, p(1) * shear),
                                              shear_sum(p(2) * y, p(3) * shear),
                                              truncated_sum(p(4) * z, p(5)),
                                              setup.orthographic ? constant(1) : Neg(z)};
                       }),
            rows);
  }
}

void map_to_viewport(GeometryScratch& scratch, const SetupState& setup, u32 first) {
  for (; first < scratch.clip.size(); first += lanes) {
    scatter(in_doubles(gather(floats, rows_from(scratch.clip[first])),
                       [&](Doubles x, Doubles y, Doubles z, Doubles w) VAQUITA_INLINE {
                         const Doubles reciprocal = short_reciprocal(w);
                         const auto map = [&](Doubles value, u32 axis) VAQUITA_INLINE {
                           return truncated_sum(
                               truncated(value * reciprocal) * constant(setup.viewport_scale[axis]),
                               constant(setup.viewport_offset[axis]));
                         };
                         return Four<Doubles>{map(x, 0), map(y, 1), map(z, 2), reciprocal};
                       }),
            rows_from(scratch.screen[first]));
  }
}

bool find_corners(GeometryScratch& scratch, u32 first) {
  Ints any = Zero(ints);
  for (; first < scratch.clip.size(); first += lanes) {
    const Four<Floats> screen = gather(floats, rows_from(scratch.screen[first]));
    const Ints codes = outcodes(gather(floats, rows_from(scratch.clip[first])));
    scatter(Four<Ints>{snap(screen[0]), snap(screen[1]), codes, codes},
            rows_from(scratch.corners[first]));
    any = any | IfThenElseZero(FirstN(ints, scratch.clip.size() - first), codes);
  }
  return !AllTrue(ints, any == Zero(ints));
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
