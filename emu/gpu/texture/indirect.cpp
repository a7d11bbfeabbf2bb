// Indirect texturing: one texture's texels as offsets to another's coordinates.
#include "base/simd/argb.hpp"
#include "gpu/texture/sampling.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

/// How many low bits of each byte are bump alpha, and not offset.
constexpr int spare_bits(IndirectFormat format) {
  return std::array{0, 3, 4, 5}[static_cast<u32>(format)];
}

/// An indirect texel's s, t and u are its alpha, blue and green.
HWY_INLINE std::array<Ints, 3> components_of(Words texels) {
  return {alpha_of(texels), channel_at<0>(texels), channel_at<8>(texels)};
}

HWY_INLINE Ints wrap_coordinate(IndirectWrap wrap, Ints coordinate) {
  if (wrap == IndirectWrap::off) return coordinate;
  if (wrap >= IndirectWrap::zero) return Zero(ints);
  // The codes from 1 to 5 wrap at 256, 128, 64, 32 and 16 texels.
  const s32 period = 512 * texel_unit >> static_cast<int>(wrap);
  return coordinate & splat(period - 1);
}

HWY_INLINE std::array<Ints, 2> offset_of(const IndirectOffset& indirect, Words texels, Ints u,
                                         Ints v) {
  const bp::IndirectCommand& command = indirect.command;
  const s32 bias = command.format == IndirectFormat::bits8 ? -128 : 1;
  const auto biased = [&](u32 which, bool enabled) VAQUITA_INLINE {
    return ShiftRightSame(components_of(texels)[which], spare_bits(command.format)) +
           splat(enabled ? bias : 0);
  };
  const Ints s = biased(0, command.bias_s);
  const Ints t = biased(1, command.bias_t);
  const auto along = [&](u32 axis, Ints own) VAQUITA_INLINE {
    Ints product;
    if (command.kind == IndirectMatrixKind::fixed) {
      const std::array<s16, 3>& row = indirect.matrix[axis];
      // The matrix is in 1/1024, and coordinates are in 1/128 of a texel.
      product = ShiftRight<3>(splat(row[0]) * s + splat(row[1]) * t +
                              splat(row[2]) * biased(2, command.bias_u));
    } else {
      // own * factor / 256, in two parts that each fit 32 bits.
      const Ints factor = command.kind == IndirectMatrixKind::dynamic_s ? s : t;
      product = ShiftRight<8>(own) * factor + ShiftRight<8>((own & splat(0xFF)) * factor);
    }
    return indirect.exponent >= 0 ? ShiftLeftSame(product, indirect.exponent)
                                  : ShiftRightSame(product, -indirect.exponent);
  };
  return {along(0, u), along(1, v)};
}

}  // namespace

void offset_coordinates(const IndirectOffset& indirect, const Argb* offsets, const Coordinates& own,
                        u32 count, Coordinates& carried) {
  for (u32 i = 0; i < count; i += lanes) {
    const Ints own_u = load(&own.u[i]);
    const Ints own_v = load(&own.v[i]);
    Ints u = wrap_coordinate(indirect.command.wrap_s, own_u);
    Ints v = wrap_coordinate(indirect.command.wrap_t, own_v);
    if (indirect.has_matrix) {
      const std::array<Ints, 2> offset = offset_of(indirect, load(offsets + i), own_u, own_v);
      u = u + offset[0];
      v = v + offset[1];
    }
    if (indirect.command.add_previous) {
      u = u + load(&carried.u[i]);
      v = v + load(&carried.v[i]);
    }
    store(sign_extend24(u), &carried.u[i]);
    store(sign_extend24(v), &carried.v[i]);
  }
}

void extract_bump_alpha(bp::IndirectCommand command, bool normalize, const Argb* offsets, u32 count,
                        Argb* colors) {
  for (u32 i = 0; i < count; i += lanes) {
    const Ints byte = components_of(load(offsets + i))[static_cast<u32>(command.bump_alpha) - 1];
    // Bump alpha has at most five bits. With the 8-bit format they are the top bits of the offset.
    Ints alpha = ShiftLeftSame(byte, (8 - spare_bits(command.format)) % 8) & splat(0xF8);
    if (normalize) alpha = alpha | ShiftRight<5>(alpha);
    store(pixels_of(alpha, alpha, alpha, alpha), colors + i);
  }
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
