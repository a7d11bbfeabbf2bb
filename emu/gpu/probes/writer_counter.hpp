// Counts the pixels of an area by the draw that wrote them last.
#pragma once

#include <span>

#include "base/workers.hpp"
#include "gpu/handoff/kernels.hpp"
#include "gpu/probes/pixel_map.hpp"

namespace vaquita::core {

struct WriterCount {
  u32 writer = 0;  ///< As in Gpu::last_writers, but never 0.
  u32 pixels = 0;
};

class WriterCounter {
 public:
  WriterCounter(PixelMap<u32>& last_writers, const Kernels& kernels, Workers& workers)
      : last_writers_(last_writers), kernels_(kernels), workers_(workers) {}

  PixelMap<u32>& last_writers() const { return last_writers_; }
  /// A list for each screen tile, in which a writer may come more than once.
  std::span<const std::vector<WriterCount>> count(Rect area);

 private:
  PixelMap<u32>& last_writers_;
  const Kernels& kernels_;
  Workers& workers_;
  std::array<std::vector<WriterCount>, screen_tile_count> counts_;
};

}  // namespace vaquita::core
