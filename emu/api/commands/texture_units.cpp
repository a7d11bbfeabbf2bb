#include "api/commands/texture_units.hpp"

namespace vaquita::api {
namespace {

constexpr u32 region_size = 0x8000;  ///< Also that of the largest palette.
constexpr u32 region_code = 3;

/// TMEM is four quarters: even levels, odd levels of textures with a palette (which must keep out
/// of the bank that holds it), odd levels of the rest, and palettes.
constexpr u32 tmem_address(u32 quarter, u32 map) {
  return quarter * tmem_size / 4 + map * region_size;
}

}  // namespace

void TextureUnits::bind(u32 map, const Texture& texture) {
  const Texels& texels = *texture.texels_;
  const TextureShape& shape = texels.shape;
  const Sampling& sampling = texture.sampling_;
  MipFilter mip = shape.levels > 1 ? sampling.mip : MipFilter::none;
  if (texels.palette) {
    mip = std::min(mip, MipFilter::nearest);
    load_palette(map, texels);
  }
  out_.set(bp::TextureMode{.wrap_s = sampling.wrap.value_or(Wrap::clamp),
                           .wrap_t = sampling.wrap_t.value_or(Wrap::clamp),
                           .magnify = sampling.filter,
                           .mip = mip,
                           .minify = sampling.filter,
                           .lod_bias = static_cast<s32>(sampling.lod_bias * 32),
                           .anisotropy = sampling.anisotropy},
           map);
  out_.set(bp::TextureLod{.max = mip == MipFilter::none ? 0 : 16 * (shape.levels - 1)}, map);
  out_.set(bp::TextureImage{shape.width - 1, shape.height - 1, shape.format}, map);
  const u32 odd_region = tmem_address(texels.palette ? 1 : 2, map);
  out_.set(bp::TextureEvenRegion{tmem_address(0, map) / line_size, region_code, region_code}, map);
  out_.set(bp::TextureOddRegion{odd_region / line_size, region_code, region_code}, map);
  out_.set(bp::TextureAddress{heap_.place(texels.image) / line_size}, map);
}

void TextureUnits::load_palette(u32 map, const Texels& texels) {
  const u32 position = (tmem_address(3, map) - tmem_palettes) / 512;
  if (loaded_palettes_[map] != texels.palette) {
    out_.set(bp::PaletteSource{heap_.place(texels.palette) / line_size});
    out_.trigger(
        bp::PaletteLoad{position, static_cast<u32>(texels.palette->data.size() / line_size)});
    loaded_palettes_[map] = texels.palette;
  }
  out_.set(bp::TexturePalette{position, texels.palette_format}, map);
}

}  // namespace vaquita::api
