#include <cmath>
#include <set>

#include "analysis/inspect/overlays.hpp"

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

/// The part of a segment that lies in an area.
std::optional<Segment> cut_to(Segment segment, const Area& area) {
  const Position2 low{area.left, area.top};
  const Position2 high{area.right, area.bottom};
  double enter = 0;
  double leave = 1;
  for (const int axis : {0, 1}) {
    const double start = segment.from[axis];
    const double run = segment.to[axis] - start;
    if (!std::isfinite(run) || (run == 0 && (start < low[axis] || start > high[axis]))) return {};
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

void for_each_edge(std::span<const Position2> corners, auto&& visit) {
  for (std::size_t corner = 0; corner < corners.size(); ++corner)
    visit(Segment{corners[corner], corners[(corner + 1) % corners.size()]});
}

/// Inks the edges of triangles onto a sheet that spans `area`.
class EdgeDrawing : public Observer {
 public:
  EdgeDrawing(const Area& area, int width, int height, bool classes)
      : area_(area),
        scale_(static_cast<float>(width) / area.width()),
        sheet_(width, height),
        classes_(classes) {}

  Watch watch() const override { return {.triangles = true, .pixel = {}}; }

  void on_command(const CommandEvent& event) override {
    const auto* command = event.command.as<command::Draw>();
    if (command != nullptr && command->primitive >= Primitive::lines)
      line_draws_.insert(event.draw);
  }

  void on_triangle(const TriangleTrace& triangle) override {
    const bool rejected = triangle.clip_class == ClipClass::rejected;
    if (rejected ? !classes_ : triangle.culled) return;
    // A line that outlines a triangle would hide that triangle's class with its own.
    if (classes_ && triangle.clip_class == ClipClass::inside && line_draws_.contains(triangle.draw))
      return;
    const int rank = classes_ ? static_cast<int>(triangle.clip_class) : 0;
    draw(triangle.outline, static_cast<Ink>(static_cast<int>(Ink::inside) + rank));
  }

  void on_copy(const CopyPlan& copy) override {
    if (sheet_.bounds() == whole_efb) {
      for_each_cleared(copy, [&](int x, int y) { sheet_.at(x, y) = Ink::none; });
    } else if (copy.control.clear) {
      std::ranges::fill(sheet_.pixels, Ink::none);
    }
  }

  void draw(std::span<const Position2> corners, Ink ink) {
    for_each_edge(corners, [&](Segment edge) {
      if (const std::optional<Segment> part = cut_to(edge, area_)) draw(*part, ink);
    });
  }

  void draw(const Area& box, Ink ink) {
    draw(std::array<Position2, 4>{{{box.left, box.top},
                                   {box.right, box.top},
                                   {box.right, box.bottom},
                                   {box.left, box.bottom}}},
         ink);
  }

  /// The sheet laid over a picture of the EFB.
  Image over(const Image& efb) const {
    Image image(sheet_.width, sheet_.height, grey(12));
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        const Point under{efb_pixel_under(x, area_.left), efb_pixel_under(y, area_.top)};
        if (const Ink ink = sheet_.at(x, y); ink != Ink::none) {
          image.at(x, y) = inks[static_cast<u32>(ink)].first;
        } else if (whole_efb.contains(under)) {
          const Rgba8 color = efb.at(under.x, under.y);
          image.at(x, y) = mixed(color, faded(color), 160);
        }
      }
    }
    return image;
  }

 private:
  int efb_pixel_under(int pixel, float origin) const {
    return static_cast<int>(std::floor(origin + (static_cast<float>(pixel) + 0.5F) / scale_));
  }

  void draw(Segment line, Ink ink) {
    const float x = (line.from[0] - area_.left) * scale_;
    const float y = (line.from[1] - area_.top) * scale_;
    const float across = (line.to[0] - line.from[0]) * scale_;
    const float down = (line.to[1] - line.from[1]) * scale_;
    const int steps = 1 + static_cast<int>(std::max(std::abs(across), std::abs(down)));
    for (int step = 0; step <= steps; ++step) {
      const float share = static_cast<float>(step) / static_cast<float>(steps);
      const Point point{static_cast<int>(x + across * share), static_cast<int>(y + down * share)};
      if (sheet_.bounds().contains(point))
        sheet_.at(point.x, point.y) = std::max(sheet_.at(point.x, point.y), ink);
    }
  }

  Area area_;
  float scale_;
  Grid<Ink> sheet_;
  bool classes_;
  std::set<u64> line_draws_;  ///< Those of points too.
};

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

View guard_band_view(Inspector& inspector, CommandIndex command, Channel channel) {
  // Wide enough for the guard band of any viewport that lies in the EFB.
  const Area area(Rect{-efb_width, -efb_height, 2 * efb_width, 2 * efb_height});
  EdgeDrawing edges(area, efb_width * 3 / 2, efb_height * 3 / 2, true);
  const ObserverHandle observing = inspector.observe(edges);
  const Registers& registers = inspector.seek(command).registers();
  edges.draw(scissor_area(registers), Ink::scissor);
  edges.draw(viewport_area(registers, 1), Ink::viewport);
  edges.draw(viewport_area(registers, 2), Ink::band_edge);
  return {edges.over(channel_view(inspector, channel).image), area, {}};
}

}  // namespace

View line_view(Inspector& inspector, CommandIndex command, ViewOptions options) {
  View view;
  Ink last_ink = Ink::band_edge;
  if (options.overlay == Overlay::guard_band) {
    view = guard_band_view(inspector, command, options.channel);
  } else {
    const bool classes = options.overlay == Overlay::clip_class;
    EdgeDrawing edges(Area(whole_efb), efb_width, efb_height, classes);
    const ObserverHandle observing = inspector.observe(edges);
    inspector.seek(command);
    view = {edges.over(channel_view(inspector, options.channel).image), Area(whole_efb), {}};
    last_ink = classes ? Ink::rejected : Ink::none;
  }
  for (const auto& [color, label] : std::span(inks).subspan(1, static_cast<u32>(last_ink)))
    view.legend.push_back({color, label});
  return view;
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
