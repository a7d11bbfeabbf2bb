#include <fmt/format.h>

#include <vaquita/base/error.hpp>
#include <vaquita/gx/encoder.hpp>
#include <vaquita/gx/texture_encoder.hpp>

#include "base/names.hpp"
#include "gx/texels/packing.hpp"

namespace vaquita::texels {
namespace {

/// Edge texels fill the parts of tiles that overhang the image.
Rgba8 texel_or_edge(const Image& image, int x, int y) {
  return image.at(std::min(x, image.width - 1), std::min(y, image.height - 1));
}

Rgba8 mean_of_four(const Image& image, int left, int top) {
  std::array<u32, 3> sum{};
  u32 alpha = 0;
  u32 weights = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const Rgba8 texel = texel_or_edge(image, left + corner % 2, top + corner / 2);
    // The weight is never zero, so that a wholly transparent area keeps its colour.
    const u32 weight = 256 * texel.a + 1;
    sum = {sum[0] + weight * texel.r, sum[1] + weight * texel.g, sum[2] + weight * texel.b};
    alpha += texel.a;
    weights += weight;
  }
  const auto mean = [&](u32 c) { return static_cast<u8>((sum[c] + weights / 2) / weights); };
  return {mean(0), mean(1), mean(2), static_cast<u8>((alpha + 2) / 4)};
}

TextureShape checked_shape(std::span<const Image> levels, TextureFormat format) {
  if (name_of(format).empty())
    throw Error(fmt::format("{} is not a texture format", static_cast<int>(format)));
  if (levels.empty()) throw Error("a texture needs at least one image");
  const int width = levels[0].width;
  const int height = levels[0].height;
  if (std::min(width, height) < 1 || std::max(width, height) > max_texture_size) {
    throw Error(fmt::format("a texture is 1 to {} texels on each side, not {}x{}", max_texture_size,
                            width, height));
  }
  const TextureShape shape{format, static_cast<u32>(width), static_cast<u32>(height),
                           static_cast<u32>(levels.size())};
  if (shape.levels > 1 &&
      !(std::has_single_bit(shape.width) && std::has_single_bit(shape.height))) {
    throw Error(
        fmt::format("a mipmapped texture's sides must be powers of two, not {}x{}", width, height));
  }
  if (shape.levels > full_mip_levels(width, height)) {
    throw Error(fmt::format("a {}x{} texture has at most {} mip levels, not {}", width, height,
                            full_mip_levels(width, height), shape.levels));
  }
  for (u32 level = 0; level < shape.levels; ++level) {
    const Image& image = levels[level];
    if (std::cmp_not_equal(image.width, shape.width_at(level)) ||
        std::cmp_not_equal(image.height, shape.height_at(level))) {
      throw Error(fmt::format("mip level {} is {}x{}, but must be {}x{}", level, image.width,
                              image.height, shape.width_at(level), shape.height_at(level)));
    }
  }
  return shape;
}

class TileWriter {
 public:
  TileWriter(TextureFormat format, const std::optional<Palette>& palette)
      : format_(format), tile_(tile_shape(format)), palette_(palette) {}

  void write_level(const Image& image) {
    for (int top = 0; top < image.height; top += static_cast<int>(tile_.height)) {
      for (int left = 0; left < image.width; left += static_cast<int>(tile_.width))
        write_tile(image, left, top);
    }
  }
  std::vector<u8> take() { return out_.take(); }

 private:
  void write_tile(const Image& image, int left, int top) {
    if (format_ == TextureFormat::cmpr) {
      for (int block = 0; block < 4; ++block)
        write_block(image, left + block % 2 * 4, top + block / 2 * 4);
      return;
    }
    const int width = static_cast<int>(tile_.width);
    const int count = width * static_cast<int>(tile_.height);
    const auto texel = [&](int i) {
      return texel_or_edge(image, left + i % width, top + i / width);
    };
    if (format_ == TextureFormat::rgba8) {
      for (int i = 0; i < count; ++i) out_.put(texel(i).a, texel(i).r);
      for (int i = 0; i < count; ++i) out_.put(texel(i).g, texel(i).b);
      return;
    }
    const int bits = 8 * static_cast<int>(line_size) / count;
    for (int i = 0; i < count;) {
      u32 word = 0;
      for (int filled = 0; filled < 32; filled += bits) word = word << bits | code_of(texel(i++));
      out_.put(word);
    }
  }

  void write_block(const Image& image, int left, int top) {
    std::array<Rgba8, 16> texels;
    for (int i = 0; i < 16; ++i) texels[i] = texel_or_edge(image, left + i % 4, top + i / 4);
    const CmprBlock block = compress_block(texels);
    out_.put(block.color0, block.color1, block.selectors);
  }

  u32 code_of(Rgba8 texel) const {
    if (palette_) return palette_->index_of(texel);
    switch (format_) {
      case TextureFormat::i4:
        return narrow(luma(texel), 4);
      case TextureFormat::i8:
        return luma(texel);
      case TextureFormat::ia4:
        return pack_ia4(texel);
      case TextureFormat::ia8:
        return pack_ia8(texel);
      case TextureFormat::rgb565:
        return pack_rgb565(texel);
      default:
        return pack_rgb5a3(texel);
    }
  }

  TextureFormat format_;
  TileShape tile_;
  const std::optional<Palette>& palette_;
  Encoder out_;
};

}  // namespace
}  // namespace vaquita::texels

namespace vaquita {

std::vector<Image> mip_chain(const Image& image, u32 levels) {
  std::vector<Image> chain{image};
  while (chain.size() < levels && chain.back().pixels.size() > 1) {
    const Image& large = chain.back();
    Image small(std::max(1, large.width / 2), std::max(1, large.height / 2));
    for (int y = 0; y < small.height; ++y) {
      for (int x = 0; x < small.width; ++x)
        small.at(x, y) = texels::mean_of_four(large, 2 * x, 2 * y);
    }
    chain.push_back(std::move(small));
  }
  return chain;
}

EncodedTexture encode_texture(std::span<const Image> levels, TextureFormat format,
                              std::optional<PaletteFormat> palette_format) {
  EncodedTexture texture;
  texture.shape = texels::checked_shape(levels, format);
  std::optional<texels::Palette> palette;
  if (const u32 most_entries = palette_entries(format); most_entries > 0) {
    texture.palette_format =
        palette_format ? *palette_format : texels::Palette::best_format(levels);
    palette.emplace(levels, most_entries, texture.palette_format);
    Encoder entries;
    for (const u16 entry : palette->entries()) entries.put(entry);
    entries.pad();
    texture.palette = entries.take();
  }
  texels::TileWriter writer(format, palette);
  for (const Image& level : levels) writer.write_level(level);
  texture.texels = writer.take();
  return texture;
}

}  // namespace vaquita
