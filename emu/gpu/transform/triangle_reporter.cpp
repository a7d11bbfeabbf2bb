#include "gpu/transform/triangle_reporter.hpp"

namespace vaquita::core {

TriangleReporter::TriangleReporter(GeometryJob& job, const GeometryScratch& scratch,
                                   const SetupState& setup, u32 face_size)
    : job_(job),
      scratch_(scratch),
      setup_(setup),
      triangles_per_face_(face_size == 3 ? 1 : 2),
      first_trace_(job.traces.size()),
      records_(scratch.faces.size()) {
  Record* record = records_.data();
  for (const Face& face : scratch.faces) {
    *record = {face.origin, classify(scratch, face, setup, face_size)};
    for (u32 i = 0; i < face_size && record->verdict.planes != 0; ++i) {
      if ((scratch.corners[face.vertices[i]].outcode & record->verdict.planes) != 0)
        ++record->vertices_cut;
    }
    if (job.traces_wanted) {
      TriangleTrace& trace = job.traces.emplace_back();
      trace = {.draw = face.origin.draw,
               .number = face.origin.primitive,
               .clip_class = record->verdict.clip_class};
      for (u32 i = 0; i < 3; ++i) {
        const u32 vertex = face.vertices[i];
        trace.clip[i] = scratch.clip[vertex];
        const bool placed =
            (scratch.corners[vertex].outcode & (outside::behind_eye | outside::not_finite)) == 0;
        if (trace.clip_class == ClipClass::rejected && i < face_size && placed)
          add_to_outline(trace, vertex);
      }
    }
    ++record;
  }
}

void TriangleReporter::add_to_outline(TriangleTrace& trace, u32 vertex) const {
  const Point offset = setup_.main_offset();
  const Row& screen = scratch_.screen[vertex];
  trace.outline.push_back(
      {screen[0] - static_cast<float>(offset.x), screen[1] - static_cast<float>(offset.y)});
}

void TriangleReporter::reached_setup(const Face& triangle, bool culled, bool scissored) {
  while (records_[current_].origin != triangle.origin) ++current_;
  // A face that was cut or widened is lost only if all of its triangles are.
  records_[current_].culled &= culled;
  records_[current_].scissored &= culled || scissored;
  if (!job_.traces_wanted) return;
  TriangleTrace& trace = job_.traces[first_trace_ + current_];
  // The triangles of a face form a fan, so each after the first adds one vertex.
  for (u32 i = trace.outline.empty() ? 0 : 2; i < 3; ++i)
    add_to_outline(trace, triangle.vertices[i]);
  trace.culled = records_[current_].culled;
}

void TriangleReporter::finish() {
  if (!job_.counts_wanted) return;
  for (const Record& record : records_) {
    if (job_.counts.empty() || job_.counts.back().draw != record.origin.draw)
      job_.counts.push_back({record.origin.draw});
    GeometryCounts& counts = job_.counts.back();
    counts.triangles += triangles_per_face_;
    if (record.verdict.clip_class == ClipClass::rejected) {
      counts.rejected += triangles_per_face_;
    } else if (record.culled) {
      counts.culled += triangles_per_face_;
    } else if (record.verdict.clip_class == ClipClass::clipped) {
      counts.clipped += triangles_per_face_;
      counts.planes_crossed += std::popcount(static_cast<u32>(record.verdict.planes));
      counts.clipped_vertices += record.vertices_cut;
    } else if (record.scissored) {
      counts.scissored += triangles_per_face_;
    }
  }
}

}  // namespace vaquita::core
