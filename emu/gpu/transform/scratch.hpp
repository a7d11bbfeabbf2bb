// The vertices and primitives that a thread is working on. They stay in its cache.
#pragma once

#include "gpu/transform/job.hpp"

namespace vaquita::core {

/// The bits of a vertex's outcode, which says what planes it lies outside.
namespace outside {
inline constexpr s32 view_right = 0x001;
inline constexpr s32 view_left = 0x002;
inline constexpr s32 view_top = 0x004;
inline constexpr s32 view_bottom = 0x008;
// The guard band is twice the size of the view.
inline constexpr s32 guard_right = 0x010;
inline constexpr s32 guard_left = 0x020;
inline constexpr s32 guard_top = 0x040;
inline constexpr s32 guard_bottom = 0x080;
inline constexpr s32 far = 0x100;
inline constexpr s32 near = 0x200;
inline constexpr s32 behind_eye = 0x400;
inline constexpr s32 not_finite = 0x800;

inline constexpr s32 view = view_right | view_left | view_top | view_bottom | far | near;
inline constexpr s32 cutting_planes =
    guard_right | guard_left | guard_top | guard_bottom | far | near;
}  // namespace outside

/// What set-up needs of a vertex. It is padded to 16 bytes, so that it loads as one row.
struct Corner {
  Point snapped;  ///< In subpixels of the screen.
  s32 outcode = 0;
  s32 unused = 0;
};

/// A triangle, or with fewer vertices a line or a point.
struct Face {
  std::array<u32, 3> vertices{};
  Origin origin;
};

/// A face that set-up has not culled, packed so that it fits a lane.
struct KeptFace {
  static constexpr u32 clockwise = 1;
  /// Two of its sides are upright and level, so it may be the first half of a rectangle.
  static constexpr u32 rectangle = 2;
  static constexpr u32 number_unit = 4;

  u32 bits = 0;

  u32 number() const { return bits / number_unit; }
  bool has(u32 flag) const { return (bits & flag) != 0; }
};

/// The most vertices that go through the steps together, which keeps them in a thread's cache.
inline constexpr u32 most_vertices_at_once = 1280;
static_assert(most_vertices_at_once >= VertexRun::most_vertices);

/// Finds a vertex that has been assembled already. It is never cleared, since what `latest` says is
/// checked against the vertex's bytes and against the number of vertices.
struct SeenVertices {
  static constexpr u32 longest_vertex = 16;

  // By a vertex's number: its first eight bytes and its next eight, with zeros after its end.
  std::array<u64, most_vertices_at_once> low{};
  std::array<u64, most_vertices_at_once> high{};
  std::array<u16, 4096> latest{};  ///< The latest vertex with each hash.
};

/// Successive draws that have one DrawState.
struct StateGroup {
  const DrawState* state = nullptr;
  u32 first_draw = 0;
  u32 last_draw = 0;
};

/// Aligned so that no two threads share a cache line.
struct alignas(128) GeometryScratch {
  Buffer<StateGroup> groups;  ///< They all have the same SetupState and the same varyings.
  Buffer<const u8*> sources;  ///< Where each vertex lies in the stream.
  Buffer<Row> clip;           ///< x, y, z and w: in eye space at first, and then in clip space.
  Buffer<Row> screen;         ///< x, y, z and 1/w.
  Buffer<Corner> corners;
  Buffer<Row> varyings;  ///< `varying_count` for each vertex.
  u32 varying_count = 0;
  Buffer<Face> faces;
  Buffer<Face> spare_faces;  ///< Holds the old faces while a step makes new ones.
  std::unique_ptr<SeenVertices> seen;
  Buffer<Rect> boxes;     ///< For each face, the pixels that it may cover.
  Buffer<KeptFace> kept;  ///< The faces that set-up has not culled.

  void clear(u32 varyings_each) {
    groups.clear();
    sources.clear();
    clip.clear();
    screen.clear();
    corners.clear();
    varyings.clear();
    faces.clear();
    varying_count = varyings_each;
  }
  /// Adds vertices, and returns the number of the first.
  u32 add_vertices(u32 count) {
    clip.extend(count);
    screen.extend(count);
    corners.extend(count);
    // The kernels write a whole vector of vertices at a time.
    const u32 rows = (clip.size() + Buffer<Row>::slack) * varying_count;
    varyings.extend(rows - varyings.size());
    return clip.size() - count;
  }
  Row* varyings_of(u32 vertex) { return &varyings[0] + vertex * varying_count; }
  const Row* varyings_of(u32 vertex) const { return varyings.begin() + vertex * varying_count; }
};

/// How many vertices each of a primitive's faces has.
constexpr u32 face_size(Primitive primitive) {
  return primitive == Primitive::points ? 1 : primitive >= Primitive::lines ? 2 : 3;
}

/// Adds a run's vertices to `sources`, and its primitives to `faces`. The sources that have yet to
/// be transformed must have the run's state.
void assemble(const VertexRun& run, GeometryScratch& scratch);

/// Drops the faces that are rejected, and cuts those that cross a cutting plane. The vertices that
/// it adds have yet to be projected.
void clip_faces(GeometryScratch& scratch, const SetupState& setup, u32 face_size);

/// Replaces lines or points by pairs of triangles. The vertices that it adds have yet to be
/// snapped.
void widen_faces(GeometryScratch& scratch, const DrawState& state, u32 face_size);

/// Gives each triangle that has a cylindrical coordinate its own second and third vertex, wrapped.
void wrap_cylindrical_faces(GeometryScratch& scratch);

}  // namespace vaquita::core
