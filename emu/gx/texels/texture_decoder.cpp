// Decodes the eleven texture formats.
#include "gx/texels/texture_decoder.hpp"

#include <vaquita/base/error.hpp>

namespace vaquita {
namespace core {
namespace {

/// Takes `Bits` bits from `Shift` up, and widens them to a byte by repeating them.
template <int Bits, int Shift>
constexpr u32 widened(u32 texel) {
  const u32 top = (texel >> Shift & low_bits(Bits)) << (8 - Bits);
  return top | top >> Bits | top >> 2 * Bits;
}

constexpr Argb argb(u32 alpha, u32 red, u32 green, u32 blue) {
  return alpha << 24 | red << 16 | green << 8 | blue;
}
constexpr Argb grey(u32 alpha, u32 level) { return argb(alpha, level, level, level); }

constexpr Argb from_ia8(u32 t) { return grey(t >> 8, t & 0xFF); }
constexpr Argb from_rgb565(u32 t) {
  return argb(255, widened<5, 11>(t), widened<6, 5>(t), widened<5, 0>(t));
}
constexpr Argb from_rgb5a3(u32 t) {
  const Argb opaque = argb(255, widened<5, 10>(t), widened<5, 5>(t), widened<5, 0>(t));
  const Argb translucent =
      argb(widened<3, 12>(t), widened<4, 8>(t), widened<4, 4>(t), widened<4, 0>(t));
  return t >= 0x8000 ? opaque : translucent;
}

/// Decodes tiles of texels that have `Bits` bits each.
template <u32 Bits>
void unpack_tiles(const u8* bytes, u32 tiles, Argb* texels, auto color_of) {
  constexpr u32 width = Bits >= 16 ? 4 : 8;
  constexpr u32 height = Bits == 4 ? 8 : 4;
  for (u32 tile = 0; tile < tiles; ++tile, bytes += width * height * Bits / 8) {
    // A whole tile in one loop is something that the compiler can vectorise.
    std::array<Argb, width * height> colors;
    for (u32 k = 0; k < colors.size(); k += Bits == 4 ? 2 : 1) {
      if constexpr (Bits == 4) {
        colors[k] = color_of(bytes[k / 2] >> 4U);
        colors[k + 1] = color_of(bytes[k / 2] & 0xFU);
      } else if constexpr (Bits == 32) {
        // An RGBA8 tile is a line of alpha and red, and then a line of green and blue.
        colors[k] =
            read_big_endian<2>(bytes + 2 * k) << 16 | read_big_endian<2>(bytes + line_size + 2 * k);
      } else {
        colors[k] = color_of(read_big_endian<Bits / 8>(bytes + k * (Bits / 8)));
      }
    }
    for (u32 y = 0; y < height; ++y)
      std::copy_n(&colors[y * width], width, texels + y * texel_row_capacity + tile * width);
  }
}

/// Unlike DXT1, the in-between colours are in eighths, and the transparent one is not black
/// (hwtests, cmpr.cpp).
void decode_cmpr_block(const u8* bytes, Argb* texels) {
  const u32 first = read_big_endian<2>(bytes);
  const u32 second = read_big_endian<2>(bytes + 2);
  const Argb p = from_rgb565(first);
  const Argb q = from_rgb565(second);
  const auto eighths = [&](u32 of_q) {
    const auto part = [&](u32 channels) {
      return ((p & channels) * (8 - of_q) + (q & channels) * of_q) / 8 & channels;
    };
    return part(0xFF'00FF) | part(0xFF00);
  };
  const std::array<Argb, 4> colors{p, q, alpha_bits | eighths(first > second ? 3 : 4),
                                   first > second ? alpha_bits | eighths(5) : eighths(4)};
  for (u32 y = 0; y < 4; ++y) {
    for (u32 x = 0; x < 4; ++x)
      texels[y * texel_row_capacity + x] = colors[bytes[4 + y] >> (6 - 2 * x) & 3];
  }
}

}  // namespace

TileDecoder::TileDecoder(TextureFormat format, PaletteView palette)
    : format_(format), palette_(palette_entries(format)) {
  if (palette.format > PaletteFormat::rgb5a3) return;
  const auto color_of = palette.format == PaletteFormat::ia8      ? from_ia8
                        : palette.format == PaletteFormat::rgb565 ? from_rgb565
                                                                  : from_rgb5a3;
  for (std::size_t entry = 0; entry < std::min(palette_.size(), palette.entries.size() / 2);
       ++entry) {
    palette_[entry] = color_of(read_big_endian<2>(&palette.entries[2 * entry]));
  }
}

void TileDecoder::decode(const u8* bytes, u32 tiles, Argb* texels) const {
  const auto look_up = [palette = palette_.data()](u32 index) {
    return palette[index & low_bits(14)];
  };
  switch (format_) {
    case TextureFormat::i4:
      return unpack_tiles<4>(bytes, tiles, texels, [](u32 t) { return t * 0x1111'1111; });
    case TextureFormat::i8:
      return unpack_tiles<8>(bytes, tiles, texels, [](u32 t) { return grey(t, t); });
    case TextureFormat::ia4:
      return unpack_tiles<8>(bytes, tiles, texels,
                             [](u32 t) { return grey(widened<4, 4>(t), widened<4, 0>(t)); });
    case TextureFormat::ia8:
      return unpack_tiles<16>(bytes, tiles, texels, [](u32 t) { return from_ia8(t); });
    case TextureFormat::rgb565:
      return unpack_tiles<16>(bytes, tiles, texels, [](u32 t) { return from_rgb565(t); });
    case TextureFormat::rgb5a3:
      return unpack_tiles<16>(bytes, tiles, texels, [](u32 t) { return from_rgb5a3(t); });
    case TextureFormat::rgba8:
      return unpack_tiles<32>(bytes, tiles, texels, nullptr);
    case TextureFormat::c4:
      return unpack_tiles<4>(bytes, tiles, texels, look_up);
    case TextureFormat::c8:
      return unpack_tiles<8>(bytes, tiles, texels, look_up);
    case TextureFormat::c14x2:
      return unpack_tiles<16>(bytes, tiles, texels, look_up);
    case TextureFormat::cmpr:
      // A tile holds four blocks of 4x4 texels, two above and two below.
      for (u32 block = 0; block < 4 * tiles; ++block) {
        const u32 x = block / 4 * 8 + block % 2 * 4;
        const u32 y = block / 2 % 2 * 4;
        decode_cmpr_block(bytes + 8 * block, texels + y * texel_row_capacity + x);
      }
      return;
  }
  // What the five other codes do is unknown.
  unpack_tiles<16>(bytes, tiles, texels, [](u32) { return Argb{0}; });
}

}  // namespace core

Image decode_texture(TextureShape shape, u32 level, ByteSpan bytes, PaletteView palette) {
  if (shape.width - 1 >= 1024 || shape.height - 1 >= 1024 || level > 16) {
    throw Error("a texture is 1 to 1024 texels wide and high, and has at most 17 levels");
  }
  const TileShape tile = tile_shape(shape.format);
  const core::TileDecoder decoder(shape.format, palette);
  Image image(static_cast<int>(shape.width_at(level)), static_cast<int>(shape.height_at(level)));
  std::vector<u8> padded(
      bytes.begin(), bytes.begin() + std::min<s64>(std::ssize(bytes), shape.offset_of(level + 1)));
  padded.resize(shape.offset_of(level + 1));
  std::vector<core::Argb> texels(tile.height * core::texel_row_capacity);
  for (u32 y = 0; y < shape.height_at(level); ++y) {
    if (y % tile.height == 0) {
      const u32 tiles = shape.tiles_across(level);
      decoder.decode(&padded[shape.offset_of(level) + y / tile.height * tiles * tile.bytes], tiles,
                     texels.data());
    }
    const core::Argb* row = &texels[y % tile.height * core::texel_row_capacity];
    std::transform(row, row + image.width, &image.at(0, static_cast<int>(y)), core::to_rgba);
  }
  return image;
}

}  // namespace vaquita
