#include "cli/textures/script_converter.hpp"

#include <vaquita/base/files.hpp>

#include "base/require.hpp"
#include "base/rescale.hpp"
#include "cli/output/terminal.hpp"
#include "cli/textures/pictures.hpp"

namespace vaquita::cli {
namespace {

constexpr std::size_t script_palette_bytes = 2 * palette_entries(TextureFormat::c8);

/// Drops all but the top bits, and spreads what is left over the range of a byte again.
u8 truncated(u32 value, int bits) {
  return static_cast<u8>((value >> (8 - bits)) * 255 / low_bits(bits));
}

/// gxtexconv truncates where our encoder rounds, and takes the plain mean for intensity. This gives
/// the colour that it would store, which the encoder then keeps exactly.
Rgba8 as_stored(Rgba8 color, TextureFormat format, PaletteFormat palette_format) {
  const auto rgb = [&](int red, int green, int blue, u8 alpha) {
    return Rgba8{truncated(color.r, red), truncated(color.g, green), truncated(color.b, blue),
                 alpha};
  };
  const auto grey = [&](int bits) {
    const u8 intensity = truncated((color.r + color.g + color.b) / 3, bits);
    return Rgba8{intensity, intensity, intensity, truncated(color.a, bits)};
  };
  switch (format) {
    case TextureFormat::i4:
    case TextureFormat::ia4:
      return grey(4);
    case TextureFormat::i8:
    case TextureFormat::ia8:
      return grey(8);
    case TextureFormat::rgb565:
      return rgb(5, 6, 5, 255);
    case TextureFormat::rgb5a3: {
      const u8 alpha = truncated(color.a, 3);
      return alpha == 255 ? rgb(5, 5, 5, alpha) : rgb(4, 4, 4, alpha);
    }
    case TextureFormat::c4:
    case TextureFormat::c8:
      // It chooses a palette without alpha, and leaves each entry's alpha at zero.
      return palette_format == PaletteFormat::rgb565 ? rgb(5, 6, 5, 255) : rgb(4, 4, 4, 0);
    case TextureFormat::cmpr:
      return rgb(8, 8, 8, 255);
    default:
      return color;
  }
}

void check_tag(const ScriptTag& tag, const Image& picture) {
  const bool is_indexed = palette_entries(tag.format) > 0;
  require(tag.format != TextureFormat::c14x2, "colfmt: gxtexconv has no format 10");
  require(!is_indexed || tag.palette_format != PaletteFormat::ia8,
          "palfmt: gxtexconv writes no palette in format 0");
  require(tag.min_lod <= tag.max_lod, "minlod is above maxlod");
  require(std::min(picture.width, picture.height) >> tag.max_lod > 0,
          "maxlod: {}x{} cannot be halved {} times", picture.width, picture.height, tag.max_lod);

  const auto warn = [&](std::string_view text) {
    print_warning(fmt::format("{}: {}", tag.place, text));
  };
  const bool has_alpha = std::ranges::any_of(picture.pixels, [](Rgba8 c) { return c.a != 255; });
  if (is_indexed && tag.palette_format == PaletteFormat::rgb5a3) {
    warn("with palfmt=2 every colour has an alpha of 0, as from gxtexconv");
  } else if (has_alpha && (is_indexed || tag.format == TextureFormat::cmpr)) {
    warn("this format loses the picture's alpha, as in gxtexconv");
  }
  if (tag.mipmaps && tag.max_lod == 0) warn("without maxlod there is one level, as from gxtexconv");
}

/// Each level is scaled from the picture itself, and not from the level before.
std::vector<Image> levels_for(const ScriptTag& tag, const Image& picture) {
  // With remaplod, gxtexconv's header claims that many more levels than it writes. Here they exist.
  const u32 last = std::min<u32>(tag.max_lod + tag.remap_lod,
                                 full_mip_levels(picture.width, picture.height) - 1);
  std::vector<Image> levels;
  for (u32 lod = tag.min_lod; lod <= last; ++lod) {
    Image& level = levels.emplace_back(
        rescaled(picture, std::max(1, picture.width >> lod), std::max(1, picture.height >> lod)));
    for (Rgba8& texel : level.pixels) texel = as_stored(texel, tag.format, tag.palette_format);
    if (tag.format == TextureFormat::cmpr &&
        std::min(level.width, level.height) < cmpr_block_size) {
      print_warning(fmt::format("{}: the level of {}x{} is black, as from gxtexconv", tag.place,
                                level.width, level.height));
      std::ranges::fill(level.pixels, Rgba8{0, 0, 0, 255});
    }
  }
  return levels;
}

}  // namespace

TplTexture ScriptConverter::convert(const ScriptTag& tag) try {
  const Image picture = picture_for(tag);
  check_tag(tag, picture);
  TplTexture texture = TplTexture::with_usual_sampling(
      encode_texture(levels_for(tag, picture), tag.format, tag.palette_format));
  texture.min_lod = tag.remap_lod;
  if (!texture.palette.empty()) {
    texture.palette.resize(script_palette_bytes);
    texture.mip = MipFilter::none;
  }
  if (tag.min_lod == tag.max_lod) texture.mip = MipFilter::none;
  return texture;
} catch (const Error& error) {
  throw Error(tag.place + ": " + error.what());
}

Image ScriptConverter::picture_for(const ScriptTag& tag) {
  Image picture;
  if (const auto earlier = resized_.find(tag.picture); earlier != resized_.end()) {
    picture = earlier->second;
  } else {
    const SharedBytes bytes = read_file(tag.picture);
    picture = decode_picture(bytes, tag.picture.string());
    const auto multiple_of_four = [](int side) { return (side + 3) / 4 * 4; };
    picture = rescaled(picture, multiple_of_four(picture.width), multiple_of_four(picture.height));
  }
  if (!tag.width || !tag.height) return picture;
  return resized_[tag.picture] = rescaled(picture, *tag.width, *tag.height);
}

}  // namespace vaquita::cli
