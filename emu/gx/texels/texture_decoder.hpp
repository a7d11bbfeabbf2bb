#pragma once

#include <vaquita/gx/texture_layout.hpp>

#include "base/simd/block.hpp"

namespace vaquita::core {

/// The widest texture, and a tile's worth more.
inline constexpr u32 texel_row_capacity = 1024 + 8;

/// Turns tiles into texels.
class TileDecoder {
 public:
  TileDecoder(TextureFormat format, PaletteView palette);

  /// Decodes a row of `tiles` whole tiles into rows of texels, `texel_row_capacity` apart.
  void decode(const u8* bytes, u32 tiles, Argb* texels) const;

 private:
  TextureFormat format_;
  std::vector<Argb> palette_;
};

}  // namespace vaquita::core
