#pragma once

#include "base/arena.hpp"

namespace vaquita::core {

// Each stage defines its own parts.
struct FetchState;
struct TransformState;
struct Matrices;
struct Lights;
struct SetupState;
struct Program;
struct TevConstants;
struct Sampler;
struct PostTevState;
struct PixelEngine;

/// The registers of a queued draw, compiled into the forms that the kernels want. The parts are
/// immutable, and each is shared by successive draws until one of its registers changes.
struct DrawState {
  const FetchState* fetch = nullptr;
  const TransformState* transform = nullptr;
  const Matrices* matrices = nullptr;
  const Matrices* post_matrices = nullptr;
  const Matrices* normal_matrices = nullptr;
  const Lights* lights = nullptr;
  const SetupState* setup = nullptr;

  const Program* program = nullptr;
  const TevConstants* constants = nullptr;
  std::array<const Sampler*, 8> samplers{};
  const PostTevState* post_tev = nullptr;
  const PixelEngine* engine = nullptr;

  /// Depth is tested before shading. The registers ask for that, or it gives the same picture.
  bool early_depth = false;
  bool late_depth = false;
  /// The late test is of an antialiased buffer, so shading has to give each sample a depth.
  bool depth_per_sample = false;
  /// Every sample that is covered, and passes an early depth test, gets a colour that does not
  /// depend on the one that was there.
  bool opaque = false;
  /// Samples that an opaque draw covers later need not be shaded, since they leave no other mark.
  bool skip_if_hidden = false;
  /// Different triangles may share one slot of a batch.
  bool shares_slots = false;
  /// An observer wants counts that are known only after shading, such as how many pixels pass the
  /// alpha test.
  bool counted_when_shaded = false;

  /// Prefetches this state and the `reach` bytes before it. The parts that changed for its draw lie
  /// there, because they were allocated just before it.
  [[gnu::always_inline]] void prefetch_with_parts(std::ptrdiff_t reach) const {
    prefetch<Intent::read>(this, -reach, reach + sizeof(DrawState));
  }
};

}  // namespace vaquita::core
