// The vertices and faces of draws, before and after the transform unit.
#pragma once

#include <vaquita/analysis/inspect/inspector.hpp>

namespace vaquita::inspect {

/// The parts of a VertexTrace that place a vertex.
struct PlacedVertex {
  bool skipped = false;  ///< Its position index is all ones, so the rest means nothing.
  std::array<float, 3> model{};
  std::array<float, 3> normal{};
  std::array<float, 3> eye{};
  std::array<float, 3> eye_normal{};
  std::array<float, 4> clip{};
  u32 matrix_row = 0;
  Rgba8 color;  ///< Channel 0 after lighting, or white if the draw has no channel.
};

struct DrawGeometry {
  CommandIndex command = 0;
  Primitive primitive{};
  std::vector<PlacedVertex> vertices;
  /// Indices into `vertices`. A line or a point repeats its last.
  std::vector<std::array<u32, 3>> faces;
  ProjectionKind projection{};
  Cull cull{};
};

/// A frame's later draws are left out once it has had this many vertices.
inline constexpr std::size_t max_traced_vertices = 500'000;

/// The draws of the frame, in order. It takes one run of the frame.
std::vector<DrawGeometry> trace_geometry(Inspector& inspector);
/// One draw, which it seeks to. Throws Error for another command.
DrawGeometry trace_geometry(Inspector& inspector, CommandIndex draw);

}  // namespace vaquita::inspect
