#include "gpu/transform/triangle_reporter.hpp"

#include <cmath>

#include "gpu/transform/missed_pixel.hpp"

namespace vaquita::core {
namespace {

/// The outcodes of a vertex that has no place on the screen.
constexpr s32 unplaced = outside::behind_eye | outside::not_finite;

}  // namespace

TriangleReporter::TriangleReporter(GeometryJob& job, const GeometryScratch& scratch,
                                   const DrawState& state, u32 face_size)
    : job_(job),
      scratch_(scratch),
      setup_(*state.setup),
      face_size_(face_size),
      first_trace_(job.traces.size()),
      records_(scratch.faces.size()) {
  if (!job.traces_wanted) return;
  const u32 first_coord = state.transform->varyings.color_count();
  for (const Face& face : scratch.faces) {
    TriangleTrace& trace = job.traces.emplace_back();
    trace.draw = face.origin.draw;
    trace.number = face.origin.primitive;
    for (const u32 vertex : face.vertices) {
      trace.nan_normal |= std::isnan(scratch.clip[vertex][3]);
      for (u32 row = first_coord; row < scratch.varying_count; ++row) {
        const Row& coord = scratch.varyings[vertex * scratch.varying_count + row];
        trace.nan_tex_coord |= std::isnan(coord[0]) || std::isnan(coord[1]) || std::isnan(coord[2]);
      }
    }
  }
}

void TriangleReporter::projected(bool out_of_view) {
  for (std::size_t index = 0; const Face& face : scratch_.faces) {
    Record& record = records_[index];
    record.origin = face.origin;
    if (out_of_view) record.verdict = classify(scratch_, face, setup_, face_size_);
    for (u32 i = 0; i < face_size_ && record.verdict.planes != 0; ++i) {
      if ((scratch_.corners[face.vertices[i]].outcode & record.verdict.planes) != 0)
        ++record.vertices_cut;
    }
    if (job_.traces_wanted)
      trace_projected(job_.traces[first_trace_ + index], face, record.verdict.clip_class);
    if (wants_outlines() && record.verdict.clip_class == ClipClass::rejected)
      outline_rejected(index);
    ++index;
  }
}

void TriangleReporter::trace_projected(TriangleTrace& trace, const Face& face,
                                       ClipClass clip_class) const {
  trace.clip_class = clip_class;
  trace.fate = TriangleFate::clipped_away;
  s32 all = ~0;
  s32 any = 0;
  for (u32 i = 0; i < 3; ++i) {
    const u32 vertex = face.vertices[i];
    const s32 outcode = scratch_.corners[vertex].outcode;
    all &= outcode;
    any |= outcode;
    trace.clip[i] = scratch_.clip[vertex];
  }
  if (clip_class != ClipClass::rejected) return;
  trace.fate = reason_for_rejection(face, all, any);
  trace.misses_pixel = job_.traced_pixel && (any & unplaced) == 0 &&
                       misses_pixel(scratch_, setup_, face, trace.fate, *job_.traced_pixel);
}

/// `all` and `any` are the AND and the OR of the face's outcodes.
TriangleFate TriangleReporter::reason_for_rejection(const Face& face, s32 all, s32 any) const {
  using enum TriangleFate;
  if ((any & outside::not_finite) != 0) return not_finite;
  // An orthographic projection's w is always 1, so only the depth says where the camera is.
  const auto has_positive_eye_z = [this](u32 vertex) {
    return (scratch_.clip[vertex][2] - setup_.projection[5]) * setup_.projection[4] > 0;
  };
  const bool behind =
      setup_.orthographic
          ? (all & outside::near) != 0 && std::ranges::all_of(face.vertices, has_positive_eye_z)
          : (all & outside::behind_eye) != 0;
  return behind                             ? behind_camera
         : (all & outside::near) != 0       ? too_near
         : (all & outside::far) != 0        ? too_far
         : (all & outside::view_left) != 0  ? left_of_view
         : (all & outside::view_right) != 0 ? right_of_view
         : (all & outside::view_top) != 0   ? above_view
                                            : below_view;
}

/// Set-up counts a triangle as scissored only if it is clear of the box. One that stops short of
/// the box's outermost pixels, as a tile beside the screen does, is lost to the scissor all the
/// same.
bool TriangleReporter::only_touches_scissor(const Face& triangle) const {
  const auto beyond = [&](int Point::*axis, int first, int end) {
    const auto at = [&](u32 which) {
      return scratch_.corners[triangle.vertices[which]].snapped.*axis;
    };
    const auto [low, high] = std::minmax({at(0), at(1), at(2)});
    return high <= subpixels * first + subpixels / 2 || low > subpixels * end - subpixels / 2;
  };
  const Rect box = setup_.bounds;
  return beyond(&Point::x, box.left, box.right) || beyond(&Point::y, box.top, box.bottom);
}

void TriangleReporter::outline_rejected(std::size_t face) {
  for (const u32 vertex : std::span(scratch_.faces[face].vertices).first(face_size_)) {
    if ((scratch_.corners[vertex].outcode & unplaced) == 0) add_to_outline(vertex);
  }
  end_outline(face);
}

std::array<float, 2> TriangleReporter::place_in_efb(u32 vertex) const {
  const Point offset = setup_.main_offset();
  const Row& screen = scratch_.screen[vertex];
  return {screen[0] - static_cast<float>(offset.x), screen[1] - static_cast<float>(offset.y)};
}

void TriangleReporter::end_outline(std::size_t face) {
  if (outline_.empty()) return;
  if (job_.traces_wanted) job_.traces[first_trace_ + face].outline = outline_;
  const ClipClass clip_class = records_[face].verdict.clip_class;
  if (job_.edges_wanted &&
      (clip_class == ClipClass::rejected || records_[face].fate > TriangleFate::culled)) {
    for (std::size_t next = 1; next <= outline_.size(); ++next) {
      job_.edges.push_back({outline_[next - 1], outline_[next < outline_.size() ? next : 0],
                            clip_class, face_size_ < 3});
    }
  }
  outline_.clear();
}

void TriangleReporter::outline_at_setup(const Face& triangle, TriangleFate fate) {
  const Record& record = records_[current_];
  // Nearly every face is one whole triangle, whose edges need no gathering.
  if (!job_.traces_wanted && face_size_ == 3 && record.verdict.planes == 0) {
    if (fate <= TriangleFate::culled) return;
    for (u32 corner = 0; corner < 3; ++corner) {
      job_.edges.push_back({place_in_efb(triangle.vertices[corner]),
                            place_in_efb(triangle.vertices[(corner + 1) % 3]),
                            record.verdict.clip_class, false});
    }
    return;
  }
  // The triangles of a face form a fan, so each after the first adds one vertex.
  for (u32 i = outline_.empty() ? 0 : 2; i < 3; ++i) add_to_outline(triangle.vertices[i]);
  if (!job_.traces_wanted) return;
  TriangleTrace& trace = job_.traces[first_trace_ + current_];
  if (fate == TriangleFate::too_small && only_touches_scissor(triangle))
    fate = TriangleFate::scissored;
  trace.fate = std::max(trace.fate, fate);
  trace.culled = record.fate <= TriangleFate::culled;
  if (job_.traced_pixel)
    trace.misses_pixel |= misses_pixel(scratch_, setup_, triangle, fate, *job_.traced_pixel);
}

void TriangleReporter::finish() {
  end_outline(current_);
  if (!job_.counts_wanted) return;
  const u32 triangles_per_face = face_size_ == 3 ? 1 : 2;
  for (const Record& record : records_) {
    if (job_.counts.empty() || job_.counts.back().draw != record.origin.draw)
      job_.counts.push_back({record.origin.draw});
    GeometryCounts& counts = job_.counts.back();
    // About half of the faces are culled, in no pattern, so they are counted without a branch.
    const auto count_if = [&](bool condition) { return condition ? triangles_per_face : 0; };
    const bool rejected = record.verdict.clip_class == ClipClass::rejected;
    const bool clipped = record.verdict.clip_class == ClipClass::clipped;
    counts.triangles += triangles_per_face;
    counts.rejected += count_if(rejected);
    counts.culled += rejected ? 0 : count_if(record.fate <= TriangleFate::culled);
    counts.scissored += clipped ? 0 : count_if(record.fate == TriangleFate::scissored);
    if (clipped && record.fate > TriangleFate::culled) {
      counts.clipped += triangles_per_face;
      counts.planes_crossed += std::popcount(static_cast<u32>(record.verdict.planes));
      counts.clipped_vertices += record.vertices_cut;
    }
  }
}

}  // namespace vaquita::core
