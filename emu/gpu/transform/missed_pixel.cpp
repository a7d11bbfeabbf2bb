#include "gpu/transform/missed_pixel.hpp"

namespace vaquita::core {
namespace {

/// The rasteriser's fill rule, for a triangle that it never gets. All is in subpixels.
/// Test: "The triangles that miss a pixel are those that would have covered it".
bool covers_sample(std::array<Point, 3> corners, Point sample) {
  const auto side = [](Point from, Point to, Point point) {
    return s64{from.y - to.y} * (point.x - from.x) + s64{to.x - from.x} * (point.y - from.y);
  };
  const s64 area = side(corners[0], corners[1], corners[2]);
  if (area < 0) std::swap(corners[1], corners[2]);
  for (u32 edge = 0; edge < corners.size(); ++edge) {
    const Point from = corners[edge];
    const Point to = corners[(edge + 1) % corners.size()];
    const bool left_or_top = from.y > to.y || (from.y == to.y && to.x > from.x);
    if (side(from, to, sample) < (left_or_top ? 0 : 1)) return false;
  }
  return true;
}

}  // namespace

bool misses_pixel(const GeometryScratch& scratch, const SetupState& setup, const Face& triangle,
                  TriangleFate fate, Point pixel) {
  Point offset = setup.main_offset();
  for (const ScissorPart& part : std::span(setup.scissor_parts).first(setup.scissor_part_count)) {
    if (!part.box.contains({pixel.x + part.offset.x, pixel.y + part.offset.y})) continue;
    if (fate > TriangleFate::culled) return false;
    offset = part.offset;
  }
  const auto corner = [&](u32 which) { return scratch.corners[triangle.vertices[which]].snapped; };
  const u32 lane = lane_at(pixel);
  const Point block{pixel.x - pixel.x % block_side + offset.x,
                    pixel.y - pixel.y % block_side + offset.y};
  for (u32 sample = 0; sample < setup.samples; ++sample) {
    const Point place{subpixels * block.x + setup.sample_x[sample][lane],
                      subpixels * block.y + setup.sample_y[sample][lane]};
    if (covers_sample({corner(0), corner(1), corner(2)}, place)) return true;
  }
  return false;
}

}  // namespace vaquita::core
