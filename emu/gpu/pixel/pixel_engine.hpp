// The pixel engine's part of a PixelState: the depth test, blending and the stored format.
#pragma once

#include <vaquita/gpu/efb_access.hpp>
#include <vaquita/gx/registers.hpp>

#include "base/simd/block.hpp"
#include "gx/depth.hpp"

namespace vaquita::core {

/// Any of the eight compare functions as one addition and one test, for values of up to 24 bits.
/// Each function accepts a range of differences, which for "not equal" wraps round. The bias moves
/// the start of that range to the lowest s32, so a difference is in it unless the sum is above
/// the limit.
struct CompareRange {
  s32 bias = 0;
  s32 limit = 0;

  constexpr explicit CompareRange(Compare function = Compare::always) {
    constexpr s32 huge = 1 << 24;  // More than any difference.
    constexpr std::array<std::array<s32, 2>, 8> ranges{{{huge, huge},
                                                        {-huge, -1},
                                                        {0, 0},
                                                        {-huge, 0},
                                                        {1, huge},
                                                        {1, -1},
                                                        {0, huge},
                                                        {-huge, huge}}};
    const auto [first, last] = ranges[static_cast<u32>(function)];
    bias = static_cast<s32>(0x8000'0000U - static_cast<u32>(first));
    limit = static_cast<s32>(0x8000'0000U + static_cast<u32>(last - first));
  }
};

struct DepthTest {
  bool enabled = false;  ///< It can fail, or it writes.
  bool write = false;
  bool narrow = false;  ///< The buffer has 16 bits.
  Compare function{};
  CompareRange comparison;
  DepthCodec codec{DepthEncoding::linear};
};

/// How a colour meets the one in the EFB. blend_by_alpha is the commonest blend, which has a faster
/// path.
enum class ColorOperation : u8 { replace, blend_by_alpha, blend, subtract, logic };

/// The BP registers that a draw's PixelEngine is made from.
inline constexpr auto engine_registers =
    addresses_of<bp::GenMode, bp::ZMode, bp::BlendMode, bp::ConstantAlpha, bp::PixelControl>();

struct PixelEngine {
  PixelFormat format{};
  u32 samples = 1;

  DepthTest depth;
  bool early_z = false;

  bp::BlendMode mode;
  ColorOperation operation{};
  bp::ConstantAlpha constant_alpha;
  u32 written_bits = 0;  ///< Of the stored colour word.

  explicit PixelEngine(const Registers& registers);
  /// In the registers' format, but under other rules.
  PixelEngine(const Registers& registers, const PokeMode& rules);

  bool writes_whole_color() const { return written_bits == low_bits(24); }
};

/// The fill that follows a clearing copy.
struct Clear {
  Rect area;
  PixelEngine engine;
  Argb color = 0;
  u32 depth = 0;

  Clear(const Registers& registers, Rect cleared);
};

}  // namespace vaquita::core
