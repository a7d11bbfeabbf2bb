#pragma once

#include "gpu/transform/clipper.hpp"

namespace vaquita::core {

/// Tells observers what becomes of each face. It runs only while someone is watching.
class TriangleReporter {
 public:
  /// Call it before clipping.
  TriangleReporter(GeometryJob& job, const GeometryScratch& scratch, const SetupState& setup,
                   u32 face_size);

  /// Call it for each triangle that reaches set-up, in order.
  void reached_setup(const Face& triangle, bool culled, bool scissored);
  /// Adds the faces to their draws' counts.
  void finish();

 private:
  struct Record {
    Origin origin;
    ClipVerdict verdict;
    u32 vertices_cut = 0;
    bool culled = true;
    bool scissored = true;
  };

  void add_to_outline(TriangleTrace& trace, u32 vertex) const;

  GeometryJob& job_;
  const GeometryScratch& scratch_;
  const SetupState& setup_;
  u32 triangles_per_face_;
  std::size_t first_trace_;
  std::vector<Record> records_;
  std::size_t current_ = 0;
};

}  // namespace vaquita::core
