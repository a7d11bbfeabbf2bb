// Where a texture map's data lies, in main memory and in the 1 MiB of texture memory (TMEM).
#pragma once

#include <vaquita/gx/texture_layout.hpp>

namespace vaquita {

/// The bytes of TMEM that one cache tag stands for, and so the size of the smallest cache region.
inline constexpr u32 tmem_tag_size = 512;
/// The bytes of TMEM from one palette position to the next.
inline constexpr u32 palette_position_size = bp::PaletteLoad::position_step;
inline constexpr u32 palette_entry_size = 2;

/// A stretch of TMEM, in bytes. The registers can describe one that reaches past the end.
struct TmemExtent {
  u32 start = 0;
  u32 size = 0;

  constexpr u32 end() const { return start + size; }
  constexpr bool overlaps(TmemExtent other) const {
    return start < other.end() && other.start < end();
  }

  friend constexpr bool operator==(TmemExtent, TmemExtent) = default;
};

/// The cache region that a bp::TextureEvenRegion or a bp::TextureOddRegion describes. Libraries set
/// only 32, 128 and 512 KiB, and the other sizes are extrapolated from those.
template <class Region>
constexpr TmemExtent cache_region(const Region& region) {
  return {region.line * line_size, tmem_tag_size << (region.width_code + region.height_code)};
}

/// The part of TMEM whose cache tags an invalidation drops.
constexpr TmemExtent invalidated_extent(bp::TextureInvalidate range) {
  constexpr u32 step = bp::TextureInvalidate::block_size;
  return {range.start * step, step << range.log2_size};
}

/// The two writes with which libraries empty the whole texture cache, one for each bank of TMEM.
inline constexpr std::array<bp::TextureInvalidate, 2> invalidate_both_banks{
    {{.start = 0, .log2_size = 8}, {.start = 256, .log2_size = 8}}};

constexpr u32 palette_start(u32 position) {
  return tmem_palettes + position * palette_position_size;
}

/// How much of its even region a cached texture is taken to fill. Half of each RGBA8 tile goes to
/// the odd region.
constexpr u32 cached_size(TextureShape shape) {
  return shape.format == TextureFormat::rgba8 ? shape.size() / 2 : shape.size();
}

/// Where in main memory a map that is not preloaded has its texels.
inline u32 texture_address(const Registers& registers, u32 map) {
  return registers.get<bp::TextureAddress>(map).line * line_size;
}

}  // namespace vaquita
