// Triangle set-up: culling and bounds for a vector of triangles at a time, then the attribute
// planes of each one that is left.
#include <cstring>

#include "base/simd/rows.hpp"
#include "gpu/transform/geometry_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

constexpr Full128<float> row_tag;
using RowVector = Vec<Full128<float>>;

HWY_INLINE RowVector load_row(const Row& row) { return LoadU(row_tag, row.data()); }

constexpr Full128<s32> four_ints;
using FourInts = Vec<Full128<s32>>;

/// x and y, twice over.
HWY_INLINE FourInts load_twice(const Point& point) {
  u64 both = 0;
  std::memcpy(&both, &point, sizeof point);
  return BitCast(four_ints, Set(Full128<u64>(), both));
}

/// The x and y of `offset` as floats, and then zeros.
HWY_INLINE RowVector as_row(FourInts offset) {
  return IfThenElseZero(FirstN(row_tag, 2), ConvertTo(row_tag, offset));
}

/// Turns differences along two edges of a triangle into slopes along x and y. It works from the
/// unsnapped corners.
struct Gradient {
  RowVector x1, y1, x2, y2, per_area;

  HWY_INLINE Gradient(RowVector a, RowVector b, RowVector c)
      : x1(Broadcast<0>(b - a)),
        y1(Broadcast<1>(b - a)),
        x2(Broadcast<0>(c - a)),
        y2(Broadcast<1>(c - a)) {
    const RowVector area = x1 * y2 - x2 * y1;
    per_area = IfThenZeroElse(area == Zero(row_tag), Set(row_tag, 1.0F) / area);
  }

  HWY_INLINE void solve(RowVector a, RowVector b, RowVector c, AttributePlanes& planes) const {
    StoreU(a, row_tag, planes.value.data());
    StoreU(((b - a) * y2 - (c - a) * y1) * per_area, row_tag, planes.per_x.data());
    StoreU(((c - a) * x1 - (b - a) * x2) * per_area, row_tag, planes.per_y.data());
  }

  /// `offset` is what to take off a position on the screen to reach the EFB.
  HWY_INLINE void solve_depth(RowVector a, RowVector b, RowVector c, RowVector offset,
                              DepthPlane& plane) const {
    AttributePlanes position;
    solve(a, b, c, position);
    StoreU(a - offset, row_tag, &plane.x);
    plane.per_x = position.per_x[2];
    plane.per_y = position.per_y[2];
  }
};

/// Cylindrical wrap: goes the short way round from `anchor`. How a console does it is unknown.
Row wrap_toward(Row row, const Row& anchor, const TransformConstants& constants, u32 coord) {
  for (u32 axis = 0; axis < 2; ++axis) {
    if (!constants.cylindrical(coord)[axis]) continue;
    const float turn = constants.scale(coord)[axis];
    const float span = row[axis] - anchor[axis];
    row[axis] += span > turn / 2 ? -turn : span < -turn / 2 ? turn : 0;
  }
  return row;
}

class TriangleBuilder {
 public:
  TriangleBuilder(GeometryScratch& scratch, const DrawState& state, Bins& bins)
      : screen_(scratch.screen.begin()),
        corners_(scratch.corners.begin()),
        varyings_(scratch.varyings_of(0)),
        varying_count_(scratch.varying_count),
        state_(state),
        parts_(std::span(state.setup->scissor_parts).first(state.setup->scissor_part_count)),
        bins_(bins),
        colors_(state.transform->varyings.color_count()),
        cylindrical_(state.transform->varyings.coords_where([&](u32 coord) {
          return state.constants->cylindrical(coord) != std::array{false, false};
        })) {}

  /// Whether two faces are the halves of an upright rectangle, and have the same planes to the bit.
  /// They do if each attribute stays the same along two opposite sides, as in most sprites.
  HWY_INLINE bool are_rectangle(const Face& first, const Face& second) const {
    const auto [a, b, c] = first.vertices;
    if (screen_[a][0] != screen_[b][0] && screen_[a][1] != screen_[b][1]) return false;
    if (second.vertices[0] != a || second.vertices[1] != c || cylindrical_ != 0) return false;
    const u32 d = second.vertices[2];
    const auto fits = [&](const auto& value_at) VAQUITA_INLINE {
      const std::array at{value_at(a), value_at(b), value_at(c), value_at(d)};
      // Huge differences would overflow in one half and not in the other.
      return And(Or(And(at[0] == at[1], at[2] == at[3]), And(at[0] == at[3], at[1] == at[2])),
                 Abs(at[2] - at[0]) < Set(row_tag, 0x1p60F));
    };
    auto all_fit = fits([&](u32 vertex) VAQUITA_INLINE { return load_row(screen_[vertex]); });
    for (u32 row = 0; row < varying_count_; ++row) {
      all_fit = And(all_fit, fits([&](u32 vertex) VAQUITA_INLINE {
                      const RowVector value = load_row(varyings_[vertex * varying_count_ + row]);
                      return row < colors_ ? value : value * Set(row_tag, screen_[vertex][3]);
                    }));
    }
    return AllTrue(row_tag, all_fit);
  }

  /// Bins a triangle once for each part of the scissor that `box` meets, with its corners
  /// clockwise. Returns roughly how many pixels it can cover.
  HWY_INLINE u32 build(const Face& face, u32 clockwise, const Rect& box, bool fills_box) {
    u32 pixels = 0;
    const std::size_t a = face.vertices[0];
    const std::size_t b = face.vertices[2 - clockwise];
    const std::size_t c = face.vertices[1 + clockwise];
    const RowVector screen_a = load_row(screen_[a]);
    const RowVector screen_b = load_row(screen_[b]);
    const RowVector screen_c = load_row(screen_[c]);
    const Gradient gradient(screen_a, screen_b, screen_c);
    for (const ScissorPart& part : parts_) {
      // The box lies inside the bounds of all the parts, so a lone part cuts nothing off it.
      Rect visible = box;
      if (HWY_UNLIKELY(parts_.size() > 1) && (visible = box.intersect(part.box)).empty()) continue;
      const FourInts offset = load_twice(part.offset);
      Triangle& triangle = bins_.append(varying_count_);
      place_corners(a, b, c, offset, triangle);
      if (fills_box) triangle.make_rectangle();
      const FourInts in_efb = LoadU(four_ints, &visible.left) - offset;
      StoreU(DemoteTo(Full64<s16>(), in_efb), Full64<s16>(), triangle.box.data());
      gradient.solve_depth(screen_a, screen_b, screen_c, as_row(offset), triangle.depth);
      triangle.origin = face.origin;
      triangle.state = state_.pixels;

      // Colours are linear on the screen. Texture coordinates are, once they are divided by w.
      const Row* from_a = varyings_ + a * varying_count_;
      const Row* from_b = varyings_ + b * varying_count_;
      const Row* from_c = varyings_ + c * varying_count_;
      const auto solve_coordinate = [&](u32 row, const Row& at_b, const Row& at_c) VAQUITA_INLINE {
        gradient.solve(load_row(from_a[row]) * Broadcast<3>(screen_a),
                       load_row(at_b) * Broadcast<3>(screen_b),
                       load_row(at_c) * Broadcast<3>(screen_c), triangle.planes(row));
      };
      for (u32 row = 0; row < colors_; ++row) {
        gradient.solve(load_row(from_a[row]), load_row(from_b[row]), load_row(from_c[row]),
                       triangle.planes(row));
      }
      for (u32 row = colors_; row < varying_count_; ++row)
        solve_coordinate(row, from_b[row], from_c[row]);
      for (u32 coords = cylindrical_; coords != 0; coords &= coords - 1) {
        const u32 coord = std::countr_zero(coords);
        const u32 row = state_.transform->varyings.coord_row(coord);
        solve_coordinate(row, wrap_toward(from_b[row], from_a[row], *state_.constants, coord),
                         wrap_toward(from_c[row], from_a[row], *state_.constants, coord));
      }
      pixels += bins_.bin_latest(triangle.bounds());
    }
    return pixels;
  }

 private:
  /// Each store writes a fourth word, which the next field then overwrites.
  HWY_INLINE void place_corners(std::size_t a, std::size_t b, std::size_t c, FourInts offset,
                                Triangle& triangle) const {
    constexpr Full128<u64> pairs;
    const auto corner = [&](std::size_t vertex) VAQUITA_INLINE {
      return LoadU(four_ints, &corners_[vertex].snapped.x) - offset * Set(four_ints, subpixels);
    };
    const auto first_two = BitCast(pairs, InterleaveLower(four_ints, corner(a), corner(b)));
    const auto third = BitCast(pairs, InterleaveLower(four_ints, corner(c), corner(c)));
    StoreU(BitCast(four_ints, InterleaveLower(pairs, first_two, third)), four_ints,
           triangle.x.data());
    StoreU(BitCast(four_ints, InterleaveUpper(pairs, first_two, third)), four_ints,
           triangle.y.data());
  }

  const Row* screen_;
  const Corner* corners_;
  const Row* varyings_;
  u32 varying_count_;
  const DrawState& state_;
  std::span<const ScissorPart> parts_;
  Bins& bins_;
  u32 colors_;
  u32 cylindrical_;
};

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

/// Even a triangle that is culled or scissored away leaves its plane for z-freeze.
DepthPlane last_plane(const GeometryScratch& scratch, const SetupState& setup, const Face& face,
                      bool clockwise) {
  const RowVector a = load_row(scratch.screen[face.vertices[0]]);
  const RowVector b = load_row(scratch.screen[face.vertices[clockwise ? 1 : 2]]);
  const RowVector c = load_row(scratch.screen[face.vertices[clockwise ? 2 : 1]]);
  DepthPlane plane;
  Gradient(a, b, c).solve_depth(a, b, c, as_row(load_twice(setup.main_offset())), plane);
  return plane;
}

/// Fills `boxes`, and lists in `kept` the faces that may cover a pixel: twice the number of each,
/// plus one if it is clockwise. Says whether the last face of all is clockwise.
bool cull_faces(GeometryScratch& scratch, const SetupState& setup, Cull cull,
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
  u32* const kept = scratch.kept.extend(count);
  std::size_t kept_count = 0;
  u32 clockwise = 0;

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
    const Words entries = ShiftLeft<1>(Iota(words, first)) |
                          IfThenElseZero(RebindMask(words, area > Zero(floats)), splat(1U));
    kept_count +=
        CompressStore(entries, RebindMask(words, lanes_of(alive, 0)), words, kept + kept_count);
    if (reporter != nullptr) {
      const auto beyond = [&](u32 axis, s32 from, s32 to) VAQUITA_INLINE {
        return bits_of(Or(high(axis) < splat(subpixels * from), low(axis) > splat(subpixels * to)));
      };
      const u32 scissored = bounds.empty() ? ~0U
                                           : beyond(0, bounds.left, bounds.right) |
                                                 beyond(1, bounds.top, bounds.bottom);
      const u32 flat = bits_of(area == Zero(floats));
      for (u32 lane = 0; lane < std::min(lanes, count - first); ++lane) {
        const auto among = [lane](u32 bits) { return (bits >> lane & 1) != 0; };
        reporter->reached_setup(faces[lane], among(flat)        ? TriangleFate::no_area
                                             : !among(facing)   ? TriangleFate::culled
                                             : among(scissored) ? TriangleFate::scissored
                                             : !among(alive)    ? TriangleFate::too_small
                                                                : TriangleFate::rasterized);
      }
    }
  }
  scratch.kept.drop_back(count - kept_count);
  return (clockwise >> (count - 1) % lanes & 1) != 0;
}

/// Builds the triangles of one group, which start at `entry` in the list of those that are kept,
/// and moves `entry` past them. Returns roughly how many pixels they can cover.
HWY_INLINE u64 build_group(GeometryScratch& scratch, StateGroup group, const u32*& entry,
                           Bins& bins) {
  const Face* const faces = scratch.faces.begin();
  const Rect* const boxes = scratch.boxes.begin();
  const auto is_in_group = [&, end = scratch.kept.end()](const u32* kept) {
    return kept != end && faces[*kept / 2].origin.draw <= group.last_draw;
  };
  const bool joins = group.state->pixels->joins_rectangles;
  TriangleBuilder builder(scratch, *group.state, bins);
  u64 pixels = 0;
  bool is_second_half = false;
  for (bool more = is_in_group(entry); more; ++entry) {
    more = is_in_group(entry + 1);
    const Face& face = faces[*entry / 2];
    const Rect& box = boxes[*entry / 2];
    const bool is_first_half =
        more && !is_second_half && builder.are_rectangle(face, faces[entry[1] / 2]);
    if (!is_second_half || !joins) {
      const u32 covered = builder.build(face, *entry % 2, box, is_first_half && joins);
      // Observers keep the halves apart, and that must not change the count of work.
      pixels += is_first_half ? box.width() * box.height() : is_second_half ? 0 : covered;
    }
    is_second_half = is_first_half;
  }
  return pixels;
}

}  // namespace

void set_up_triangles(GeometryScratch& scratch, const SetupState& setup, Cull cull,
                      GeometryJob& job, TriangleReporter* reporter) {
  const u32 count = scratch.faces.size();
  if (count == 0) return;
  const bool last_is_clockwise = cull_faces(scratch, setup, cull, reporter);
  const u32* entry = scratch.kept.begin();
  for (const StateGroup group : scratch.groups)
    job.work += build_group(scratch, group, entry, job.bins) * setup.work_per_pixel;
  if (!setup.frozen_depth)
    job.last_plane = last_plane(scratch, setup, scratch.faces[count - 1], last_is_clockwise);
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
