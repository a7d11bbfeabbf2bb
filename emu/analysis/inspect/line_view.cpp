#include <cmath>

#include "analysis/inspect/overlays.hpp"
#include "base/workers.hpp"

namespace vaquita::inspect {
namespace {

using Position2 = std::array<float, 2>;

/// Where two lines cross, the later ink shows. The first four after `none` follow ClipClass.
enum class Ink : u8 { none, inside, guard_band, clipped, rejected, scissor, viewport, band_edge };

/// The guard-band ROM teaches with these same colours.
constexpr std::array<std::pair<Rgba8, const char*>, 8> inks{{{{}, ""},
                                                             {{80, 216, 144}, "inside"},
                                                             {{255, 200, 64}, "in guard band"},
                                                             {{80, 160, 255}, "clipped"},
                                                             {{255, 80, 96}, "rejected"},
                                                             {{170, 120, 250}, "scissor"},
                                                             {grey(255), "viewport"},
                                                             {grey(128), "guard band"}}};

std::optional<Segment> cut_at_sides(Segment segment, const Area& area) {
  const Position2 low{area.left, area.top};
  const Position2 high{area.right, area.bottom};
  for (const int axis : {0, 1}) {
    const auto [least, most] = std::minmax(segment.from[axis], segment.to[axis]);
    if (most < low[axis] || least > high[axis]) return {};
  }
  double enter = 0;
  double leave = 1;
  for (const int axis : {0, 1}) {
    const double start = segment.from[axis];
    const double run = segment.to[axis] - start;
    if (!std::isfinite(run)) return {};
    if (run == 0) continue;
    const auto [first, last] = std::minmax({(low[axis] - start) / run, (high[axis] - start) / run});
    enter = std::max(enter, first);
    leave = std::min(leave, last);
  }
  if (enter > leave) return {};
  const auto at = [&](double share) {
    const auto along = [&](int axis) {
      const double value = std::lerp(segment.from[axis], segment.to[axis], share);
      return static_cast<float>(std::clamp<double>(value, low[axis], high[axis]));
    };
    return Position2{along(0), along(1)};
  };
  return Segment{at(enter), at(leave)};
}

/// The part of a segment that lies in an area.
inline std::optional<Segment> cut_to(const Segment& segment, const Area& area) {
  const auto holds = [&](Position2 point) {
    return point[0] >= area.left && point[0] <= area.right && point[1] >= area.top &&
           point[1] <= area.bottom;
  };
  return holds(segment.from) && holds(segment.to) ? segment : cut_at_sides(segment, area);
}

void for_each_edge(std::span<const Position2> corners, auto&& visit) {
  for (std::size_t corner = 0; corner < corners.size(); ++corner)
    visit(Segment{corners[corner], corners[(corner + 1) % corners.size()]});
}

/// Where the corner of the EFB lies in screen coordinates.
Position2 efb_origin(const Registers& registers) {
  const auto offset = registers.get<bp::ScissorOffset>();
  return {static_cast<float>(2 * offset.half_x), static_cast<float>(2 * offset.half_y)};
}

/// The viewport, grown about its centre.
Area viewport_area(const Registers& registers, float growth) {
  const auto edge = [&](u32 axis, float side) {
    return registers.get<xf::ViewportOffset>(axis).value - efb_origin(registers)[axis] +
           side * growth * std::abs(registers.get<xf::ViewportScale>(axis).value);
  };
  return {edge(0, -1), edge(1, -1), edge(0, 1), edge(1, 1)};
}

Area scissor_area(const Registers& registers) {
  const auto first = registers.get<bp::ScissorTopLeft>();
  const auto last = registers.get<bp::ScissorBottomRight>();
  const auto [x, y] = efb_origin(registers);
  return {static_cast<float>(first.x) - x, static_cast<float>(first.y) - y,
          static_cast<float>(last.x + 1) - x, static_cast<float>(last.y + 1) - y};
}

/// Wide enough for the guard band of any viewport that lies in the EFB.
constexpr Rect far_around_efb{-efb_width, -efb_height, 2 * efb_width, 2 * efb_height};

constexpr auto dimmed = [](Rgba8 color) { return mixed(color, faded(color), 160); };

/// Inks the edges of triangles onto a sheet: over the EFB, or at half the scale far around it.
class EdgePainter final : public OverlayPainter {
 public:
  EdgePainter(Gpu& gpu, Overlay overlay)
      : gpu_(gpu),
        workers_(core::workers_of(gpu)),
        from_afar_(overlay == Overlay::guard_band),
        classes_(overlay != Overlay::wireframe),
        area_(from_afar_ ? far_around_efb : whole_efb),
        scale_(from_afar_ ? 0.5F : 1),
        sheets_(std::min(workers_.count(), most_sheets),
                Grid<Ink>(static_cast<int>(area_.width() * scale_),
                          static_cast<int>(area_.height() * scale_))) {}

 private:
  /// Threads ink a sheet each, and the sheets are then laid over each other.
  static constexpr u32 most_sheets = 4;

  Watch watch() const override { return {.commands = false, .edges = true}; }

  void on_edges(std::span<const OutlineEdge> edges) override {
    constexpr std::size_t least_shared_edges = 500;
    const auto parts = static_cast<u32>(sheets_.size());
    workers_.run(parts, edges.size() > least_shared_edges, [&](u32 part, u32) {
      draw(edges.first(edges.size() * (part + 1) / parts).subspan(edges.size() * part / parts),
           sheets_[part]);
    });
  }

  void draw(std::span<const OutlineEdge> edges, Grid<Ink>& sheet) const {
    for (const OutlineEdge& edge : edges) {
      if (edge.clip_class == ClipClass::rejected && !classes_) continue;
      // A line that outlines a triangle would hide that triangle's class with its own.
      if (classes_ && edge.clip_class == ClipClass::inside && edge.of_line_or_point) continue;
      const int rank = classes_ ? static_cast<int>(edge.clip_class) : 0;
      draw(Segment{edge.from, edge.to}, static_cast<Ink>(static_cast<int>(Ink::inside) + rank),
           sheet);
    }
  }

  void on_copy(const CopyPlan& copy) override {
    if (!ends_drawing(copy)) return;
    for (Grid<Ink>& sheet : sheets_) {
      if (from_afar_) {
        std::ranges::fill(sheet.pixels, Ink::none);
      } else {
        fill_copied_area(sheet, copy, Ink::none);
      }
    }
  }

  void paint(View& view) override {
    if (from_afar_) {
      draw(scissor_area(gpu_.registers()), Ink::scissor);
      draw(viewport_area(gpu_.registers(), 1), Ink::viewport);
      draw(viewport_area(gpu_.registers(), 2), Ink::band_edge);
    }
    if (from_afar_) view.image = seen_from_afar(view.image);
    workers_.run(view.image.height, true,
                 [&](u32 y, u32) { paint_row(view.image, static_cast<int>(y)); });
    view.area = area_;
    view.legend.clear();
    const Ink last_ink = from_afar_ ? Ink::band_edge : classes_ ? Ink::rejected : Ink::none;
    for (const auto& [color, label] : std::span(inks).subspan(1, static_cast<u32>(last_ink)))
      view.legend.push_back({color, label});
  }

  void paint_row(Image& image, int y) {
    const std::span pixels(&image.at(0, y), image.width);
    const std::span inked(&sheets_[0].at(0, y), image.width);
    for (const Grid<Ink>& sheet : std::span(sheets_).subspan(1)) {
      std::transform(inked.begin(), inked.end(), &sheet.at(0, y), inked.begin(),
                     [](Ink a, Ink b) { return std::max(a, b); });
    }
    if (!from_afar_) std::ranges::transform(pixels, pixels.begin(), dimmed);
    std::ranges::transform(pixels, inked, pixels.begin(), [](Rgba8 color, Ink ink) {
      const std::array choices{color, inks[static_cast<u32>(ink)].first};
      return choices[ink == Ink::none ? 0 : 1];
    });
  }

  void draw(const Area& box, Ink ink) {
    const std::array<Position2, 4> corners{{{box.left, box.top},
                                            {box.right, box.top},
                                            {box.right, box.bottom},
                                            {box.left, box.bottom}}};
    for_each_edge(corners, [&](Segment edge) { draw(edge, ink, sheets_[0]); });
  }

  /// A picture of the EFB, in its place on the sheet.
  Image seen_from_afar(const Image& efb) const {
    Image image(sheets_[0].width, sheets_[0].height, grey(12));
    // Each pixel of the sheet shows the lower right one of the four that it stands for.
    const Point corner{-far_around_efb.left / 2, -far_around_efb.top / 2};
    for (int y = 0; y < efb_height / 2; ++y) {
      for (int x = 0; x < efb_width / 2; ++x)
        image.at(corner.x + x, corner.y + y) = dimmed(efb.at(2 * x + 1, 2 * y + 1));
    }
    return image;
  }

  void draw(Segment whole, Ink ink, Grid<Ink>& sheet) const {
    const std::optional<Segment> part = cut_to(whole, area_);
    if (!part) return;
    const Segment line = *part;
    const float x = (line.from[0] - area_.left) * scale_;
    const float y = (line.from[1] - area_.top) * scale_;
    const float across = (line.to[0] - line.from[0]) * scale_;
    const float down = (line.to[1] - line.from[1]) * scale_;
    const int steps = 1 + static_cast<int>(std::max(std::abs(across), std::abs(down)));
    // A store of a byte might change any member, so the loop reads none.
    const Rect bounds = sheet.bounds();
    Ink* const spots = sheet.pixels.data();
    // Most edges are short. Taking four steps at a time, with the last repeated, lets a compiler
    // work them out together, and makes the loop's end predictable.
    constexpr int group = 4;
    for (int first = 0; first <= steps; first += group) {
      std::array<int, group> columns{};
      std::array<int, group> rows{};
      for (int step = 0; step < group; ++step) {
        const float share =
            static_cast<float>(std::min(first + step, steps)) / static_cast<float>(steps);
        columns[step] = static_cast<int>(x + across * share);
        rows[step] = static_cast<int>(y + down * share);
      }
      for (int step = 0; step < group; ++step) {
        if (!bounds.contains({columns[step], rows[step]})) continue;
        Ink& spot = spots[rows[step] * bounds.right + columns[step]];
        spot = std::max(spot, ink);
      }
    }
  }

  const Gpu& gpu_;
  core::Workers& workers_;
  bool from_afar_;
  bool classes_;
  Area area_;
  float scale_;
  std::vector<Grid<Ink>> sheets_;
};

}  // namespace

std::unique_ptr<OverlayPainter> make_line_painter(Gpu& gpu, Overlay overlay) {
  return std::make_unique<EdgePainter>(gpu, overlay);
}

std::vector<Segment> outline(const std::vector<TriangleTrace>& triangles) {
  const auto visible = [](const TriangleTrace& triangle) {
    return !triangle.culled && triangle.clip_class != ClipClass::rejected;
  };
  const bool any_visible = std::ranges::any_of(triangles, visible);
  std::vector<std::pair<Position2, Position2>> edges;
  for (const TriangleTrace& triangle : triangles) {
    if (any_visible && !visible(triangle)) continue;
    for_each_edge(triangle.outline, [&](Segment edge) {
      constexpr float far_away = 4096;
      if (const auto part = cut_to(edge, {-far_away, -far_away, far_away, far_away}))
        edges.emplace_back(std::minmax(part->from, part->to));
    });
  }
  std::ranges::sort(edges);
  std::vector<Segment> segments;
  for (std::size_t index = 0; index < edges.size(); ++index) {
    const bool shared = (index > 0 && edges[index - 1] == edges[index]) ||
                        (index + 1 < edges.size() && edges[index + 1] == edges[index]);
    if (!shared) segments.push_back({edges[index].first, edges[index].second});
  }
  return segments;
}

}  // namespace vaquita::inspect
