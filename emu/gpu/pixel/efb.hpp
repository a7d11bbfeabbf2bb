// The embedded framebuffer (EFB), stored as the kernels read it: by screen tile, then by block.
#pragma once

#include <optional>
#include <vector>

#include "base/aligned.hpp"
#include "gpu/handoff/screen_tiles.hpp"

namespace vaquita::core {

/// Bounds on the depths of a screen tile's first sample.
struct DepthRange {
  s32 least = 0;
  s32 greatest = 0;
  bool exact = false;  ///< Some pixel has each of the two.

  friend bool operator==(DepthRange, DepthRange) = default;
};

/// One sample of each of a tile's pixels. A change of format converts nothing, so colours are the
/// hardware's 24-bit words; the top byte means nothing. RGB565 and 16-bit depths, whose place in
/// the console's words is unknown, are kept widened to RGB8 and 24 bits.
struct TileSamples {
  alignas(64) std::array<u32, screen_tile_pixels> color;
  alignas(64) std::array<u32, screen_tile_pixels> depth;
  /// Whatever writes the first sample's `depth` keeps this true, or else resets it.
  std::optional<DepthRange> depth_range;
};

class Efb {
 public:
  TileSamples& at(u32 tile, u32 sample) { return tiles_[sample * screen_tile_count + tile]; }
  const TileSamples& at(u32 tile, u32 sample) const {
    return tiles_[sample * screen_tile_count + tile];
  }

  u32 samples() const { return static_cast<u32>(tiles_.size()) / screen_tile_count; }
  /// Antialiasing is rare, so its two further samples exist only once they have been asked for.
  void add_samples() {
    tiles_.reserve(max_samples * screen_tile_count);
    while (samples() < max_samples) tiles_.push_back(tiles_[tiles_.size() % screen_tile_count]);
  }

 private:
  using Tiles = std::vector<TileSamples, AlignedAllocator<TileSamples>>;

  Tiles tiles_ = Tiles(screen_tile_count);
};

}  // namespace vaquita::core
