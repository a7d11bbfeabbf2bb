// What each texture map has in the chip's texture cache.
//
// The cache does not notice writes to main memory, so a map can go on drawing texels that memory no
// longer holds. Games depend on both outcomes: a small texture stays stale until it is invalidated,
// and a large one evicts itself, and so is always fresh. The cache's replacement policy is unknown,
// so it is not modelled line by line. A map instead keeps the whole of the texture that it last
// sampled, for as long as all of these hold:
//   - the texture fits the map's even TMEM region;
//   - no draw has sampled another cached map whose even region overlaps that one;
//   - each draw that samples the map names the same address, format, size, levels and regions;
//   - there has been no invalidation.
// Wrap modes, filters and palettes apply after the cache, so they act on the stale texels.
//
// Only sampled_maps() count as sampled. All of this therefore follows from the stream and the
// writes to memory, and nothing else: not from who is watching, nor from when the queue is drawn.
//
// Evidence: libogc's documentation, and games (dolphin-emu/dolphin pulls 3749 and 8350).
// Test: tests/gpu/pipeline/stale_texels.cpp.
#pragma once

#include <memory>

#include "gpu/texture/decoded_texture.hpp"
#include "gx/sampled_maps.hpp"
#include "gx/tmem_layout.hpp"

namespace vaquita::core {

/// Which bytes a map's registers name, and where they are cached.
struct TextureSource {
  TextureShape shape;
  u32 address = 0;
  bool preloaded = false;
  TmemExtent even_region;
  TmemExtent odd_region;

  static TextureSource of_map(const Registers& registers, u32 map) {
    const auto even = registers.get<bp::TextureEvenRegion>(map);
    return {TextureShape::of_map(registers, map), texture_address(registers, map), even.preloaded,
            cache_region(even), cache_region(registers.get<bp::TextureOddRegion>(map))};
  }

  /// Whether the two take turns in the same part of the cache.
  bool competes_with(const TextureSource& other) const {
    return !preloaded && !other.preloaded && even_region.overlaps(other.even_region);
  }

  friend bool operator==(const TextureSource&, const TextureSource&) = default;
};

struct Binding {
  /// What the next draw that samples the map has to do first. Each includes the one before.
  enum class Pending : u8 {
    nothing,
    decode,  ///< Decode the same bytes again, since the palette or a register may have changed.
    fetch,   ///< Read the bytes again.
  };

  /// What the latest draw that sampled the map was given. Null if there is nothing in the cache.
  std::shared_ptr<const DecodedTexture> texture;
  TextureSource source;
  /// The texture has its region to itself, so that writes to main memory do not reach it.
  bool resident = false;
  Pending pending = Pending::fetch;

  void require(Pending work) { pending = std::max(pending, work); }
};

using Bindings = std::array<Binding, map_count>;

}  // namespace vaquita::core
