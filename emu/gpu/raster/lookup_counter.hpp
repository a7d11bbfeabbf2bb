// Counts the texture look-ups of one screen tile. A console makes them for hidden pixels too, and
// for each triangle's quads separately, so they are counted as triangles are rasterised, apart from
// the shading.
#pragma once

#include "gpu/probes/texel_reads.hpp"
#include "gpu/raster/tile_job.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

class LookupCounter {
 public:
  /// The job's batch is used as scratch space by add and flush.
  explicit LookupCounter(TileJob& job) : job_(job) {}

  /// Adds what early z has left of a textured triangle.
  void add(const Triangle& triangle, std::span<const CoveredBlock> blocks);
  /// Counts the blocks that are still waiting for others of their draw.
  void flush();
  /// For count_lookups: the batch makes a look-up at these coordinates.
  void count(u32 map, const Coordinates& at, const Slopes& slopes);

 private:
  void interpolate(u32 coord);
  void count(u32 map);

  TileJob& job_;
  u32 waiting_ = 0;
  // Both are left uninitialised, since most frames count nothing.
  std::array<CoveredBlock, batch_slots> blocks_;
  QuadLookups lookups_;
};

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
