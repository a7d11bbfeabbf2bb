#include "gpu/transform/clipper.hpp"

namespace vaquita::core {
namespace {

/// In the order of their outcode bits. A point p is inside a plane when dot(plane, p) >= 0.
constexpr std::array<Row, 6> cutting_planes{
    {{-1, 0, 0, 2}, {1, 0, 0, 2}, {0, -1, 0, 2}, {0, 1, 0, 2}, {0, 0, -1, 0}, {0, 0, 1, 1}}};

/// Rounding can make a polygon a little concave, so there is room for more than the 9 vertices that
/// six cuts can leave of a triangle.
struct Polygon {
  std::array<u32, 16> vertices{};
  u32 size = 0;

  void add(u32 vertex) {
    if (size < vertices.size()) vertices[size++] = vertex;
  }
};

Row mix_rows(const Row& from, const Row& to, float share) {
  Row mixed;
  for (u32 i = 0; i < 4; ++i) mixed[i] = from[i] + (to[i] - from[i]) * share;
  return mixed;
}

class Cutter {
 public:
  Cutter(GeometryScratch& scratch, const Row& plane) : scratch_(scratch), plane_(plane) {}

  /// One step of Sutherland-Hodgman. A line is a polygon that is not closed.
  Polygon cut(const Polygon& polygon, bool closed) {
    Polygon kept;
    for (u32 i = 0; i < polygon.size; ++i) {
      const u32 from = polygon.vertices[i];
      const u32 to = polygon.vertices[(i + 1) % polygon.size];
      const bool from_inside = distance(from) >= 0;
      if (from_inside) kept.add(from);
      if (from_inside != (distance(to) >= 0) && (closed || i + 1 < polygon.size)) {
        kept.add(from_inside ? crossing(from, to) : crossing(to, from));
      }
    }
    return kept;
  }

 private:
  float distance(u32 vertex) const {
    const Row& p = scratch_.clip[vertex];
    return plane_[0] * p[0] + plane_[1] * p[1] + plane_[2] * p[2] + plane_[3] * p[3];
  }

  /// Always measured from the inner end, so that two triangles cut a shared edge at the same point.
  u32 crossing(u32 inner, u32 outer) {
    const float share = distance(inner) / (distance(inner) - distance(outer));
    const u32 added = scratch_.add_vertices(1);
    scratch_.clip[added] = mix_rows(scratch_.clip[inner], scratch_.clip[outer], share);
    for (u32 row = 0; row < scratch_.varying_count; ++row) {
      scratch_.varyings_of(added)[row] =
          mix_rows(scratch_.varyings_of(inner)[row], scratch_.varyings_of(outer)[row], share);
    }
    return added;
  }

  GeometryScratch& scratch_;
  Row plane_;
};

void cut_face(GeometryScratch& scratch, Face face, u32 face_size, s32 planes) {
  Polygon polygon{{face.vertices[0], face.vertices[1], face.vertices[2]}, face_size};
  for (u32 plane = 0; plane < cutting_planes.size(); ++plane) {
    if ((planes & outside::guard_right << plane) != 0)
      polygon = Cutter(scratch, cutting_planes[plane]).cut(polygon, face_size == 3);
  }
  // What is left becomes a fan of triangles, or stays one line.
  const auto& v = polygon.vertices;
  for (u32 last = face_size - 1; last < polygon.size; ++last) {
    scratch.faces.push_back({{v[0], face_size == 3 ? v[last - 1] : v[last], v[last]}, face.origin});
  }
}

}  // namespace

void clip_faces(GeometryScratch& scratch, const SetupState& setup, u32 face_size) {
  std::swap(scratch.faces, scratch.spare_faces);
  scratch.faces.clear();
  for (const Face& face : scratch.spare_faces) {
    const ClipVerdict verdict = classify(scratch, face, setup, face_size);
    if (verdict.clip_class == ClipClass::clipped) {
      cut_face(scratch, face, face_size, verdict.planes);
    } else if (verdict.clip_class != ClipClass::rejected) {
      scratch.faces.push_back(face);
    }
  }
}

}  // namespace vaquita::core
