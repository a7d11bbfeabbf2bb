#pragma once

#include "gpu/transform/clipper.hpp"

namespace vaquita::core {

/// Tells observers what becomes of each face. It runs only while someone is watching.
class TriangleReporter {
 public:
  /// Call it while the vertices are in eye space.
  TriangleReporter(GeometryJob& job, const GeometryScratch& scratch, const DrawState& state,
                   u32 face_size);

  /// Call it before clipping, saying whether any vertex is out of view.
  void projected(bool out_of_view);
  /// Call it for each triangle that reaches set-up, in order.
  void reached_setup(const Face& triangle, TriangleFate fate) {
    for (; records_[current_].origin != triangle.origin; ++current_) {
      if (!outline_.empty()) end_outline(current_);
    }
    // A face that was cut or widened gets as far as the furthest of its triangles.
    Record& record = records_[current_];
    record.fate = std::max(record.fate, fate);
    if (wants_outlines()) outline_at_setup(triangle, fate);
  }
  /// Adds the faces to their draws' counts.
  void finish();

 private:
  struct Record {
    Origin origin;
    ClipVerdict verdict;
    u32 vertices_cut = 0;
    TriangleFate fate = TriangleFate::clipped_away;
  };

  void trace_projected(TriangleTrace& trace, const Face& face, ClipClass clip_class) const;
  TriangleFate reason_for_rejection(const Face& face, s32 all, s32 any) const;
  bool only_touches_scissor(const Face& triangle) const;
  bool wants_outlines() const { return job_.traces_wanted || job_.edges_wanted; }
  void outline_rejected(std::size_t face);
  void outline_at_setup(const Face& triangle, TriangleFate fate);
  std::array<float, 2> place_in_efb(u32 vertex) const;
  void add_to_outline(u32 vertex) { outline_.push_back(place_in_efb(vertex)); }
  void end_outline(std::size_t face);

  GeometryJob& job_;
  const GeometryScratch& scratch_;
  const SetupState& setup_;
  u32 face_size_;
  std::size_t first_trace_;
  std::vector<Record> records_;
  std::size_t current_ = 0;
  std::vector<std::array<float, 2>> outline_;  ///< Of one face, until end_outline hands it on.
};

}  // namespace vaquita::core
