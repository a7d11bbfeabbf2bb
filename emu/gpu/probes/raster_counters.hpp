// Counts the rasteriser's work for observers. None of this runs unless one of them asks.
//
// The counts are the console's, not the emulator's: a pixel that the emulator never shades, because
// a later draw hides it, counts all the same.
#pragma once

#include <vaquita/gpu/observer.hpp>

#include "gpu/handoff/batch.hpp"
#include "gpu/pixel/pixel_engine.hpp"
#include "gpu/probes/pixel_map.hpp"
#include "gpu/probes/quad_histogram.hpp"
#include "gpu/probes/texture_tile_log.hpp"
#include "gpu/tev/program.hpp"

namespace vaquita::core {

constexpr bool wants_counts(const Watch& watch) {
  return watch.activity || watch.tallies || watch.layers || watch.writers;
}

/// What is recorded by place on the screen. All threads write to it, each within its own screen
/// tile.
struct ScreenRecords {
  u64 first_draw = 0;            ///< The number of the first queued draw.
  PixelMap<PixelLayers> layers;  ///< Empty unless they are wanted.
  PixelMap<u32> last_writers;
  PixelMap<PixelTally> tallies;  ///< Empty unless they are wanted.
  bool counts_lookups = false;
  bool lists_texture_tiles = false;
  std::array<TextureTileList, screen_tile_count> texture_tiles;
};

/// The pixels of a block that a triangle covers, and those of them that early z has left.
struct TestedBlock {
  u16 covered;
  u16 shaded;
  u32 block;
};

/// One thread's counts. Draws are numbered from the start of the queue.
class RasterCounters {
 public:
  explicit RasterCounters(ScreenRecords& records) : records_(records) {}

  void begin_queue(std::size_t draws) { counts_.assign(draws, {}); }
  /// The clear, if there is one, wipes the last writers and layers of the pixels that it covers.
  void begin_tile(u32 tile, const Clear* clear);
  /// Adds this thread's counts to the draws' reports.
  void add_to(std::span<DrawActivity> activities) const;

  /// A triangle has been rasterised in this tile.
  void rasterized(const Triangle& triangle, std::span<const TestedBlock> blocks) {
    QuadHistogram covered;
    QuadHistogram shaded;
    for (const TestedBlock block : blocks) {
      covered.add(block.covered);
      shaded.add(block.shaded);
    }
    Counts& counts = counts_[triangle.origin.draw];
    for (u32 pixels = 1; pixels <= quad_pixels; ++pixels)
      counts.quads_by_coverage[pixels] += covered.quads_with(pixels);
    counts.quads_shaded += shaded.quads();
    counts.pixels_shaded += shaded.pixels();
    if (!triangle.state->counted_when_shaded) counts.add_finished(shaded, shaded);
  }
  bool counts_lookups() const { return records_.counts_lookups; }
  /// Some blocks of this triangle's draw have made one look-up in a map.
  void looked_up(const Triangle& triangle, u32 map, TexelReads& reads);
  const TextureTileLog& texture_tiles() const { return texture_tiles_; }
  /// The batch's slots hold what the alpha test has left.
  void past_alpha(Batch& batch);
  /// They hold what late z has left as well.
  void written(Batch& batch);

  u32* last_writers(u32 block) { return records_.last_writers.block(tile_, block); }
  /// What last_writers holds for a queued draw.
  u32 writer_number(u32 draw) const { return static_cast<u32>(records_.first_draw + draw + 1); }

  bool keeps_layers() const { return !records_.layers.values.empty(); }
  /// Adds a batch that has been written, in these colours, to the layers of its pixels.
  void add_layers(Batch& batch, const Argb* colors);

  bool keeps_tallies() const { return !records_.tallies.values.empty(); }
  PixelTally* tallies(u32 block) { return records_.tallies.block(tile_, block); }
  /// Where the next batch is to put its LODs, if they are wanted.
  s32* lods_to_tally() { return keeps_tallies() ? lods_.data() : nullptr; }

 private:
  static constexpr u32 most_lines = 8;

  struct Counts {
    // Unlike those of DrawActivity, these two have an unused entry 0.
    std::array<u64, quad_pixels + 1> quads_by_coverage{};
    std::array<u64, most_lines + 1> lookups_by_lines{};
    u64 quads_shaded = 0;
    u64 quads_past_alpha = 0;
    u64 quads_written = 0;
    u64 pixels_shaded = 0;
    u64 pixels_past_alpha = 0;
    u64 pixels_written = 0;
    u64 pixels_transparent = 0;
    u64 pixels_unlisted = 0;
    u64 filter_passes = 0;

    void add_finished(QuadHistogram tested, QuadHistogram written) {
      quads_past_alpha += tested.quads();
      quads_written += written.quads();
      pixels_past_alpha += tested.pixels();
      pixels_written += written.pixels();
    }
  };

  ScreenRecords& records_;
  std::vector<Counts> counts_;
  u32 tile_ = 0;
  std::array<u32, batch_slots> past_alpha_{};  ///< For each slot of the current batch, its pixels.
  PerPixel<s32> lods_{};
  TextureTileLog texture_tiles_;
};

}  // namespace vaquita::core
