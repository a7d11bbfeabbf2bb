// Pictures of a frame's framebuffer, and of the work behind it.
#pragma once

#include <vaquita/analysis/inspect/inspector.hpp>

namespace vaquita::inspect {

enum class Channel : u8 {
  color,
  alpha,
  depth,    ///< Stretched from white at the nearest pixel to dark grey at the farthest.
  display,  ///< The whole frame as the television shows it.
};

enum class Overlay : u8 {
  none,
  wireframe,
  overdraw,
  depth_failures,
  mip_level,
  cycles,       ///< The TEV's clocks for each pixel.
  draw_cycles,  ///< The clocks of the whole draw that last wrote each pixel.
  clip_class,
  guard_band,  ///< Clip classes from afar, with the viewport, the scissor box and the guard band.
};

/// A rectangle in EFB coordinates, which may reach far outside the EFB.
struct Area {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  Area() = default;
  Area(float x0, float y0, float x1, float y1) : left(x0), top(y0), right(x1), bottom(y1) {}
  explicit Area(Rect rect);
  float width() const { return right - left; }
  float height() const { return bottom - top; }
};

struct LegendEntry {
  Rgba8 color;
  std::string label;
};

struct View {
  Image image;
  Area area;  ///< What the image spans.
  std::vector<LegendEntry> legend;
};

struct ViewOptions {
  Channel channel = Channel::color;
  Overlay overlay = Overlay::none;

  friend constexpr bool operator==(ViewOptions, ViewOptions) = default;
};

/// The EFB as Inspector::seek leaves it for this command.
View render_view(Inspector& inspector, CommandIndex command, ViewOptions options);

/// The displayed part of the view, with the frame's passes put together. Each pass is seen just
/// before its display copy, but the one with draw `until_draw` just after that draw, and later ones
/// not at all.
Image render_frame_view(Inspector& inspector, ViewOptions options,
                        std::optional<std::size_t> until_draw = {});

struct Segment {
  std::array<float, 2> from{};
  std::array<float, 2> to{};
};

/// The silhouette of a draw: the edges that no two of its visible triangles share.
std::vector<Segment> outline(const std::vector<TriangleTrace>& triangles);

}  // namespace vaquita::inspect
