// Turns a Geometry into the vertex formats, arrays and draw commands that the GPU reads.
#pragma once

#include <mutex>

#include "api/commands/heap.hpp"
#include "api/meshes/topology.hpp"

namespace vaquita::api {

/// The texture coordinates whose matrix each vertex chooses by its joint, with a bit for each.
struct JointCoords {
  u32 all = 0;
  u32 second_palette = 0;  ///< The others use the matrices that move the positions.

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the comparison with 0 for one of pointers.
  friend auto operator<=>(JointCoords, JointCoords) = default;
};

/// Which attributes there are. All are floats but the colour, and they lie in the stream's order.
struct VertexFormat {
  bool joints = false;
  bool normals = false;
  bool tangents = false;
  bool colors = false;
  bool uvs = false;
  bool uvs2 = false;
  bool has_faces = false;  ///< Lines and points have none.
  u32 matrices = 1;        ///< How many matrices the joints choose from.

  explicit VertexFormat(const Geometry& geometry);

  /// The bytes of each Attribute, from position to tex1, or 0 where one is absent.
  std::array<u32, 6> sizes() const;
  u32 size() const;
  /// Describes the vertex to both CP and XF. A console hangs if the two disagree.
  void set_registers(CommandWriter& out, AttributeMode mode, JointCoords coords) const;
  /// Points each attribute's array into the interleaved vertices at `address`.
  void set_arrays(CommandWriter& out, u32 address) const;
};

struct MeshData {
  /// One draw command, and the vertices that it indexes.
  struct Part {
    std::shared_ptr<const Block> vertices;
    std::shared_ptr<const Block> commands;
    std::vector<u8> palette;  ///< As in Run.
  };

  MeshData(const Geometry& geometry, bool as_display_list);

  /// A part's commands. GX cannot index a matrix's number, so each vertex carries one for each of
  /// `coords`. Those depend on the material, so such commands are made when they are first needed.
  std::shared_ptr<const Block> commands_of(const Part& part, JointCoords coords) const;

  VertexFormat format;
  bool display_list;
  std::vector<Part> parts;

 private:
  mutable std::mutex mutex_;  ///< Streams on several threads may share a mesh.
  mutable std::map<std::pair<const Part*, JointCoords>, std::shared_ptr<const Block>> variants_;
};

/// The attributes of a valid geometry's vertices, as the GPU reads them.
class EncodedVertices {
 public:
  EncodedVertices(const Geometry& geometry, const VertexFormat& format);

  ByteSpan attributes_of(u32 vertex) const { return {&attributes_[vertex * size_], size_}; }
  /// Writes a draw command that carries its vertices with it.
  void write_draw(Encoder& encoder, const Run& run, JointCoords coords) const;

 private:
  ByteSpan joints_;
  std::size_t size_;
  std::vector<u8> attributes_;  ///< Of each vertex in turn.
};

/// The matrix memory rows at which a joint's position and normal matrices start.
constexpr u32 joint_row(u32 joint) { return 3 * joint; }

}  // namespace vaquita::api
