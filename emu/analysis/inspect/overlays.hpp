// The two families of overlay, and what they share.
#pragma once

#include <vaquita/analysis/inspect/views.hpp>

namespace vaquita::inspect {

/// Watches a Gpu draw, to show what it has done since each pixel was last cleared or displayed.
class OverlayPainter : public Observer {
 public:
  /// Lays the overlay over a view of the whole EFB.
  virtual void paint(View& view) = 0;
};

/// Null for Overlay::none, and for Overlay::draw_cycles, which has to wait for the frame's end.
std::unique_ptr<OverlayPainter> make_painter(Gpu& gpu, Overlay overlay);
/// Colours each pixel by a count.
std::unique_ptr<OverlayPainter> make_heat_painter(Gpu& gpu, Overlay overlay);
/// Draws the edges of triangles.
std::unique_ptr<OverlayPainter> make_line_painter(Gpu& gpu, Overlay overlay);
/// `writers` is as Gpu::last_writers gives it, for the view's pixels or for none.
void paint_draw_cycles(View& view, const Grid<u32>& writers, const FrameTiming& timing);

/// One channel of the whole EFB, as it stands. Depths are stretched to suit the `displayed` part.
View channel_view(Gpu& gpu, Channel channel, Rect displayed);
Image cropped(const Image& image, Rect area);

inline constexpr Rect whole_efb{0, 0, efb_width, efb_height};

/// Whether what was drawn in a copy's area has no part in the pictures after it.
inline bool ends_drawing(const CopyPlan& copy) { return copy.control.clear || copy.control.to_xfb; }

/// Sets that area, in a value for each pixel of the EFB.
template <class Value>
void fill_copied_area(Grid<Value>& efb, const CopyPlan& copy, Value value) {
  const Rect area = whole_efb.intersect(copy.source);
  if (area.empty()) return;
  for (int y = area.top; y < area.bottom; ++y)
    std::fill_n(&efb.at(area.left, y), area.width(), value);
}

/// From `from` at a weight of 0 to `to` at 256.
constexpr Rgba8 mixed(Rgba8 from, Rgba8 to, int weight) {
  const auto part = [&](int a, int b) { return static_cast<u8>(a + (b - a) * weight / 256); };
  return {part(from.r, to.r), part(from.g, to.g), part(from.b, to.b)};
}

constexpr Rgba8 grey(int level) {
  const auto part = static_cast<u8>(level);
  return {part, part, part};
}

/// A dim grey copy of a colour, for an overlay to stand out from.
constexpr Rgba8 faded(Rgba8 color) { return grey(16 + (2 * color.r + 5 * color.g + color.b) / 20); }

}  // namespace vaquita::inspect
