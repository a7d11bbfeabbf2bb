// Gathers what the stages report about the queued draws, and hands it to the observers in the order
// of the stream, whichever threads did the work.
#pragma once

#include <limits>

#include "gpu/command/observer_list.hpp"
#include "gpu/probes/raster_counters.hpp"
#include "gpu/raster/tile_job.hpp"

namespace vaquita::core {

/// The reports on one queue of draws.
struct DrawReports {
  std::vector<TriangleTrace> triangles;
  std::optional<Point> traced_pixel;
  std::vector<FragmentTrace> fragments;
  std::vector<DrawActivity> activities;

  void deliver(const ObserverList& observers) const;
};

class ReportCollector {
 public:
  explicit ReportCollector(u32 workers);

  /// No draws may be queued for either of these.
  void watch(const Watch& watch);
  void forget_last_writers();

  /// Call it for every draw command, empty ones too. `number` counts from the start of the stream.
  void add_draw(u64 number, u32 vertices) {
    if (draw_count_++ == 0) records_.first_draw = number;
    if (watch_.activity) add_activity(number, vertices);
  }
  u32 draw_count() const { return draw_count_; }
  /// Whether the queue has to be drawn before another draw is added.
  bool full() const { return draw_count_ >= (wants_counts(watch_) ? most_counted : most_draws); }

  /// Call it before the screen tiles are drawn.
  void begin_drawing();
  /// Gives a job the places to report to. Workers call it, each with its own number.
  void attach(TileJob& job, u32 worker);
  /// Hands the observers the texture tiles that have been listed, in the order of the draws and
  /// then of the screen tiles, as far as this draw in this screen tile.
  void deliver_texture_tiles(const ObserverList& observers, u32 last_draw, u32 last_tile);
  /// Call it after the tiles are drawn. It leaves the collector ready for the next queue.
  DrawReports collect(GeometryJobs jobs);

  ScreenRecords& records() { return records_; }

 private:
  static constexpr u32 most_draws = std::numeric_limits<decltype(Origin::draw)>::max();
  /// Each of these takes about a kilobyte, here and in the timing model.
  static constexpr u32 most_counted = 8192;

  static constexpr u32 no_part = ~0U;

  /// One draw's texture tiles in one screen tile, and which part has those in the next.
  struct ChainedPart {
    std::span<const TextureTile> tiles;
    u32 next = no_part;
  };

  void add_activity(u64 number, u32 vertices);

  Watch watch_;
  ScreenRecords records_;
  std::vector<std::unique_ptr<RasterCounters>> counters_;  ///< One for each worker.
  u32 draw_count_ = 0;
  DrawReports reports_;
  std::vector<ChainedPart> chained_parts_;
  std::vector<u32> first_parts_;  ///< For each draw.
  u32 first_undelivered_ = 0;     ///< The first draw that may have more texture tiles to come.
};

}  // namespace vaquita::core
