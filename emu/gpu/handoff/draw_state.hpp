// The registers of a queued draw, compiled into the forms that the kernels want. The parts are
// immutable, and each is shared by successive draws until one of its registers changes.
#pragma once

#include "base/arena.hpp"

namespace vaquita::core {

// Each stage defines its own parts.
struct FetchState;
struct TransformState;
class TransformConstants;
struct Matrices;
struct Lights;
struct SetupState;
struct Program;
struct TevConstants;
struct Sampler;
struct PostTevState;
struct PixelEngine;

/// By map. Only those that the program looks up are there.
using Samplers = std::array<const Sampler*, 8>;

struct PixelParts {
  const SetupState* setup = nullptr;
  const Program* program = nullptr;
  const TevConstants* constants = nullptr;
  const PostTevState* post_tev = nullptr;
  const PixelEngine* engine = nullptr;
  const Samplers* samplers = nullptr;
};

/// All that a triangle's pixels depend on. Draws that differ only in their geometry share one, and
/// are therefore shaded together.
struct PixelState : PixelParts {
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
  /// The two triangles of an upright rectangle may be drawn as one.
  bool joins_rectangles = false;
  /// An observer wants counts that are known only after shading, such as how many pixels pass the
  /// alpha test.
  bool counted_when_shaded = false;

  const Sampler& sampler(u32 map) const { return *(*samplers)[map]; }
};

struct DrawState {
  const FetchState* fetch = nullptr;
  const TransformState* transform = nullptr;
  const TransformConstants* constants = nullptr;
  const Matrices* matrices = nullptr;
  const Matrices* post_matrices = nullptr;
  const Matrices* normal_matrices = nullptr;
  const Lights* lights = nullptr;
  const SetupState* setup = nullptr;
  const PixelState* pixels = nullptr;

  friend bool operator==(const DrawState&, const DrawState&) = default;
};

/// Prefetches a state and the `reach` bytes before it. The parts that changed for it lie there,
/// because they were allocated just before it.
template <class State>
[[gnu::always_inline]] inline void prefetch_with_parts(const State* state, std::ptrdiff_t reach) {
  prefetch<Intent::read>(state, -reach, reach + sizeof(State));
}

}  // namespace vaquita::core
