// Loads of texture maps, palettes and preloaded texels, and the invalidation of texture caches.
#include "gx/sampled_maps.hpp"
#include "gx/tmem_layout.hpp"
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

constexpr Bug palette_never_named{
    "libogc names a palette only for a texture from GX_InitTexObjCI, so this indexed texture reads "
    "whichever its map had before",
    "make it with GX_InitTexObjCI or TPL_GetTextureCI"};
constexpr Bug palette_loaded_late{
    "libogc takes a palette's place and format from the latest GX_LoadTlut when the texture is "
    "loaded, so this texture misses a palette that is loaded later",
    "call GX_LoadTlut before GX_LoadTexObj"};
constexpr Bug palette_cut_short{
    "libogc loads as many entries as the palette's region holds, which is fewer than it has",
    "use GX_BIGTLUT0 to GX_BIGTLUT3 for up to 1024 entries, or a region of your own"};
constexpr Bug preload_of_wrong_kind{
    "libogc exchanges the ways in which GX_TF_RGBA8 and GX_TF_CI14 are preloaded, which garbles "
    "both",
    "use another format, or GX_LoadTexObj"};
constexpr Bug preload_of_mipmaps{
    "libogc preloads each smaller level of a mipmap where the sampler does not look for it",
    "use GX_LoadTexObj for mipmaps"};

GXTlutRegion& palette_region(u32 name) {
  GXTlutRegion* region = gx().palette_region ? gx().palette_region(name) : nullptr;
  if (!region) throw Error("palette " + std::to_string(name) + " has no region of texture memory");
  return *region;
}

bool reads_wrong_palette(u32 map) {
  const Context& context = gx();
  const u32 position = context.shadow.asked_palette_positions[map];
  const auto loaded = context.palette_formats.find(position);
  // A palette that has not been loaded at all is the stream's rule unloaded-palette.
  if (loaded == context.palette_formats.end()) return false;
  return pack(context.get<bp::TexturePalette>(map)) !=
             pack(bp::TexturePalette{position, loaded->second}) &&
         palette_entries(context.get<bp::TextureImage>(map).format) > 0 &&
         sampled_maps(context.shadow.registers)[map];
}

void name_palette(const GXTexObj& texture, u32 map) {
  Context& context = gx();
  const auto& defaults = context.shadow.palette_regions;
  const GXTlutRegion& region = texture.has_palette ? palette_region(texture.tlut_name)
                                                   : defaults[texture.tlut_name % defaults.size()];
  if (texture.has_palette) context.set(unpack<bp::TexturePalette>(region.look_up), map);
  context.shadow.asked_palette_positions[map] = unpack<bp::PaletteLoad>(region.load).position;
  context.bugs.suspect(texture.has_palette ? palette_loaded_late : palette_never_named,
                       reads_wrong_palette, map);
}

PreloadKind libogc_preload_kind(TextureFormat format) {
  if (format == TextureFormat::cmpr) return PreloadKind::cmpr;
  if (format == TextureFormat::c14x2) return PreloadKind::bits32;
  return tile_shape(format).height == 8 ? PreloadKind::bits4 : PreloadKind::bits8or16;
}

/// libogc takes every level after the first for a square as wide as the level. It has the wrong
/// tile for IA4, and counts each texel of RGBA8 or of depth as a tile.
u32 libogc_tiles_in_level(TextureShape shape, u32 level) {
  if (level > 0) {
    shape.height = shape.width;
    if (shape.format == TextureFormat::ia4) shape.format = TextureFormat::i4;
    if (shape.format == TextureFormat::rgba8 || shape.format > TextureFormat::cmpr)
      return shape.width_at(level) * shape.width_at(level);
  }
  return shape.tiles_across(level) * shape.tiles_down(level);
}

/// The levels that the texture's highest LOD reaches, which are all that its buffer need hold.
TextureShape sampled_shape(const GXTexObj& texture) {
  TextureShape shape{tiles_of(texture.format), GX_GetTexObjWidth(&texture),
                     GX_GetTexObjHeight(&texture)};
  if (texture.mipmap) {
    constexpr u32 steps = bp::TextureLod::steps_per_level;
    shape.levels = (unpack<bp::TextureLod>(texture.lod).max + steps - 1) / steps + 1;
  }
  return hazards::stored_levels(shape);
}

/// A cache region spans 2 to the power of this many blocks of tags.
u32 log2_blocks(auto region) {
  return std::max(region.width_code, 1U) + std::max(region.height_code, 1U) - 2;
}

}  // namespace

extern "C" {

void GX_LoadTexObj(const GXTexObj* texture, u8 map) {
  if (!gx().texture_region) throw Error("GX_LoadTexObj is called before GX_Init");
  GX_LoadTexObjPreloaded(texture, gx().texture_region(const_cast<GXTexObj*>(texture), map), map);
}

void GX_LoadTexObjPreloaded(const GXTexObj* texture, const GXTexRegion* region, u8 map) {
  Context& context = gx();
  const u32 number = one_of(map, GX_MAX_TEXMAP, "the texture map");
  context.set(unpack<bp::TextureMode>(texture->mode), number);
  context.set(unpack<bp::TextureLod>(texture->lod), number);
  context.set(unpack<bp::TextureImage>(texture->image), number);
  context.set(unpack<bp::TextureEvenRegion>(region->even), number);
  context.set(unpack<bp::TextureOddRegion>(region->odd), number);
  context.set(bp::TextureAddress{texture->texels / line_size}, number);
  if (texture->has_palette || is_indexed_format(texture->format)) name_palette(*texture, number);
  context.rescale_later();
}

/// The load is as long as the region, whatever the palette's own count.
void GX_LoadTlut(const GXTlutObj* palette, u32 tlut_name) {
  Context& context = gx();
  GXTlutRegion& region = palette_region(tlut_name);
  const auto load = unpack<bp::PaletteLoad>(region.load);
  if (palette->count * palette_entry_size > load.lines * line_size) report_bug(palette_cut_short);
  region.look_up = pack(bp::TexturePalette{load.position, as<PaletteFormat>(palette->format)});
  context.palette_formats[load.position] = unpack<bp::TexturePalette>(region.look_up).format;
  texture_barrier();
  context.set(bp::PaletteSource{palette->entries / line_size});
  context.set(load);
  texture_barrier();
  context.submit();
}

/// The sampler expects levels to alternate between the two regions, starting with the even one.
/// libogc is one level late in that. It also goes on to the level of one texel, and so past the end
/// of a shorter mipmap, but those tiles are left out here.
void GX_PreloadEntireTexture(const GXTexObj* texture, const GXTexRegion* region) {
  Context& context = gx();
  const TextureShape sampled = sampled_shape(*texture);
  const TextureShape counted{as<TextureFormat>(texture->format), sampled.width, sampled.height};
  const bool fills_both_regions = sampled.format == TextureFormat::rgba8;
  const PreloadKind kind = libogc_preload_kind(counted.format);
  if (fills_both_regions || kind == PreloadKind::bits32) report_bug(preload_of_wrong_kind);
  if (sampled.levels > 1) report_bug(preload_of_mipmaps);

  const u32 levels = texture->mipmap ? std::bit_width(std::max(sampled.width, sampled.height)) : 1;
  const u32 tile_size = kind == PreloadKind::bits32 ? 2 * line_size : line_size;
  std::array lines{unpack<bp::TextureEvenRegion>(region->even).line,
                   unpack<bp::TextureOddRegion>(region->odd).line};
  u32 offset = 0;
  texture_barrier();
  for (u32 level = 0; level < levels; ++level) {
    const u32 tiles = libogc_tiles_in_level(counted, level);
    const u32 first = level == 0 ? 0 : (level - 1) % 2;
    context.set(bp::PreloadSource{line_of(context.memory.pointer(texture->texels) + offset)});
    context.set(bp::PreloadDestination{lines[first]}, 0);
    context.set(bp::PreloadDestination{lines[1 - first]}, 1);
    const u32 sent = unpack<bp::Preload>(tiles).tiles;
    context.set(bp::Preload{std::min(sent, (sampled.size() - offset) / tile_size), kind});

    const u32 advance = level == 0 ? sent : tiles;
    lines[level % 2] += advance;
    if (fills_both_regions) lines[1 - level % 2] += advance;
    offset = std::min(sampled.size(), offset + advance * tile_shape(sampled.format).bytes);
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
  const auto invalidate = [&](auto half) {
    constexpr u32 lines_per_block = bp::TextureInvalidate::block_size / line_size;
    gx().set(bp::TextureInvalidate{
        half.line / lines_per_block,
        region->is_32_bit_mipmap ? log2_blocks(even) + log2_blocks(odd) - 2 : log2_blocks(half)});
  };
  texture_barrier();
  invalidate(even);
  if (odd.width_code > 1) invalidate(odd);
  texture_barrier();
}

void GX_TexModeSync() { gx().set(bp::Preload{}); }

}  // extern "C"
}  // namespace vaquita::ogc
