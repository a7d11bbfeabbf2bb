#pragma once

#include <vector>

#include "base/large_block.hpp"
#include "base/workers.hpp"
#include "gpu/handoff/kernels.hpp"
#include "gx/texels/texture_decoder.hpp"

namespace vaquita::core {

/// The filter multiplies signed bytes, so each channel of an entry has its top bit inverted.
inline constexpr Argb entry_offset = 0x8080'8080;

/// What an entry of a DecodedTexture holds.
enum class TexelLayout : u8 {
  /// A texel and the one below it, channel by channel, so that one load of 16 bytes fetches a whole
  /// bilinear footprint. Every texture that has mipmaps is paired.
  paired,
  /// One texel. A large texture with no mipmaps is read all over when it is shrunk, so what counts
  /// is how many cache lines that takes. It is cut into upright strips, which lie end to end. A row
  /// of a strip is a quarter of a line, so the row below is mostly in the same line.
  strips,
};

constexpr std::size_t entry_size(TexelLayout layout) {
  return sizeof(Argb) * (layout == TexelLayout::paired ? 2 : 1);
}

/// A row of a strip has one entry more than this, which repeats the first of the next strip.
inline constexpr u32 strip_width = 3;

/// A texture in the form that makes filtering cheap. One more entry at the end of each row repeats
/// its first, and below the last row comes the first again.
///
/// The console wraps by masking the texel's index, even where the size is no power of two
/// (console pictures: dolphin-emu/dolphin pull 9921). The odd pattern that results repeats at the
/// next power of two, so such a texture is stored as one period of it.
/// Test: "Repeat and mirror mask the index, whatever the size".
///
/// The alignment keeps what the workers read out of the cache line that holds its reference count.
class alignas(64) DecodedTexture {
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

  TexelLayout layout() const { return layout_; }
  const u8* entries() const { return entries_.data(); }
  u32 width() const { return stored_.width; }
  u32 height() const { return stored_.height; }
  /// How many entries lie between one and the one below it.
  u32 pitch() const { return (layout_ == TexelLayout::paired ? width() : strip_width) + 1; }
  /// Levels share the pitch, and start at rows that the sampler can work out without a table.
  u32 first_row(u32 level) const { return 2 * height() - (2 * height() >> level) + level; }
  u32 entries_per_strip() const { return (height() + 1) * pitch(); }
  std::size_t entry_count() const;
  std::size_t size_in_bytes() const { return entry_size(layout_) * entry_count(); }

 private:
  void store_in_strips(std::span<const Argb> line, u32 row);
  void fill_rows(u32 level, u32 first, u32 end, const u8* bytes, const TileDecoder& decoder,
                 const Kernels& kernels);

  TextureShape shape_;
  TextureShape stored_;  ///< With an axis that has its wrap built in grown to a power of two.
  BuiltInWraps wraps_;
  TexelLayout layout_;
  std::vector<u8> encoded_;
  LargeBlock entries_;
};

}  // namespace vaquita::core
