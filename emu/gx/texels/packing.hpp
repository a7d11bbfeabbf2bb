// The parts of the texture encoder. They round to the nearest value, unlike the GPU's own copies,
// which truncate.
#pragma once

#include <array>
#include <vaquita/gx/texture_layout.hpp>

namespace vaquita::texels {

/// Scales a value of 8 bits to one of `bits` bits.
constexpr u32 narrow(u32 value, int bits) { return (value * low_bits(bits) + 127) / 255; }

/// Uses the weights of BT.601, in 1/256.
constexpr u8 luma(Rgba8 c) { return static_cast<u8>((77 * c.r + 150 * c.g + 29 * c.b + 128) >> 8); }

constexpr u32 pack_ia4(Rgba8 c) { return narrow(c.a, 4) << 4 | narrow(luma(c), 4); }

constexpr u32 pack_ia8(Rgba8 c) { return u32{c.a} << 8 | luma(c); }

constexpr u32 pack_rgb565(Rgba8 c) {
  return narrow(c.r, 5) << 11 | narrow(c.g, 6) << 5 | narrow(c.b, 5);
}

constexpr u32 pack_rgb5a3(Rgba8 c) {
  const u32 alpha = narrow(c.a, 3);
  if (alpha == 7) return 0x8000 | narrow(c.r, 5) << 10 | narrow(c.g, 5) << 5 | narrow(c.b, 5);
  return alpha << 12 | narrow(c.r, 4) << 8 | narrow(c.g, 4) << 4 | narrow(c.b, 4);
}

constexpr u32 pack_entry(PaletteFormat format, Rgba8 c) {
  if (format == PaletteFormat::ia8) return pack_ia8(c);
  return format == PaletteFormat::rgb565 ? pack_rgb565(c) : pack_rgb5a3(c);
}

/// A 4x4 block of CMPR: two colours, and two bits for each texel.
struct CmprBlock {
  u16 color0 = 0;
  u16 color1 = 0;
  u32 selectors = 0;
};

CmprBlock compress_block(const std::array<Rgba8, 16>& texels);

/// A palette that is exact if the images have few enough colours, and otherwise cut to fit.
class Palette {
 public:
  Palette(std::span<const Image> images, u32 most_entries, PaletteFormat format);

  static PaletteFormat best_format(std::span<const Image> images);

  std::span<const u16> entries() const { return entries_; }
  /// The colour must be one that the images have.
  u32 index_of(Rgba8 color) const { return indices_[pack_entry(format_, color)]; }

 private:
  PaletteFormat format_;
  std::vector<u16> entries_;
  std::vector<u16> indices_;  ///< By a colour's 16-bit code.
};

}  // namespace vaquita::texels
