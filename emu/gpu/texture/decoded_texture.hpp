#pragma once

#include <memory>
#include <vector>

#include "base/workers.hpp"
#include "gpu/handoff/kernels.hpp"
#include "gx/texels/texture_decoder.hpp"

namespace vaquita::core {

/// A texture in the form that makes filtering cheap. Each entry holds a texel and the one below it,
/// channel by channel and offset by 128, so one 16-byte load fetches a whole bilinear footprint.
/// One more entry at the end of each row repeats its first, and the last row is paired with the
/// first.
///
/// The console wraps by masking the texel's index, even where the size is no power of two
/// (console pictures: dolphin-emu/dolphin pull 9921). The odd pattern that results repeats at the
/// next power of two, so such a texture is stored as one period of it.
/// Test: "Repeat and mirror mask the index, whatever the size".
class DecodedTexture {
 public:
  /// Along s and t, the wrap mode whose pattern is stored. Clamp means that the axis is stored as
  /// it is.
  using BuiltInWraps = std::array<Wrap, 2>;

  DecodedTexture(TextureShape shape, BuiltInWraps wraps);

  /// `bytes` is the whole mip chain.
  void fill(ByteSpan bytes, PaletteView palette, const Kernels& kernels, Workers& workers);

  TextureShape shape() const { return shape_; }
  BuiltInWraps wraps() const { return wraps_; }
  /// The bytes that it was filled from. Main memory may no longer hold them.
  const std::vector<u8>& encoded() const { return encoded_; }

  const u64* entries() const { return entries_.get(); }
  u32 width() const { return stored_.width; }
  u32 height() const { return stored_.height; }
  u32 pitch() const { return width() + 1; }
  /// Levels share the pitch, and start at rows that the sampler can work out without a table.
  u32 first_row(u32 level) const { return 2 * height() - (2 * height() >> level) + level; }
  std::size_t size_in_bytes() const { return sizeof(u64) * (std::size_t{rows()} * pitch() + 1); }

 private:
  u32 rows() const { return first_row(stored_.levels - 1) + stored_.height_at(stored_.levels - 1); }
  void fill_rows(u32 level, u32 first, u32 end, const u8* bytes, const TileDecoder& decoder,
                 const Kernels& kernels);

  TextureShape shape_;
  TextureShape stored_;  ///< With an axis that has its wrap built in grown to a power of two.
  BuiltInWraps wraps_;
  std::vector<u8> encoded_;
  std::unique_ptr<u64[]> entries_;
};

}  // namespace vaquita::core
