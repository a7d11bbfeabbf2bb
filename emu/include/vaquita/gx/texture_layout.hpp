// How textures lie in memory: in tiles of 32 bytes (64 for RGBA8), left to right and top to bottom.
#pragma once

#include <vaquita/base/image.hpp>
#include <vaquita/base/windows_macros.hpp>
#include <vaquita/gx/registers.hpp>

namespace vaquita {

/// The GPU reads and writes memory in lines of this many bytes, and most registers count in them.
inline constexpr u32 line_size = 32;
inline constexpr u32 tmem_size = 0x10'0000;     ///< The GPU's own texture memory (TMEM), in bytes.
inline constexpr u32 tmem_palettes = 0x8'0000;  ///< Where palette position 0 lies in TMEM.

struct TileShape {
  u32 width = 0;
  u32 height = 0;
  u32 bytes = 0;
};

constexpr TileShape tile_shape(TextureFormat format) {
  if (format == TextureFormat::i4 || format == TextureFormat::c4 || format == TextureFormat::cmpr)
    return {8, 8, 32};
  if (format == TextureFormat::i8 || format == TextureFormat::ia4 || format == TextureFormat::c8)
    return {8, 4, 32};
  return {4, 4, format == TextureFormat::rgba8 ? 64U : 32U};
}

/// How many palette entries a format's indices can reach; 0 if it has no palette.
constexpr u32 palette_entries(TextureFormat format) {
  return format == TextureFormat::c4      ? 16
         : format == TextureFormat::c8    ? 256
         : format == TextureFormat::c14x2 ? 16384
                                          : 0;
}

/// The format whose tiles an EFB copy writes.
constexpr TextureFormat texture_format_of(CopyFormat format) {
  if (format <= CopyFormat::rgba8) return static_cast<TextureFormat>(format);
  return format <= CopyFormat::b8 ? TextureFormat::i8 : TextureFormat::ia8;
}

/// A chain of mip levels, which follow one another in memory.
struct TextureShape {
  TextureFormat format{};
  u32 width = 1;
  u32 height = 1;
  u32 levels = 1;

  /// What texture map `map` can sample: its highest LOD says how many levels there are.
  static TextureShape of_map(const Registers& registers, u32 map) {
    const auto image = registers.get<bp::TextureImage>(map);
    const auto lod = registers.get<bp::TextureLod>(map);
    TextureShape shape{image.format, image.width_minus_1 + 1, image.height_minus_1 + 1};
    // No register holds the number of levels, so it follows from the highest level of detail that
    // can be sampled. The minimum counts too, since it wins if it is set above the maximum.
    constexpr u32 steps = bp::TextureLod::steps_per_level;
    if (registers.get<bp::TextureMode>(map).mip != MipFilter::none)
      shape.levels = (std::max(lod.min, lod.max) + steps - 1) / steps + 1;
    return shape;
  }

  constexpr u32 width_at(u32 level) const { return std::max(1U, width >> level); }
  constexpr u32 height_at(u32 level) const { return std::max(1U, height >> level); }
  constexpr u32 tiles_across(u32 level) const {
    return (width_at(level) - 1) / tile_shape(format).width + 1;
  }
  constexpr u32 tiles_down(u32 level) const {
    return (height_at(level) - 1) / tile_shape(format).height + 1;
  }
  constexpr u32 offset_of(u32 level) const {
    u32 tiles = 0;
    for (u32 earlier = 0; earlier < level; ++earlier)
      tiles += tiles_across(earlier) * tiles_down(earlier);
    return tiles * tile_shape(format).bytes;
  }
  constexpr u32 size() const { return offset_of(levels); }

  friend constexpr bool operator==(TextureShape, TextureShape) = default;
};

struct PaletteView {
  PaletteFormat format{};
  ByteSpan entries;  ///< Two bytes each.
};

/// Decodes one level of the chain in `bytes`. Texels and entries that are missing read as zeros.
Image decode_texture(TextureShape shape, u32 level, ByteSpan bytes, PaletteView palette = {});

}  // namespace vaquita
