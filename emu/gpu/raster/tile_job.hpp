// What a thread is given to draw one screen tile.
#pragma once

#include "base/aligned.hpp"
#include "gpu/pixel/efb.hpp"
#include "gpu/pixel/pixel_engine.hpp"
#include "gpu/probes/raster_counters.hpp"
#include "gpu/raster/packed_batches.hpp"
#include "gpu/tev/post_tev.hpp"
#include "gpu/tev/program.hpp"
#include "gpu/transform/job.hpp"

namespace vaquita::core {

/// What a thread keeps from one tile to the next.
struct TileScratch : AlignedByHand {
  Batch batch{};
  PackedBatches packed{};
  std::array<CoveredBlock, 4096> covered_blocks{};
  Buffer<const Triangle*> triangles;
  BoundingBox drawn;  ///< Round all that this thread has written.
};

/// How far a screen tile has come. It is drawn in one go, unless its TextureTileLog fills up.
struct TileProgress {
  u32 tile = 0;
  bool paused = false;
  u32 triangles_drawn = 0;
  u32 next_draw = 0;  ///< If it is paused. Counted from the start of the queue.
};

struct TileJob {
  Efb& efb;
  u32 tile = 0;
  const Clear* clear = nullptr;  ///< Comes before the triangles.
  GeometryJobs geometry;
  TileScratch& scratch;
  TileProgress& progress;

  RasterCounters* counters = nullptr;   ///< Null unless an observer wants counts.
  std::optional<Point> traced_pixel{};  ///< Set only if it lies in this tile.
  std::vector<FragmentTrace>* traces = nullptr;
};

}  // namespace vaquita::core
