// Regions of texture memory (TMEM), and the loads that use them.
#include "gx/tmem_layout.hpp"
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

/// A cache of size GX_TEXCACHE_32K has both codes 3; each size after it adds one.
u32 size_code(u8 size) {
  return size == GX_TEXCACHE_NONE ? 0 : size + bp::TextureEvenRegion::code_for_32k;
}

/// Libraries bracket changes to texture state with this write, which changes nothing.
void texture_barrier() { gx().set(gx().get<bp::IndirectMaps>()); }

/// A region whose two size codes are `code` takes up 2^(2 * code - 2) blocks.
void invalidate_cache(u32 line, u32 code) {
  constexpr u32 lines_per_tag_block = bp::TextureInvalidate::block_size / line_size;
  if (code != 0) gx().set(bp::TextureInvalidate{line / lines_per_tag_block, 2 * code - 2});
}

PreloadKind preload_kind(TextureFormat format) {
  if (format == TextureFormat::cmpr) return PreloadKind::cmpr;
  if (format == TextureFormat::rgba8) return PreloadKind::bits32;
  return tile_shape(format).height == 8 ? PreloadKind::bits4 : PreloadKind::bits8or16;
}

GXTlutRegion& palette_region(u32 name) {
  GXTlutRegion* region = gx().palette_region ? gx().palette_region(name) : nullptr;
  if (!region) throw Error("palette " + std::to_string(name) + " has no region of texture memory");
  return *region;
}

}  // namespace

extern "C" {

void GX_InitTexCacheRegion(GXTexRegion* region, u8 is_32_bit_mipmap, u32 even_address, u8 even_size,
                           u32 odd_address, u8 odd_size) {
  const u32 even = size_code(even_size);
  const u32 odd = size_code(odd_size);
  *region = {pack(bp::TextureEvenRegion{even_address / line_size, even, even}),
             pack(bp::TextureOddRegion{odd_address / line_size, odd, odd}), is_32_bit_mipmap, 0};
}

void GX_InitTexPreloadRegion(GXTexRegion* region, u32 even_address, u32 even_size, u32 odd_address,
                             u32 odd_size) {
  *region = {pack(bp::TextureEvenRegion{.line = even_address / line_size, .preloaded = true}),
             pack(bp::TextureOddRegion{.line = odd_address / line_size}), 0, even_size + odd_size};
}

void GX_InitTlutRegion(GXTlutRegion* region, u32 address, u16 size) {
  *region = {(address - tmem_palettes) / bp::PaletteLoad::position_step, size, GX_TL_IA8, 0};
}

GXTexRegionCallback GX_SetTexRegionCallback(GXTexRegionCallback callback) {
  return std::exchange(gx().texture_region, callback);
}

GXTlutRegionCallback GX_SetTlutRegionCallback(GXTlutRegionCallback callback) {
  return std::exchange(gx().palette_region, callback);
}

void GX_LoadTexObj(const GXTexObj* texture, u8 map) {
  if (!gx().texture_region) throw Error("GX_LoadTexObj is called before GX_Init");
  GX_LoadTexObjPreloaded(texture, gx().texture_region(const_cast<GXTexObj*>(texture), map), map);
}

void GX_LoadTexObjPreloaded(const GXTexObj* texture, const GXTexRegion* region, u8 map) {
  Context& context = gx();
  const auto image = unpack<bp::TextureImage>(texture->image);
  context.set(unpack<bp::TextureMode>(texture->mode), map);
  context.set(unpack<bp::TextureLod>(texture->lod), map);
  context.set(image, map);
  context.set(unpack<bp::TextureEvenRegion>(region->even), map);
  context.set(unpack<bp::TextureOddRegion>(region->odd), map);
  context.set(bp::TextureAddress{texture->texels / line_size}, map);
  if (palette_entries(image.format) > 0) {
    const GXTlutRegion& palette = palette_region(texture->tlut_name);
    context.set(bp::TexturePalette{palette.position, as<PaletteFormat>(palette.format)}, map);
  }
  context.rescale_later();
}

void GX_LoadTlut(const GXTlutObj* palette, u32 tlut_name) {
  GXTlutRegion& region = palette_region(tlut_name);
  region.format = palette->format;
  constexpr u32 entries_per_line = line_size / 2;
  texture_barrier();
  gx().set(bp::PaletteSource{palette->entries / line_size});
  gx().set(
      bp::PaletteLoad{region.position, (palette->count + entries_per_line - 1) / entries_per_line});
  texture_barrier();
  gx().submit();
}

/// Levels alternate between the regions. RGBA8 puts half of every tile into each, so its levels
/// follow one another in both.
void GX_PreloadEntireTexture(const GXTexObj* texture, const GXTexRegion* region) {
  Context& context = gx();
  TextureShape shape{tiles_of(texture->format), GX_GetTexObjWidth(texture),
                     GX_GetTexObjHeight(texture)};
  if (texture->mipmap) {
    constexpr u32 steps = bp::TextureLod::steps_per_level;
    shape.levels = std::min<u32>((unpack<bp::TextureLod>(texture->lod).max + steps - 1) / steps + 1,
                                 std::bit_width(std::max(shape.width, shape.height)));
  }
  std::array lines{unpack<bp::TextureEvenRegion>(region->even).line,
                   unpack<bp::TextureOddRegion>(region->odd).line};
  texture_barrier();
  for (u32 level = 0; level < shape.levels; ++level) {
    const u32 tiles = shape.tiles_across(level) * shape.tiles_down(level);
    context.set(bp::PreloadSource{
        line_of(context.memory.pointer(texture->texels) + shape.offset_of(level))});
    context.set(bp::PreloadDestination{lines[0]}, 0);
    context.set(bp::PreloadDestination{lines[1]}, 1);
    context.set(bp::Preload{tiles, preload_kind(shape.format)});
    lines = {lines[1] + (shape.format == TextureFormat::rgba8 ? tiles : 0), lines[0] + tiles};
  }
  texture_barrier();
  context.submit();
}

void GX_InvalidateTexAll() {
  texture_barrier();
  for (const bp::TextureInvalidate bank : invalidate_both_banks) gx().set(bank);
  texture_barrier();
}

void GX_InvalidateTexRegion(const GXTexRegion* region) {
  const auto even = unpack<bp::TextureEvenRegion>(region->even);
  const auto odd = unpack<bp::TextureOddRegion>(region->odd);
  texture_barrier();
  invalidate_cache(even.line, even.width_code);
  invalidate_cache(odd.line, odd.width_code);
  texture_barrier();
}

void GX_TexModeSync() { gx().set(bp::Preload{}); }

}  // extern "C"
}  // namespace vaquita::ogc
