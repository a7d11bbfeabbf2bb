// Counts the rasteriser's work for observers.
#pragma once

#include <vaquita/gpu/observer.hpp>

#include "gpu/handoff/batch.hpp"
#include "gpu/pixel/pixel_engine.hpp"
#include "gpu/tev/program.hpp"
#include "gpu/texture/sampler.hpp"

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
  std::array<Buffer<TileUse>, tile_count> texture_tiles;
};

/// How many quads have 1, 2, 3 and 4 pixels, in 16 bits each: enough for one tile.
class QuadCensus {
 public:
  QuadCensus() = default;
  explicit QuadCensus(u32 pixels) { add(pixels); }

  void add(u32 pixels) { counts_ += of_two_quads[pixels & 0xFF] + of_two_quads[pixels >> 8]; }
  u32 with(u32 pixels) const { return counts_ >> 16 * (pixels - 1) & 0xFFFF; }
  // One multiplication adds up the four counts, each by its weight.
  u32 quads() const { return static_cast<u32>(counts_ * 0x0001'0001'0001'0001 >> 48); }
  u32 pixels() const { return static_cast<u32>(counts_ * 0x0001'0002'0003'0004 >> 48); }

 private:
  static constexpr std::array<u64, 256> of_two_quads = [] {
    const auto of_quad = [](u32 pixels) {
      return pixels == 0 ? 0 : u64{1} << 16 * (std::popcount(pixels) - 1);
    };
    std::array<u64, 256> table{};
    for (u32 pixels = 0; pixels < 256; ++pixels)
      table[pixels] = of_quad(pixels & 0xF) + of_quad(pixels >> 4);
    return table;
  }();

  u64 counts_ = 0;
};

/// One thread's counts. Draws are numbered from the start of the queue.
class Meter {
 public:
  explicit Meter(Readings& readings) : readings_(readings) {}

  void begin_queue(std::size_t draws) { counts_.assign(draws, {}); }
  void begin_tile(u32 tile, const Clear* clear);
  /// Adds this thread's counts to the draws' reports.
  void add_to(std::span<DrawActivity> activities) const;

  /// A triangle has been rasterised in this tile, and `shaded` is what early z has left of it.
  void rasterized(const Triangle& triangle, QuadCensus covered, QuadCensus shaded) {
    Counts& counts = counts_[triangle.origin.draw];
    for (u32 pixels = 1; pixels <= 4; ++pixels)
      counts.quads_by_coverage[pixels] += covered.with(pixels);
    counts.quads_shaded += shaded.quads();
    counts.pixels_shaded += shaded.pixels();
    if (!triangle.state->counted_when_shaded) counts.add_finished(shaded, shaded);
  }
  void looked_up(const Batch& batch, u32 map, const QuadDemands& demands);
  /// The batch's slots hold what the alpha test has left.
  void past_alpha(Batch& batch);
  /// They hold what late z has left as well.
  void written(Batch& batch);

  u32* last_writers(u32 block) { return readings_.last_writers.block(tile_, block); }
  u32 writer_number(u32 draw) const { return static_cast<u32>(readings_.first_draw + draw + 1); }

  bool keeps_tallies() const { return !readings_.tallies.values.empty(); }
  void tally_covered(const Triangle& triangle, u32 block, u32 pixels, u32 shaded);
  /// Where the next batch is to put its LODs, if they are wanted.
  s32* lods_to_tally() { return keeps_tallies() ? lods_.data() : nullptr; }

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

    void add_finished(QuadCensus tested, QuadCensus written) {
      quads_past_alpha += tested.quads();
      quads_written += written.quads();
      pixels_written += written.pixels();
    }
  };

  Readings& readings_;
  std::vector<Counts> counts_;
  u32 tile_ = 0;
  std::array<u32, batch_slots> past_alpha_{};
  PerPixel<s32> lods_{};
  std::array<u64, 1024> recent_tiles_{};  ///< By a hash: the draw and the tile.
};

}  // namespace vaquita::core
