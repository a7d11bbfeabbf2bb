// Geometry as the command processor reads it.
#pragma once

#include <vaquita/api/geometry.hpp>

#include "api/commands/heap.hpp"

namespace vaquita::api {

/// Which attributes there are. All are floats but the colour, and they lie in the stream's order.
struct VertexFormat {
  bool joints = false;
  bool normals = false;
  bool tangents = false;
  bool colors = false;
  bool uvs = false;
  bool uvs2 = false;
  u32 matrices = 1;  ///< How many the joints need.

  explicit VertexFormat(const Geometry& geometry);

  /// In bytes, by Attribute; 0 if absent.
  std::array<u32, 6> sizes() const;
  u32 size() const;
  /// Tells CP and XF, which hang a console if they disagree.
  void describe(CommandWriter& out, AttributeMode mode) const;
  void point_arrays(CommandWriter& out, u32 address) const;
};

struct MeshData {
  /// One draw command, and the vertices that it indexes.
  struct Part {
    std::shared_ptr<const Block> vertices;
    std::shared_ptr<const Block> commands;
  };

  VertexFormat format;
  bool display_list = false;
  std::vector<Part> parts{};
};

/// Draw commands that carry their vertices with them.
void write_immediate(Encoder& encoder, const Geometry& geometry,
                     const std::vector<std::vector<u32>>& runs);

/// The matrix memory rows at which a joint's position and normal matrices start.
constexpr u32 joint_row(u32 joint) { return 3 * joint; }

}  // namespace vaquita::api
