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
struct Finishing;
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
  const Finishing* finishing = nullptr;
  const PixelEngine* engine = nullptr;

  /// Depth is tested before shading. That is done wherever it gives the same picture.
  bool early_depth = false;
  bool late_depth = false;
  /// Every covered sample gets a colour that owes nothing to the one before.
  bool opaque = false;
  /// A fragment that an opaque one will cover need not be shaded.
  bool expendable = false;
  /// Fragments of different triangles may be shaded side by side in one block.
  bool mergeable = false;
  /// A Meter can tell what becomes of a fragment only by seeing it shaded.
  bool counted_when_shaded = false;

  /// The parts that changed for this draw were allocated just before it.
  void prefetch_with_parts(std::ptrdiff_t reach) const {
    prefetch<Intent::read>(this, -reach, reach + sizeof(DrawState));
  }
};

}  // namespace vaquita::core
