#include "api/commands/texture_units.hpp"

namespace vaquita::api {
namespace {

constexpr u32 region_size = 0x8000;  ///< The largest palette has this size too.
constexpr u32 region_code = bp::TextureEvenRegion::code_for_32k;

/// TMEM is shared out in quarters, each of which has a region for every map. A texture with a
/// palette must keep out of the upper bank, where palettes lie, so it has another place for its odd
/// levels.
enum class TmemQuarter : u32 { even_levels, odd_levels_with_palette, odd_levels, palettes };

constexpr u32 tmem_address(TmemQuarter quarter, u32 map) {
  return static_cast<u32>(quarter) * tmem_size / 4 + map * region_size;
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
                           .lod_bias = static_cast<s32>(sampling.lod_bias *
                                                        bp::TextureMode::bias_steps_per_level),
                           .anisotropy = sampling.anisotropy},
           map);
  const u32 last_level = mip == MipFilter::none ? 0 : shape.levels - 1;
  out_.set(bp::TextureLod{.max = last_level * bp::TextureLod::steps_per_level}, map);
  out_.set(bp::TextureImage{shape.width - 1, shape.height - 1, shape.format}, map);
  const u32 even_region = tmem_address(TmemQuarter::even_levels, map);
  const u32 odd_region = tmem_address(
      texels.palette ? TmemQuarter::odd_levels_with_palette : TmemQuarter::odd_levels, map);
  out_.set(bp::TextureEvenRegion{even_region / line_size, region_code, region_code}, map);
  out_.set(bp::TextureOddRegion{odd_region / line_size, region_code, region_code}, map);
  out_.set(bp::TextureAddress{heap_.place(texels.image) / line_size}, map);
}

void TextureUnits::load_palette(u32 map, const Texels& texels) {
  const u32 position =
      (tmem_address(TmemQuarter::palettes, map) - tmem_palettes) / bp::PaletteLoad::position_step;
  if (loaded_palettes_[map] != texels.palette) {
    out_.set(bp::PaletteSource{heap_.place(texels.palette) / line_size});
    out_.trigger(
        bp::PaletteLoad{position, static_cast<u32>(texels.palette->data.size() / line_size)});
    loaded_palettes_[map] = texels.palette;
  }
  out_.set(bp::TexturePalette{position, texels.palette_format}, map);
}

}  // namespace vaquita::api
