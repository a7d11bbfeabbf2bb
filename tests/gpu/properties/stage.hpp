#pragma once

#include "support/gpu_test.hpp"
#include "support/scene.hpp"

namespace vaquita::test {

/// A Gpu with a scene's data in its memory.
struct Stage {
  Memory memory;
  Gpu gpu;

  explicit Stage(const RandomScene& scene, const GpuOptions& options = {.threads = 1})
      : gpu(memory, options) {
    memory.write(0, scene.data);
  }

  /// Digests of everything that a program can see.
  std::vector<u64> outcome() {
    const BoundingBox box = gpu.bounding_box();
    return {hash(*gpu.display_lines()),
            hash(gpu.color_buffer(RandomScene::area)),
            hash(to_image(gpu.depth_buffer(RandomScene::area))),
            box.left,
            box.right,
            box.top,
            box.bottom,
            gpu.token()};
  }
  std::vector<u64> play(ByteSpan commands) {
    gpu.write(commands);
    return outcome();
  }
};

/// Two and seven threads, and every SIMD target.
inline std::vector<GpuOptions> other_machines() {
  std::vector<GpuOptions> all{{.threads = 2}, {.threads = 7}};
  for (const std::string& target : simd_targets()) all.push_back({.threads = 1, .simd = target});
  return all;
}

}  // namespace vaquita::test
