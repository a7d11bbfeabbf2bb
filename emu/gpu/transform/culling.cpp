// The first step of triangle set-up: culling and bounds, for a vector of triangles at a time.
#include "base/simd/rows.hpp"
#include "gpu/transform/geometry_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

/// A number with the sign of a * b - c * d, exactly. Rounding keeps the order of the products, and
/// where it makes them equal, their difference is small enough for wrapping integers.
HWY_INLINE Floats cross_sign(Ints a, Ints b, Ints c, Ints d) {
  const Floats rounded = to_float(a) * to_float(b) - to_float(c) * to_float(d);
  return IfThenElse(rounded == Zero(floats), to_float(a * b - c * d), rounded);
}

/// The first pixel, within [low, high], whose sample at `sample` twelfths is not before `position`.
HWY_INLINE Ints first_pixel_from(Ints position, s32 sample, s32 low, s32 high) {
  const Ints limited =
      clamp(position + splat(subpixels - 1 - sample), subpixels * low, subpixels * high);
  // There is no vector division. This reciprocal is exact for anything that the scissor can reach.
  constexpr int reciprocal_bits = 19;
  constexpr s32 reciprocal = (1 << reciprocal_bits) / subpixels + 1;
  return ShiftRight<reciprocal_bits>(limited * splat(reciprocal));
}

/// Many of a dense mesh's triangles fall between the pixels' centres, and are not worth building.
/// Returns a bit for each such lane.
/// (`left`, `top`) is the first pixel in their bounds. A centre on an edge counts as covered.
HWY_INLINE u32 between_centers(const Four<Ints>& a, const Four<Ints>& b, const Four<Ints>& c,
                               Ints left, Ints top, Ints extent) {
  const Ints x = left * splat(subpixels) + splat(subpixels / 2);
  const Ints y = top * splat(subpixels) + splat(subpixels / 2);
  // The edge functions at the four centres that so small a triangle can reach.
  const auto at_centers = [&](const Four<Ints>& from, const Four<Ints>& to) VAQUITA_INLINE {
    const Ints first = (from[1] - to[1]) * (x - from[0]) + (to[0] - from[0]) * (y - from[1]);
    const Ints across = (from[1] - to[1]) * splat(subpixels);
    const Ints down = (to[0] - from[0]) * splat(subpixels);
    return Four<Ints>{first, first + across, first + down, first + across + down};
  };
  const std::array edges{at_centers(a, b), at_centers(b, c), at_centers(c, a)};
  Choice missed = extent < splat(2 * subpixels);
  HWY_UNROLL(4)
  for (u32 i = 0; i < 4; ++i) {
    const Ints lowest = Min(edges[0][i], Min(edges[1][i], edges[2][i]));
    const Ints highest = Max(edges[0][i], Max(edges[1][i], edges[2][i]));
    // Whichever way the triangle winds, a centre is outside it if the signs differ.
    const Choice signs_differ = And(Lt(lowest, Zero(ints)), Gt(highest, Zero(ints)));
    missed = And(missed, signs_differ);
  }
  return bits_of(missed);
}

/// Roughly how many pixels the rasteriser will visit for each triangle. `doubled_area` is in square
/// subpixels, and the box's sides are in pixels.
HWY_INLINE Ints pixels_visited(Floats doubled_area, Ints width, Ints height) {
  const Floats inside = Abs(doubled_area) * splat(0.5F / (subpixels * subpixels));
  const Floats along_edges = to_float((width + height) * splat(screen_tile_height));
  return truncate(Min(inside + along_edges, to_float(width * height)));
}

}  // namespace

Culled cull_faces(GeometryScratch& scratch, const SetupState& setup, Cull cull,
                  TriangleReporter* reporter) {
  const u32 count = scratch.faces.size();
  std::fill_n(&scratch.faces[count], lanes, Face{});
  const s32 first_sample = setup.samples > 1 ? 0 : subpixels / 2;
  const s32 last_sample = setup.samples > 1 ? subpixels - 1 : subpixels / 2;
  const Rect bounds = setup.bounds;
  const Corner* const corners = scratch.corners.begin();
  scratch.boxes.clear();
  scratch.kept.clear();
  Rect* const boxes = scratch.boxes.extend(count);
  u32* const kept = &scratch.kept.extend(count)->bits;
  std::size_t kept_count = 0;
  u32 clockwise = 0;
  u64 pixels = 0;

  for (u32 first = 0; first < count; first += lanes) {
    const Face* faces = &scratch.faces[first];
    const auto corner = [&](u32 which) VAQUITA_INLINE {
      return gather(ints,
                    [&](u32 lane) VAQUITA_INLINE { return &corners[faces[lane].vertices[which]]; });
    };
    // Element 0 of a corner is its x, and element 1 its y.
    const Four<Ints> a = corner(0);
    const Four<Ints> b = corner(1);
    const Four<Ints> c = corner(2);
    const Floats area = cross_sign(b[0] - a[0], c[1] - a[1], c[0] - a[0], b[1] - a[1]);
    clockwise = bits_of(area > Zero(floats));
    const u32 facing =
        (cull == Cull::none || cull == Cull::back ? clockwise : 0) |
        (cull == Cull::none || cull == Cull::front ? bits_of(area < Zero(floats)) : 0);

    const auto low = [&](u32 axis) VAQUITA_INLINE { return Min(a[axis], Min(b[axis], c[axis])); };
    const auto high = [&](u32 axis) VAQUITA_INLINE { return Max(a[axis], Max(b[axis], c[axis])); };
    const Ints left = first_pixel_from(low(0), last_sample, bounds.left, bounds.right);
    const Ints top = first_pixel_from(low(1), last_sample, bounds.top, bounds.bottom);
    const Ints right = first_pixel_from(high(0), first_sample, bounds.left, bounds.right);
    const Ints bottom = first_pixel_from(high(1), first_sample, bounds.top, bounds.bottom);
    scatter(Four<Ints>{left, top, right, bottom}, [&](u32 lane) { return &boxes[first + lane]; });

    u32 alive = facing & bits_of(And(left < right, top < bottom));
    if (setup.samples == 1)
      alive &= ~between_centers(a, b, c, left, top, Max(high(0) - low(0), high(1) - low(1)));
    const auto on_a_line = [](const Four<Ints>& from, const Four<Ints>& to)
                               VAQUITA_INLINE { return Or(from[0] == to[0], from[1] == to[1]); };
    const Words entries =
        Or3(Iota(words, first) * splat(KeptFace::number_unit),
            choose(RebindMask(ints, area > Zero(floats)), splat(KeptFace::clockwise), Zero(words)),
            choose(And(on_a_line(a, b), on_a_line(b, c)), splat(KeptFace::rectangle), Zero(words)));
    const Choice is_alive = lanes_of(alive, 0);
    kept_count += CompressStore(entries, RebindMask(words, is_alive), words, kept + kept_count);
    pixels += GetLane(SumOfLanes(
        ints, IfThenElseZero(is_alive, pixels_visited(area, right - left, bottom - top))));
    if (reporter != nullptr) {
      const auto beyond = [&](u32 axis, s32 from, s32 to) VAQUITA_INLINE {
        return bits_of(Or(high(axis) < splat(subpixels * from), low(axis) > splat(subpixels * to)));
      };
      const u32 scissored = bounds.empty() ? ~0U
                                           : beyond(0, bounds.left, bounds.right) |
                                                 beyond(1, bounds.top, bounds.bottom);
      const auto if_among = [](u32 bits, TriangleFate fate, Ints otherwise) VAQUITA_INLINE {
        return IfThenElse(lanes_of(bits, 0), splat(static_cast<s32>(fate)), otherwise);
      };
      Ints fate = splat(static_cast<s32>(TriangleFate::rasterized));
      fate = if_among(~alive, TriangleFate::too_small, fate);
      fate = if_among(scissored, TriangleFate::scissored, fate);
      fate = if_among(~facing, TriangleFate::culled, fate);
      fate = if_among(bits_of(area == Zero(floats)), TriangleFate::no_area, fate);
      std::array<s32, lanes> fates;
      store(fate, fates.data());
      for (u32 lane = 0; lane < std::min(lanes, count - first); ++lane)
        reporter->reached_setup(faces[lane], static_cast<TriangleFate>(fates[lane]));
    }
  }
  scratch.kept.drop_back(count - kept_count);
  return {pixels, (clockwise >> (count - 1) % lanes & 1) != 0};
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
