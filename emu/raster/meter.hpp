// Counts the rasteriser's work for observers.
#pragma once

#include <vaquita/observer.hpp>

#include "raster/batch.hpp"

namespace vaquita::core {

/// A value for each pixel of the EFB, in the EFB's own order.
template <class T>
struct PixelMap {
  std::vector<T> values;

  void reset() { values.assign(std::size_t{tile_count} * tile_pixels, T{}); }
  T* block(u32 tile, u32 number) { return &values[tile * tile_pixels + number * block_pixels]; }
  static u32 index_of(Point pixel) { return tile_at(pixel) * tile_pixels + index_in_tile(pixel); }
  T& at(Point pixel) { return values[index_of(pixel)]; }
};

struct TileUse {
  u32 draw = 0;
  TextureTile tile;
};

/// What the meters of all threads write to. No two threads share a tile.
struct Readings {
  u64 first_draw = 0;  ///< The number of the first queued draw.
  PixelMap<u32> last_writers;
  PixelMap<PixelTally> tallies;  ///< Empty unless they are wanted.
  std::array<std::vector<TileUse>, tile_count> texture_tiles;
};

/// One thread's counts. Draws are numbered from the start of the queue.
class Meter {
 public:
  explicit Meter(Readings& readings) : readings_(readings) {}

  void begin_queue(std::size_t draws) { counts_.assign(draws, {}); }
  void begin_tile(u32 tile, const Clear* clear);
  /// Adds this thread's counts to the draws' reports.
  void add_to(std::span<DrawActivity> activities) const;

  /// A block has been rasterised, and `shaded` is what early z has left of it.
  void covered(const Triangle& triangle, u32 block, u32 pixels, u32 shaded);
  /// The batch's slots hold what the alpha test has left.
  void past_alpha(Batch& batch);
  /// They hold what late z has left as well.
  void written(Batch& batch);

  struct Lookups {
    PerPixel<s32> lods;
    PerPixel<s32> probes;
    std::array<PerPixel<u32>, 2> tiles;  ///< At the finer and the coarser level.
    /// For each slot, the lanes whose tile is not that of an earlier lane of their quad.
    std::array<std::array<u16, batch_slots>, 2> new_tiles;
  };
  Lookups& lookups() { return lookups_; }
  /// The batch has sampled a map, as lookups() describes.
  void sampled(Batch& batch, u32 map);
  void begin_batch() { has_first_lods_ = false; }

 private:
  struct Counts {
    std::array<u64, 5> quads_by_coverage{};
    std::array<u64, 9> lookups_by_lines{};
    u64 quads_shaded = 0;
    u64 quads_past_alpha = 0;
    u64 quads_written = 0;
    u64 pixels_shaded = 0;
    u64 pixels_written = 0;
    u64 filter_passes = 0;
  };

  void finished(const DrawState& state, u32 draw, u32 block, u32 tested, u32 written);
  void note_tile(u32 draw, u32 tile);

  Readings& readings_;
  std::vector<Counts> counts_;
  u32 tile_ = 0;
  std::array<u32, batch_slots> past_alpha_{};
  Lookups lookups_{};
  PerPixel<s32> first_lods_{};
  bool has_first_lods_ = false;
  std::array<u64, 256> recent_tiles_{};
};

}  // namespace vaquita::core
