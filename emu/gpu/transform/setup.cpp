// Triangle set-up: the faces that culling has left get their attribute planes, and go into the
// bins. Every 128 bits of a vector work on one triangle.
#include "base/simd/rows.hpp"
#include "gpu/transform/geometry_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

constexpr u32 triangles_at_once = lanes / 4;

/// Turns differences along two edges of a triangle into slopes along x and y. It works from the
/// unsnapped corners.
class Gradient {
 public:
  HWY_INLINE explicit Gradient(const std::array<Floats, 3>& screen)
      : x1_(Broadcast<0>(screen[1] - screen[0])),
        y1_(Broadcast<1>(screen[1] - screen[0])),
        x2_(Broadcast<0>(screen[2] - screen[0])),
        y2_(Broadcast<1>(screen[2] - screen[0])) {
    const Floats area = x1_ * y2_ - x2_ * y1_;
    per_area_ = IfThenZeroElse(area == Zero(floats), splat(1.0F) / area);
  }

  HWY_INLINE Floats per_x(const std::array<Floats, 3>& at) const {
    return ((at[1] - at[0]) * y2_ - (at[2] - at[0]) * y1_) * per_area_;
  }
  HWY_INLINE Floats per_y(const std::array<Floats, 3>& at) const {
    return ((at[2] - at[0]) * x1_ - (at[1] - at[0]) * x2_) * per_area_;
  }

 private:
  Floats x1_, y1_, x2_, y2_, per_area_;
};

HWY_INLINE Ints in_every_row(std::array<s32, 4> row) { return LoadDup128(ints, row.data()); }

/// Fills in all of a Triangle but its origin and its state.
class TriangleBuilder {
 public:
  HWY_INLINE TriangleBuilder(const GeometryScratch& scratch, const ScissorPart& part)
      : faces_(scratch.faces.begin()),
        boxes_(scratch.boxes.begin()),
        screen_(scratch.screen.begin()),
        corners_(scratch.corners.begin()),
        varyings_(scratch.varyings.begin()),
        varying_count_(scratch.varying_count),
        color_count_(scratch.groups[0].state->transform->varyings.color_count()),
        offset_(in_every_row({part.offset.x, part.offset.y, part.offset.x, part.offset.y})),
        least_(in_every_row({part.box.left, part.box.top, INT32_MIN, INT32_MIN})),
        greatest_(in_every_row({INT32_MAX, INT32_MAX, part.box.right, part.box.bottom})) {}

  /// Builds the triangles of `triangles_at_once` faces, end to end from `first` on.
  HWY_INLINE void build(const KeptFace* kept, Triangle* first) const {
    std::array<std::array<std::size_t, 3>, triangles_at_once> vertices;
    for (u32 which = 0; which < triangles_at_once; ++which) {
      const auto& [a, b, c] = faces_[kept[which].number()].vertices;
      vertices[which] = kept[which].has(KeptFace::clockwise) ? std::array<std::size_t, 3>{a, b, c}
                                                             : std::array<std::size_t, 3>{a, c, b};
    }
    const auto at_corners = [&](auto tag, const auto* rows, std::size_t stride) VAQUITA_INLINE {
      const auto corner = [&](u32 which) VAQUITA_INLINE {
        return BitCast(
            tag, load_rows([&](u32 lane) { return rows + vertices[lane / 4][which] * stride; }, 0));
      };
      return std::array{corner(0), corner(1), corner(2)};
    };
    const std::size_t size = Bins::size_with(varying_count_);
    const auto put = [&](auto rows, std::size_t offset) VAQUITA_INLINE {
      auto* bytes = reinterpret_cast<u8*>(first) + offset;
      store_rows(
          rows, [&](u32 lane) { return bytes + lane / 4 * size; }, 0);
    };

    // These fields are shorter than a row, so each store's end is overwritten by the next.
    constexpr ScalableTag<u64> pairs;
    const Ints shift = offset_ * splat(subpixels);
    const auto [a, b, c] = at_corners(ints, corners_, 1);
    const auto first_two = BitCast(pairs, InterleaveLower(ints, a - shift, b - shift));
    const auto third = BitCast(pairs, InterleaveLower(ints, c - shift, c - shift));
    put(BitCast(words, InterleaveLower(pairs, first_two, third)), offsetof(Triangle, x));
    put(BitCast(words, InterleaveUpper(pairs, first_two, third)), offsetof(Triangle, y));
    static constexpr auto low_halves = byte_table([](u32 byte) { return byte % 8 * 2 - byte % 2; });
    const Ints box =
        BitCast(ints, load_rows([&](u32 lane) { return &boxes_[kept[lane / 4].number()]; }, 0));
    put(shuffle_bytes(Min(Max(box, least_), greatest_) - offset_, low_halves),
        offsetof(Triangle, box));
    const std::array screen = at_corners(floats, screen_, 1);
    const Gradient gradient(screen);
    put(screen[0] - to_float(offset_ & in_every_row({-1, -1, 0, 0})), offsetof(Triangle, depth));
    put(InterleaveUpper(floats, gradient.per_x(screen), gradient.per_y(screen)),
        offsetof(Triangle, depth) + offsetof(DepthPlane, per_x));

    for (u32 row = 0; row < varying_count_; ++row) {
      std::array values = at_corners(floats, varyings_ + row, varying_count_);
      // Colours are linear on the screen. Texture coordinates are, once they are divided by w.
      if (row >= color_count_) {
        for (u32 i = 0; i < 3; ++i) values[i] = values[i] * Broadcast<3>(screen[i]);
      }
      const std::size_t planes = Bins::size_with(row);
      put(values[0], planes + offsetof(AttributePlanes, value));
      put(gradient.per_x(values), planes + offsetof(AttributePlanes, per_x));
      put(gradient.per_y(values), planes + offsetof(AttributePlanes, per_y));
    }
  }

 private:
  const Face* faces_;
  const Rect* boxes_;
  const Row* screen_;
  const Corner* corners_;
  const Row* varyings_;
  u32 varying_count_;
  u32 color_count_;
  Ints offset_;
  // What the scissor allows of a box.
  Ints least_;
  Ints greatest_;
};

/// Builds faces within one part of the scissor, and bins them.
HWY_NOINLINE void add_triangles(const GeometryScratch& scratch, std::span<const KeptFace> kept,
                                const ScissorPart& part, Bins& bins) {
  const u32 step = Bins::handle_step(scratch.varying_count);
  const u32 first = bins.append(kept.size(), scratch.varying_count, triangles_at_once - 1);
  const TriangleBuilder builder(scratch, part);
  for (u32 index = 0; index < kept.size(); index += triangles_at_once) {
    Triangle* triangles = &bins.triangle(first + index * step);
    Bins::prefetch_after(triangles, triangles_at_once * Bins::size_with(scratch.varying_count));
    builder.build(&kept[index], triangles);
  }

  const StateGroup* group = scratch.groups.begin();
  for (u32 handle = first; const KeptFace face : kept) {
    Triangle& triangle = bins.triangle(handle);
    triangle.origin = scratch.faces[face.number()].origin;
    while (triangle.origin.draw > group->last_draw) ++group;
    triangle.state = group->state->pixels;
    if (face.has(KeptFace::rectangle)) triangle.make_rectangle();
    bins.bin(handle);
    handle += step;
  }
}

/// Even a triangle that is culled or scissored away leaves its plane for z-freeze.
DepthPlane last_plane(const GeometryScratch& scratch, const SetupState& setup, bool clockwise) {
  const auto& [a, b, c] = scratch.faces[scratch.faces.size() - 1].vertices;
  const auto place = [&](u32 vertex) VAQUITA_INLINE {
    return LoadDup128(floats, scratch.screen[vertex].data());
  };
  const std::array screen{place(a), place(clockwise ? b : c), place(clockwise ? c : b)};
  const Gradient gradient(screen);
  const Point offset = setup.main_offset();
  const Row& origin = scratch.screen[a];
  return {origin[0] - static_cast<float>(offset.x), origin[1] - static_cast<float>(offset.y),
          origin[2], GetLane(Broadcast<2>(gradient.per_x(screen))),
          GetLane(Broadcast<2>(gradient.per_y(screen)))};
}

/// Whether two faces are the halves of an upright rectangle, and have the same planes to the bit.
/// They do if each attribute stays the same along two opposite sides, as in most sprites.
HWY_INLINE bool are_rectangle(const GeometryScratch& scratch, const Face& first, const Face& second,
                              u32 color_count) {
  constexpr Full128<float> row_tag;
  const std::array corners{first.vertices[0], first.vertices[1], first.vertices[2],
                           second.vertices[2]};
  if (second.vertices[0] != corners[0] || second.vertices[1] != corners[2]) return false;
  const auto fits = [&](const auto& value_at) VAQUITA_INLINE {
    const std::array at{value_at(corners[0]), value_at(corners[1]), value_at(corners[2]),
                        value_at(corners[3])};
    // Huge differences would overflow in one half and not in the other.
    return And(Or(And(at[0] == at[1], at[2] == at[3]), And(at[0] == at[3], at[1] == at[2])),
               Abs(at[2] - at[0]) < Set(row_tag, 0x1p60F));
  };
  auto all_fit = fits([&](u32 vertex)
                          VAQUITA_INLINE { return LoadU(row_tag, scratch.screen[vertex].data()); });
  for (u32 row = 0; row < scratch.varying_count; ++row) {
    all_fit =
        And(all_fit, fits([&](u32 vertex) VAQUITA_INLINE {
              const auto value = LoadU(row_tag, scratch.varyings_of(vertex)[row].data());
              return row < color_count ? value : value * Set(row_tag, scratch.screen[vertex][3]);
            }));
  }
  return AllTrue(row_tag, all_fit);
}

/// Leaves the mark of a rectangle only on the faces that can stand for the next one too, and drops
/// that one.
void join_rectangles(GeometryScratch& scratch) {
  const u32 color_count = scratch.groups[0].state->transform->varyings.color_count();
  const bool joins = scratch.groups[0].state->pixels->joins_rectangles;
  KeptFace* const kept = &scratch.kept[0];
  const u32 count = scratch.kept.size();
  u32 dropped = 0;
  for (u32 index = 0; index < count; ++index) {
    KeptFace& face = kept[index - dropped] = kept[index];
    if (!face.has(KeptFace::rectangle)) continue;
    if (joins && index + 1 < count &&
        are_rectangle(scratch, scratch.faces[face.number()],
                      scratch.faces[kept[index + 1].number()], color_count)) {
      ++index;
      ++dropped;
    } else {
      face.bits ^= KeptFace::rectangle;
    }
  }
  scratch.kept.drop_back(dropped);
}

}  // namespace

void set_up_triangles(GeometryScratch& scratch, const SetupState& setup, Cull cull,
                      GeometryJob& job, TriangleReporter* reporter) {
  if (scratch.faces.size() == 0) return;
  const Culled culled = cull_faces(scratch, setup, cull, reporter);
  job.work += culled.pixels * setup.work_per_pixel;
  if (!setup.frozen_depth) job.last_plane = last_plane(scratch, setup, culled.last_is_clockwise);
  join_rectangles(scratch);

  // The spare lanes of the last vector build a real face.
  std::fill_n(&scratch.kept[scratch.kept.size()], triangles_at_once, KeptFace{});
  const std::span parts = std::span(setup.scissor_parts).first(setup.scissor_part_count);
  if (parts.size() == 1) return add_triangles(scratch, scratch.kept, parts[0], job.bins);
  // Parts can land on the same pixels, so each face goes to all of its parts before the next.
  for (const KeptFace& face : scratch.kept) {
    for (const ScissorPart& part : parts) {
      if (!scratch.boxes[face.number()].intersect(part.box).empty())
        add_triangles(scratch, {&face, 1}, part, job.bins);
    }
  }
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
