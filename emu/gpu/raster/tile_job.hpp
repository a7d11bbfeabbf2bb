#pragma once

#include "gpu/handoff/batch.hpp"
#include "gpu/pixel/efb.hpp"
#include "gpu/pixel/pixel_engine.hpp"
#include "gpu/probes/meter.hpp"
#include "gpu/tev/finishing.hpp"
#include "gpu/tev/program.hpp"
#include "gpu/transform/job.hpp"

namespace vaquita::core {

/// What one triangle covers of one block.
struct Fragment {
  // Above its coverage, `bits` has the block's number and two of the DrawState's flags.
  static constexpr int block_shift = 56;
  static constexpr u64 opaque = u64{1} << 48;
  static constexpr u64 expendable = u64{1} << 49;

  const Triangle* triangle;
  u64 bits;

  u32 block() const { return static_cast<u32>(bits >> block_shift); }
  Coverage coverage() const { return bits & in_every_sample(0xFFFF); }
};

/// What a thread keeps from one tile to the next.
struct TileScratch {
  Batch batch{};
  std::array<Fragment, 4096> fragments{};
  Buffer<const Triangle*> triangles;
  BoundingBox drawn;  ///< Grows with every tile.
};

struct TileJob {
  Efb& efb;
  u32 tile = 0;
  const Clear* clear = nullptr;  ///< Comes before the triangles.
  std::span<const std::unique_ptr<GeometryJob>> geometry;
  TileScratch& scratch;

  Meter* meter = nullptr;
  std::optional<Point> probed_pixel{};  ///< Set only if it lies in this tile.
  std::vector<FragmentTrace>* traces = nullptr;
};

}  // namespace vaquita::core
