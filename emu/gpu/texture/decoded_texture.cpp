#include "gpu/texture/decoded_texture.hpp"

#include <optional>

namespace vaquita::core {
namespace {

u32 wrapped_index(Wrap wrap, u32 index, u32 size) {
  if (wrap == Wrap::clamp) return index;
  return (wrap == Wrap::mirror && (index & size) != 0 ? ~index : index) & (size - 1);
}

}  // namespace

DecodedTexture::DecodedTexture(TextureShape shape, BuiltInWraps wraps)
    : shape_(shape), stored_(shape), wraps_(wraps) {
  if (wraps[0] != Wrap::clamp) stored_.width = std::bit_ceil(shape.width);
  if (wraps[1] != Wrap::clamp) stored_.height = std::bit_ceil(shape.height);
  constexpr u32 least_texels_in_strips = 512 * 512;
  const bool large = stored_.width * stored_.height >= least_texels_in_strips;
  layout_ = large && shape.levels == 1 ? TexelLayout::strips : TexelLayout::paired;
  entries_ = LargeBlock(size_in_bytes());
}

std::size_t DecodedTexture::entry_count() const {
  // The filter's loads reach a little past the last footprint.
  if (layout_ == TexelLayout::strips)
    return std::size_t{(width() + strip_width - 1) / strip_width} * entries_per_strip() + pitch();
  const u32 last_level = stored_.levels - 1;
  return std::size_t{first_row(last_level) + stored_.height_at(last_level)} * pitch() + 1;
}

void DecodedTexture::fill(ByteSpan bytes, PaletteView palette, const Kernels& kernels,
                          Workers& workers) {
  constexpr u32 band = 64;  // The rows that one thread decodes at a time.
  constexpr u32 least_shared_texels = 32'768;
  encoded_.assign(bytes.begin(), bytes.end());
  const TileDecoder decoder(shape_.format, palette);
  for (u32 level = 0; level < shape_.levels; ++level) {
    const u32 height = stored_.height_at(level);
    workers.run((height + band - 1) / band, stored_.width_at(level) * height > least_shared_texels,
                [&](u32 index, u32) {
                  fill_rows(level, index * band, std::min(height, (index + 1) * band),
                            &bytes[shape_.offset_of(level)], decoder, kernels);
                });
  }
}

void DecodedTexture::fill_rows(u32 level, u32 first, u32 end, const u8* bytes,
                               const TileDecoder& decoder, const Kernels& kernels) {
  const TileShape tile = tile_shape(shape_.format);
  const u32 tiles = shape_.tiles_across(level);
  const u32 width = stored_.width_at(level);
  std::array<Argb, 8 * texel_row_capacity> decoded;
  std::optional<u32> decoded_tile_row;
  std::array<std::array<Argb, texel_row_capacity>, 2> lines;
  // Each row is paired with the one below it, so one more than the band has is decoded.
  for (u32 y = first; y <= end; ++y) {
    const u32 source_y =
        wrapped_index(wraps_[1], y % stored_.height_at(level), shape_.height_at(level));
    if (decoded_tile_row != source_y / tile.height) {
      decoded_tile_row = source_y / tile.height;
      decoder.decode(bytes + *decoded_tile_row * tiles * tile.bytes, tiles, decoded.data());
    }
    const Argb* source = &decoded[source_y % tile.height * texel_row_capacity];
    Argb* line = lines[y % 2].data();
    if (wraps_[0] == Wrap::clamp) {
      std::copy_n(source, width, line);
    } else {
      for (u32 x = 0; x < width; ++x)
        line[x] = source[wrapped_index(wraps_[0], x, shape_.width_at(level))];
    }
    line[width] = line[0];
    if (layout_ == TexelLayout::strips) {
      if (y < end || y == height()) store_in_strips({line, width + 1}, y);
    } else if (y > first) {
      kernels.store_texel_pairs(
          {lines[(y - 1) % 2].data(), pitch()}, line,
          entries_.data() + entry_size(layout_) * (first_row(level) + y - 1) * pitch());
    }
  }
}

void DecodedTexture::store_in_strips(std::span<const Argb> line, u32 row) {
  constexpr std::size_t row_entries = strip_width + 1;
  auto* entries = reinterpret_cast<Argb*>(entries_.data()) + row * row_entries;
  const auto store = [&](std::size_t count) {
    for (std::size_t x = 0; x < count; ++x) entries[x] = line[x] ^ entry_offset;
  };
  for (const u32 step = entries_per_strip(); line.size() > row_entries; entries += step) {
    store(row_entries);
    line = line.subspan(strip_width);
  }
  store(line.size());
}

}  // namespace vaquita::core
