#include "api/commands/vertices.hpp"

#include <cstring>
#include <numeric>

#include "base/arena.hpp"

namespace vaquita {
namespace api {
namespace {

constexpr u16 not_in_part = 0xFFFF;
/// One for the position, and one for each texture coordinate.
constexpr std::size_t most_matrix_rows = 9;

/// Vertices are copied in whole pieces of this size, which is far quicker than by their own size.
constexpr std::size_t vertex_piece_size = 32;

/// Writes the matrix rows that open a vertex: the position's, and then those of `coords`. Returns
/// their end.
u8* put_matrix_rows(u8* out, u32 row, JointCoords coords) {
  *out++ = static_cast<u8>(row);
  for (u32 coord = 0; coords.all >> coord != 0; ++coord) {
    if ((coords.all >> coord & 1) == 0) continue;
    const bool second = (coords.second_palette >> coord & 1) != 0;
    *out++ = static_cast<u8>(second ? joint_row(max_joints) + row : row);
  }
  return out;
}

u32 row_in_palette(const Run& run, u8 joint) {
  return joint_row(static_cast<u32>(std::ranges::find(run.palette, joint) - run.palette.begin()));
}

/// Writes a Vec2 or a Vec3 in the console's byte order.
template <class Vector>
void put_value(u8* out, const Vector& vector) {
  for (u32 offset = 0; offset < sizeof vector; offset += sizeof(u32)) {
    const u32 swapped = read_big_endian<4>(reinterpret_cast<const u8*>(&vector) + offset);
    std::memcpy(out + offset, &swapped, sizeof swapped);
  }
}

void put_value(u8* out, Color color) {
  const Rgba8 bytes = color.to_rgba8();
  std::memcpy(out, &bytes, sizeof bytes);
}

/// Each part has an array of its own, so that 16 bits can index a mesh of any size. `part_indices`
/// is scratch space for each vertex's index in that array, and is all `not_in_part` before and
/// after.
MeshData::Part make_part(const Geometry& geometry, const EncodedVertices& encoded,
                         const MeshData& mesh, const Run& run, std::vector<u16>& part_indices) {
  const std::array sizes = mesh.format.sizes();
  Encoder vertices;
  Encoder commands;
  commands.begin_draw(run.primitive, 0, static_cast<u16>(run.vertices.size()));
  u16 count = 0;
  for (const u32 vertex : run.vertices) {
    if (part_indices[vertex] == not_in_part) {
      part_indices[vertex] = count++;
      vertices.append(encoded.attributes_of(vertex));
    }
    if (mesh.format.joints)
      commands.put(static_cast<u8>(row_in_palette(run, geometry.joints[vertex])));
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
    std::array<u8, most_matrix_rows> rows{};
    commands.append({rows.data(), put_matrix_rows(rows.data(), bytes[0], coords)});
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
  const std::vector<Run> runs = split_into_draws(geometry);
  const EncodedVertices encoded(geometry, format);
  for (const Run& run : runs)
    parts.push_back(make_part(geometry, encoded, *this, run, part_indices));
}

std::shared_ptr<const Block> MeshData::commands_of(const Part& part, JointCoords coords) const {
  if (coords.all == 0) return part.commands;
  const std::lock_guard lock(mutex_);
  std::shared_ptr<const Block>& variant = variants_[{&part, coords}];
  if (!variant) variant = with_coord_rows(*this, part.commands->data, coords);
  return variant;
}

EncodedVertices::EncodedVertices(const Geometry& geometry, const VertexFormat& format)
    : joints_(geometry.joints),
      size_(format.size()),
      attributes_(geometry.positions.size() * size_ + vertex_piece_size) {
  std::size_t offset = 0;
  const auto put_attribute = [&, stride = size_](const auto& values, std::size_t size) {
    if (values.empty()) return;
    for (u8* out = &attributes_[offset]; const auto& value : values)
      put_value(std::exchange(out, out + stride), value);
    offset += size;
  };
  for (const auto* vectors :
       {&geometry.positions, &geometry.normals, &geometry.tangents, &geometry.binormals})
    put_attribute(*vectors, sizeof(Vec3));
  put_attribute(geometry.colors, sizeof(Rgba8));
  for (const auto* uvs : {&geometry.uvs, &geometry.uvs2}) put_attribute(*uvs, sizeof(Vec2));
}

void EncodedVertices::write_draw(Encoder& encoder, const Run& run, JointCoords coords) const {
  encoder.begin_draw(run.primitive, 0, static_cast<u16>(run.vertices.size()));
  // Vertices are gathered first, since an append for each would cost more than the copying.
  std::array<u8, 0x400> gathered;
  const std::size_t size = size_;
  const u8* const full = &gathered.back() - most_matrix_rows - size - vertex_piece_size;
  const u8* const attributes = attributes_.data();
  const ByteSpan joints = joints_;
  u8* out = gathered.data();
  for (const u32 vertex : run.vertices) {
    if (!joints.empty()) out = put_matrix_rows(out, row_in_palette(run, joints[vertex]), coords);
    const u8* const from = attributes + vertex * size;
    for (std::size_t done = 0; done < size; done += vertex_piece_size)
      std::memcpy(out + done, from + done, vertex_piece_size);
    out += size;
    // A frame's vertices outgrow the cache, so the memory for later appends is asked for early.
    core::prefetch<core::Intent::write>(encoder.bytes().data() + encoder.size(),
                                        out - gathered.data() + std::ssize(gathered), 1);
    if (out >= full) encoder.append({gathered.data(), std::exchange(out, gathered.data())});
  }
  encoder.append({gathered.data(), out});
}

}  // namespace api

Mesh::Mesh(const Geometry& geometry, bool display_list)
    : data_(std::make_shared<const api::MeshData>(geometry, display_list)) {}

}  // namespace vaquita
