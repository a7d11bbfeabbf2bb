// Turns a Geometry into the vertex formats, arrays and draw commands that the GPU reads.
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
  u32 matrices = 1;  ///< How many matrices the joints choose from.

  explicit VertexFormat(const Geometry& geometry);

  /// The bytes of each Attribute, from position to tex1, or 0 where one is absent.
  std::array<u32, 6> sizes() const;
  u32 size() const;
  /// Describes the vertex to both CP and XF. A console hangs if the two disagree.
  void set_registers(CommandWriter& out, AttributeMode mode) const;
  /// Points each attribute's array into the interleaved vertices at `address`.
  void set_arrays(CommandWriter& out, u32 address) const;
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

/// Writes draw commands that carry their vertices with them.
void write_immediate(Encoder& encoder, const Geometry& geometry,
                     const std::vector<std::vector<u32>>& runs);

/// The matrix memory rows at which a joint's position and normal matrices start.
constexpr u32 joint_row(u32 joint) { return 3 * joint; }

}  // namespace vaquita::api
