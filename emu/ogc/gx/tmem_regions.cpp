// How texture memory (TMEM) is divided into caches and palettes, by default or by the program.
#include "gx/tmem_layout.hpp"
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

constexpr u32 cache_size = 0x8000;
constexpr u32 high_bank = tmem_size / 2;
// The top quarter of TMEM holds sixteen small palettes, and then four big ones.
constexpr u32 small_palettes = 0xC'0000;
constexpr u32 small_palette_size = 0x2000;
constexpr u32 big_palettes = 0xE'0000;
constexpr u32 big_palette_size = 0x8000;
constexpr u32 gamecube_indexed_regions = 4;

constexpr Bug palette_region_too_large{
    "libogc keeps only 8 bits of a palette region's size, so one of GX_TLUT_4K or more loads "
    "nothing",
    "use GX_TLUT_2K at most"};

/// A cache of size GX_TEXCACHE_32K has both codes 3; each size after it adds one. libogc takes
/// GX_TEXCACHE_NONE for 32 KiB.
u32 size_code(u8 size) {
  at_most(size, GX_TEXCACHE_NONE, "the cache's size");
  return bp::TextureEvenRegion::code_for_32k + (size <= GX_TEXCACHE_512K ? size : 0);
}

u32 tmem_line(u32 address) {
  return at_most(address, tmem_size - 1, "the TMEM address") / line_size;
}

GXTexRegion cache_of_32k(u32 even_address, u32 odd_address, bool is_32_bit_mipmap = false) {
  GXTexRegion region;
  GX_InitTexCacheRegion(&region, is_32_bit_mipmap, even_address, GX_TEXCACHE_32K, odd_address,
                        GX_TEXCACHE_32K);
  return region;
}

// Palettes lie in the high bank, so on both consoles the regions of indexed textures are wholly in
// the low one.

void divide_gamecube_caches(Context& context) {
  for (u32 number = 0; number < GX_MAX_TEXMAP; ++number)
    context.direct_regions[number] =
        cache_of_32k(cache_size * number, high_bank + cache_size * number);
  for (u32 number = 0; number < gamecube_indexed_regions; ++number) {
    const u32 even = cache_size * (GX_MAX_TEXMAP + 2 * number);
    context.indexed_regions[number] = cache_of_32k(even, even + cache_size);
  }
}

/// Each load takes the next region in turn, whatever its map.
GXTexRegion* gamecube_texture_region(GXTexObj* texture, u8 /*map*/) {
  Context& context = gx();
  if (is_indexed_format(texture->format))
    return &context.indexed_regions[context.indexed_loads++ % gamecube_indexed_regions];
  return &context.direct_regions[context.direct_loads++ % GX_MAX_TEXMAP];
}

/// Each map has 64 KiB of the low bank, and shares 64 KiB of the high bank with the map four away.
/// Odd maps start in the high bank.
void divide_wii_caches(Context& context) {
  for (u32 map = 0; map < GX_MAX_TEXMAP; ++map) {
    const u32 low = 2 * cache_size * map;
    const u32 shared = high_bank + 2 * cache_size * (map % 4);
    const auto in_both_banks = [&](u32 high, bool mipmap) {
      return map % 2 == 0 ? cache_of_32k(low, high, mipmap) : cache_of_32k(high, low, mipmap);
    };
    context.indexed_regions[map] = cache_of_32k(low, low + cache_size);
    context.direct_regions[map] = in_both_banks(shared + cache_size * (map / 4), false);
    context.mipmap_regions[map] = in_both_banks(shared, true);
  }
}

GXTexRegion* wii_texture_region(GXTexObj* texture, u8 map) {
  Context& context = gx();
  const u32 number = map % GX_MAX_TEXMAP;
  if (is_indexed_format(texture->format)) return &context.indexed_regions[number];
  if (texture->mipmap) return &context.mipmap_regions[number];
  return &(texture->format == GX_TF_CMPR ? context.indexed_regions
                                         : context.direct_regions)[number];
}

GXTlutRegion* default_palette_region(u32 name) {
  return name <= GX_BIGTLUT3 ? &gx().shadow.palette_regions[name] : nullptr;
}

}  // namespace

void init_tmem() {
  Context& context = gx();
  (context.is_gamecube ? divide_gamecube_caches : divide_wii_caches)(context);
  for (u32 name = GX_TLUT0; name <= GX_BIGTLUT3; ++name) {
    const bool big = name >= GX_BIGTLUT0;
    GX_InitTlutRegion(&context.shadow.palette_regions[name],
                      big ? big_palettes + big_palette_size * (name - GX_BIGTLUT0)
                          : small_palettes + small_palette_size * name,
                      big ? GX_TLUT_1K : GX_TLUT_256);
  }
  GX_SetTexRegionCallback(context.is_gamecube ? gamecube_texture_region : wii_texture_region);
  GX_SetTlutRegionCallback(default_palette_region);
  GX_InvalidateTexAll();
}

extern "C" {

void GX_InitTexCacheRegion(GXTexRegion* region, u8 is_32_bit_mipmap, u32 even_address, u8 even_size,
                           u32 odd_address, u8 odd_size) {
  const u32 even = size_code(even_size);
  const u32 odd = size_code(odd_size);
  *region = {pack(bp::TextureEvenRegion{tmem_line(even_address), even, even}),
             pack(bp::TextureOddRegion{tmem_line(odd_address), odd, odd}), is_32_bit_mipmap, 0};
}

void GX_InitTexPreloadRegion(GXTexRegion* region, u32 even_address, u32 even_size, u32 odd_address,
                             u32 odd_size) {
  *region = {pack(bp::TextureEvenRegion{.line = tmem_line(even_address), .preloaded = true}),
             pack(bp::TextureOddRegion{.line = tmem_line(odd_address)}), 0, even_size + odd_size};
}

void GX_InitTlutRegion(GXTlutRegion* region, u32 address, u16 size) {
  check_range(address, tmem_palettes, tmem_size - 1, "the palette's TMEM address");
  if (size >= GX_TLUT_4K) report_bug(palette_region_too_large);
  *region = {.load = pack(
                 bp::PaletteLoad{(address - tmem_palettes) / palette_position_size, as<u8>(size)}),
             .look_up = 0,
             .unused = {}};
}

GXTexRegionCallback GX_SetTexRegionCallback(GXTexRegionCallback callback) {
  return std::exchange(gx().texture_region, callback);
}

GXTlutRegionCallback GX_SetTlutRegionCallback(GXTlutRegionCallback callback) {
  return std::exchange(gx().palette_region, callback);
}

}  // extern "C"
}  // namespace vaquita::ogc
