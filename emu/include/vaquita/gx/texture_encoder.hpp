// Turns images into the tiles that the GPU samples: the inverse of decode_texture.
#pragma once

#include <bit>
#include <optional>
#include <vaquita/base/windows_macros.hpp>
#include <vaquita/gx/texture_layout.hpp>

namespace vaquita {

inline constexpr int max_texture_size = 1024;

struct EncodedTexture {
  TextureShape shape;
  std::vector<u8> texels;  ///< Every level, as they lie in main memory.
  PaletteFormat palette_format{};
  std::vector<u8> palette;  ///< Whole lines of 16 entries; empty if the format has no palette.

  PaletteView palette_view() const { return {palette_format, palette}; }
};

/// The length of a mip chain that goes down to 1x1.
constexpr u32 full_mip_levels(int width, int height) {
  return static_cast<u32>(std::bit_width(static_cast<u32>(std::max(width, height))));
}

/// An image followed by its halvings: `levels` in all, or fewer if they reach 1x1. Colours are
/// weighted by alpha, so that those of invisible texels do not bleed.
std::vector<Image> mip_chain(const Image& image, u32 levels = UINT32_MAX);

/// Encodes a mip chain, each level half the size of the one before. Intensity is BT.601 luma. CMPR
/// keeps one bit of alpha. A palette is shared by all levels; by default, its format is the one
/// that loses least. Throws Error if the GPU cannot sample a texture of that size.
EncodedTexture encode_texture(std::span<const Image> levels, TextureFormat format,
                              std::optional<PaletteFormat> palette_format = {});

inline EncodedTexture encode_texture(const Image& image, TextureFormat format,
                                     std::optional<PaletteFormat> palette_format = {}) {
  return encode_texture({&image, 1}, format, palette_format);
}

}  // namespace vaquita
