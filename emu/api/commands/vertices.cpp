#include "api/commands/vertices.hpp"

#include <numeric>

namespace vaquita {
namespace api {
namespace {

constexpr u16 not_in_part = 0xFFFF;

/// Writes the matrix rows that open a vertex: the position's, and then those of `coords`.
void put_matrix_rows(Encoder& out, u32 row, JointCoords coords) {
  out.put(static_cast<u8>(row));
  for (u32 coord = 0; coords.all >> coord != 0; ++coord) {
    if ((coords.all >> coord & 1) == 0) continue;
    const bool second = (coords.second_palette >> coord & 1) != 0;
    out.put(static_cast<u8>(second ? joint_row(max_joints) + row : row));
  }
}

void put_joint(Encoder& out, const Geometry& geometry, const Run& run, u32 vertex,
               JointCoords coords) {
  if (geometry.joints.empty()) return;
  const auto place = std::find(run.palette.begin(), run.palette.end(), geometry.joints[vertex]);
  put_matrix_rows(out, joint_row(static_cast<u32>(place - run.palette.begin())), coords);
}

/// Gathers the vertex first: one append is several times quicker than one for each number.
void put_attributes(Encoder& out, const Geometry& geometry, u32 vertex) {
  std::array<u8, 4 * sizeof(Vec3) + sizeof(Rgba8) + 2 * sizeof(Vec2)> bytes;
  std::size_t size = 0;
  const auto put = [&](float value) {
    const auto word = std::bit_cast<u32>(value);
    for (const int shift : {24, 16, 8, 0}) bytes[size++] = static_cast<u8>(word >> shift);
  };
  for (const auto* vectors :
       {&geometry.positions, &geometry.normals, &geometry.tangents, &geometry.binormals}) {
    if (vectors->empty()) continue;
    const Vec3 v = (*vectors)[vertex];
    for (const float part : {v.x, v.y, v.z}) put(part);
  }
  if (!geometry.colors.empty()) {
    const Rgba8 color = geometry.colors[vertex].to_rgba8();
    for (const u8 part : {color.r, color.g, color.b, color.a}) bytes[size++] = part;
  }
  for (const auto* uvs : {&geometry.uvs, &geometry.uvs2}) {
    if (uvs->empty()) continue;
    const Vec2 uv = (*uvs)[vertex];
    for (const float part : {uv.x, uv.y}) put(part);
  }
  out.append(ByteSpan(bytes).first(size));
}

/// Each part has an array of its own, so that 16 bits can index a mesh of any size. `part_indices`
/// is scratch space for each vertex's index in that array, and is all `not_in_part` before and
/// after.
MeshData::Part make_part(const Geometry& geometry, const MeshData& mesh, const Run& run,
                         std::vector<u16>& part_indices) {
  const std::array sizes = mesh.format.sizes();
  Encoder vertices;
  Encoder commands;
  commands.begin_draw(run.primitive, 0, static_cast<u16>(run.vertices.size()));
  u16 count = 0;
  for (const u32 vertex : run.vertices) {
    if (part_indices[vertex] == not_in_part) {
      part_indices[vertex] = count++;
      put_attributes(vertices, geometry, vertex);
    }
    put_joint(commands, geometry, run, vertex, {});
    for (const u32 size : sizes) {
      if (size > 0) commands.put(part_indices[vertex]);
    }
  }
  for (const u32 vertex : run.vertices) part_indices[vertex] = not_in_part;
  if (mesh.display_list) commands.pad();
  return {Block::of(vertices.take(), UpdateKind::vertex_array),
          Block::of(commands.take(), UpdateKind::vertex_array), run.palette};
}

/// A part's draw command again, with the matrix rows of `coords` in each vertex.
std::shared_ptr<const Block> with_coord_rows(const MeshData& mesh, ByteSpan draw,
                                             JointCoords coords) {
  constexpr std::size_t header_size = 3;  // The opcode, and the number of vertices.
  std::size_t index_bytes = 0;
  for (const u32 size : mesh.format.sizes()) index_bytes += size > 0 ? sizeof(u16) : 0;
  Encoder commands;
  commands.put(draw[0], draw[1], draw[2]);
  const u32 count = read_big_endian<2>(&draw[1]);
  for (u32 vertex = 0; vertex < count; ++vertex) {
    const ByteSpan bytes = draw.subspan(header_size + vertex * (1 + index_bytes), 1 + index_bytes);
    put_matrix_rows(commands, bytes[0], coords);
    commands.append(bytes.subspan(1));
  }
  if (mesh.display_list) commands.pad();
  return Block::of(commands.take(), UpdateKind::vertex_array);
}

}  // namespace

VertexFormat::VertexFormat(const Geometry& geometry)
    : joints(!geometry.joints.empty()),
      normals(!geometry.normals.empty()),
      tangents(!geometry.tangents.empty()),
      colors(!geometry.colors.empty()),
      uvs(!geometry.uvs.empty()),
      uvs2(!geometry.uvs2.empty()),
      has_faces(geometry.primitive < Primitive::lines) {
  for (const u32 joint : geometry.joints) matrices = std::max(matrices, joint + 1);
}

std::array<u32, 6> VertexFormat::sizes() const {
  constexpr u32 vec3 = sizeof(Vec3);
  constexpr u32 vec2 = sizeof(Vec2);
  const u32 normal_vectors = normals + 2 * tangents;
  const u32 color0 = colors ? sizeof(Rgba8) : 0;
  constexpr u32 color1 = 0;
  return {vec3, vec3 * normal_vectors, color0, color1, vec2 * uvs, vec2 * uvs2};
}

u32 VertexFormat::size() const {
  const std::array parts = sizes();
  return std::accumulate(parts.begin(), parts.end(), 0U);
}

void VertexFormat::set_registers(CommandWriter& out, AttributeMode mode, JointCoords coords) const {
  const auto mode_if = [mode](bool present) { return present ? mode : AttributeMode::absent; };
  out.set(cp::VcdLow{.position_matrix = joints,
                     .tex_matrices = coords.all,
                     .position = mode,
                     .normal = mode_if(normals),
                     .color0 = mode_if(colors)});
  out.set(cp::VcdHigh{{mode_if(uvs), mode_if(uvs2)}});
  static const auto floats = Registers::startup().get<cp::VatA>();
  cp::VatA vat = floats;
  vat.three_normals = tangents;
  out.set(vat);
  out.set(xf::InputCounts{colors, u32{normals} + tangents, u32{uvs} + uvs2});
}

void VertexFormat::set_arrays(CommandWriter& out, u32 address) const {
  const std::array parts = sizes();
  const u32 stride = size();
  for (u32 array = 0; array < parts.size(); address += parts[array++]) {
    if (parts[array] == 0) continue;
    out.set(cp::ArrayBase{address}, array);
    out.set(cp::ArrayStride{stride}, array);
  }
}

MeshData::MeshData(const Geometry& geometry, bool as_display_list)
    : format(geometry), display_list(as_display_list) {
  std::vector<u16> part_indices(geometry.positions.size(), not_in_part);
  for (const Run& run : split_into_draws(geometry))
    parts.push_back(make_part(geometry, *this, run, part_indices));
}

std::shared_ptr<const Block> MeshData::commands_of(const Part& part, JointCoords coords) const {
  if (coords.all == 0) return part.commands;
  const std::lock_guard lock(mutex_);
  std::shared_ptr<const Block>& variant = variants_[{&part, coords}];
  if (!variant) variant = with_coord_rows(*this, part.commands->data, coords);
  return variant;
}

ImmediateVertices::ImmediateVertices(const Geometry& geometry) : geometry_(geometry) {
  for (u32 vertex = 0; vertex < geometry.positions.size(); ++vertex)
    put_attributes(attributes_, geometry, vertex);
}

void ImmediateVertices::write(Encoder& encoder, const Run& run, JointCoords coords) const {
  const std::size_t size = attributes_.size() / geometry_.positions.size();
  encoder.begin_draw(run.primitive, 0, static_cast<u16>(run.vertices.size()));
  for (const u32 vertex : run.vertices) {
    put_joint(encoder, geometry_, run, vertex, coords);
    encoder.append(attributes_.bytes().subspan(vertex * size, size));
  }
}

}  // namespace api

Mesh::Mesh(const Geometry& geometry, bool display_list)
    : data_(std::make_shared<const api::MeshData>(geometry, display_list)) {}

}  // namespace vaquita
