// Texel formats and filters as plain formulas.
#pragma once

#include "support/gpu_test.hpp"

namespace vaquita::test {

/// The stored bits of one texel of any format but CMPR. Those of RGBA8 come as ARGB.
inline u32 texel_bits(TextureFormat format, ByteSpan bytes, int width, int x, int y) {
  const int bits = std::array{4, 8, 8, 16, 16, 16, 32, 0, 4, 8, 16}[static_cast<u32>(format)];
  const int across = bits <= 8 ? 8 : 4;
  const int down = bits == 4 ? 8 : 4;
  const int tile = y / down * ((width + across - 1) / across) + x / across;
  const int place = y % down * across + x % across;
  if (bits == 32) {
    const u8* texel = &bytes[64 * tile + 2 * place];
    return read_big_endian<2>(texel) << 16 | read_big_endian<2>(texel + 32);
  }
  const u8* texel = &bytes[32 * tile + place * bits / 8];
  return bits == 16  ? read_big_endian<2>(texel)
         : bits == 8 ? *texel
                     : *texel >> (1 - x % 2) * 4 & 15;
}

/// The colour that a texel's bits stand for, in a format with no palette.
inline Rgba8 texel_color(TextureFormat format, u32 bits) {
  const auto tinted = [](u8 level, u8 alpha) { return Rgba8{level, level, level, alpha}; };
  switch (format) {
    case TextureFormat::i4:
      return tinted(widen(bits, 4), widen(bits, 4));
    case TextureFormat::i8:
      return tinted(widen(bits, 8), widen(bits, 8));
    case TextureFormat::ia4:
      return tinted(widen(bits, 4), widen(bits >> 4, 4));
    case TextureFormat::ia8:
      return tinted(widen(bits, 8), widen(bits >> 8, 8));
    case TextureFormat::rgb565:
      return from_rgb565(bits);
    case TextureFormat::rgb5a3:
      if (bits >= 0x8000) return {widen(bits >> 10, 5), widen(bits >> 5, 5), widen(bits, 5)};
      return {widen(bits >> 8, 4), widen(bits >> 4, 4), widen(bits, 4), widen(bits >> 12, 3)};
    default:
      return make_color([&](int c) { return std::rotl(bits, 16 + 8 * c); });
  }
}

inline Image texture_image(TextureShape shape, u32 level, ByteSpan chain,
                           PaletteView palette = {}) {
  const auto width = static_cast<int>(shape.width_at(level));
  const ByteSpan bytes = chain.subspan(shape.offset_of(level));
  return make_image(width, static_cast<int>(shape.height_at(level)), [&](int x, int y) {
    if (shape.format == TextureFormat::cmpr) return cmpr_texel(bytes, width, x, y);
    const u32 bits = texel_bits(shape.format, bytes, width, x, y);
    if (shape.format < TextureFormat::c4) return texel_color(shape.format, bits);
    const auto entry_format = std::array{TextureFormat::ia8, TextureFormat::rgb565,
                                         TextureFormat::rgb5a3}[static_cast<u32>(palette.format)];
    return texel_color(entry_format, read_big_endian<2>(&palette.entries[2 * (bits % 0x4000)]));
  });
}

inline int wrap_index(Wrap wrap, int index, int size) {
  if (wrap == Wrap::repeat) return index & (size - 1);
  if (wrap == Wrap::mirror) return ((index & size) != 0 ? -1 - index : index) & (size - 1);
  return std::clamp(index, 0, size - 1);
}

/// Samples one level with the magnification filter, at coordinates in 1/128 of its texels.
inline Rgba8 sample_level(const Image& level, bp::TextureMode mode, Point at) {
  const auto texel = [&](int x, int y) {
    return level.at(wrap_index(mode.wrap_s, x, level.width),
                    wrap_index(mode.wrap_t, y, level.height));
  };
  if (mode.magnify == Filter::nearest) return texel(at.x >> 7, at.y >> 7);
  const Point from{at.x - 64, at.y - 64};
  const std::array across{128 - (from.x & 127), from.x & 127};
  const std::array down{128 - (from.y & 127), from.y & 127};
  return make_color([&](int c) {
    int sum = 0;
    for (const int corner : {0, 1, 2, 3}) {
      sum += across[corner % 2] * down[corner / 2] *
             channels(texel((from.x >> 7) + corner % 2, (from.y >> 7) + corner / 2))[c];
    }
    return sum / 16384;
  });
}

struct TextureRig : Rig {
  Random random{1};

  TextureRig() { show_texture(); }

  /// Draws a mip level one texel to a pixel.
  Image show_level(TextureShape shape, u32 level = 0, u32 map = 0) {
    const Rect area{0, 0, static_cast<int>(shape.width_at(level)),
                    static_cast<int>(shape.height_at(level))};
    if (shape.levels > 1) {
      set(bp::TextureMode{.mip = MipFilter::nearest}, map);
      set(bp::TextureLod{16 * level, 16 * level}, map);
    }
    return shade(area, [&] {
      fill(area, white, {0, 0, static_cast<float>(shape.width), static_cast<float>(shape.height)});
    });
  }

  /// What is shaded where the coordinates, in 1/128 of a texel, are exactly these.
  Rgba8 shade_at(Point at) {
    const auto texels = [](int fixed) {
      return (static_cast<float>(fixed) + (fixed < 0 ? -0.5F : 0.5F)) / 128;
    };
    const Window constant{texels(at.x), texels(at.y), texels(at.x), texels(at.y)};
    return shade({0, 0, 1, 1}, [&] { fill({0, 0, 2, 2}, white, constant); }).at(0, 0);
  }

  void load_palette(u32 position, ByteSpan entries) {
    constexpr u32 address = 0x8000;
    memory().write(address, entries);
    set(bp::PaletteSource{address / line_size});
    set(bp::PaletteLoad{position, static_cast<u32>(entries.size() / line_size)});
  }
};

}  // namespace vaquita::test
