// The two families of overlay, and what they share.
#pragma once

#include <vaquita/analysis/inspect/views.hpp>

namespace vaquita::inspect {

/// Colours each pixel by a count.
View heat_view(Inspector& inspector, CommandIndex command, ViewOptions options);
/// Draws the edges of triangles.
View line_view(Inspector& inspector, CommandIndex command, ViewOptions options);

/// One channel of the whole EFB, as it stands.
View channel_view(Inspector& inspector, Channel channel);

inline constexpr Rect whole_efb{0, 0, efb_width, efb_height};

/// Visits the pixels that a copy clears, if it does. What was drawn there is not in the picture.
void for_each_cleared(const CopyPlan& copy, auto&& visit) {
  if (!copy.control.clear) return;
  const Rect area = whole_efb.intersect(copy.source);
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) visit(x, y);
  }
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
