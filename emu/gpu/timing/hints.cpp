// Says in a sentence what makes a draw slow, and what would help.
#include <fmt/format.h>

#include <vaquita/gpu/timing.hpp>

#include "base/format.hpp"

namespace vaquita {
namespace {

std::string quantity(u64 count, std::string_view one, std::string_view many = {}) {
  return fmt::format("{} {}{}", with_commas(count), count == 1 || many.empty() ? one : many,
                     count != 1 && many.empty() ? "s" : "");
}

double ratio(u64 part, u64 whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<u64>(whole, 1));
}

std::string transform_hint(const DrawTiming& draw) {
  const bool unshared = draw.triangles >= 100 && draw.vertices >= 2 * draw.triangles;
  return fmt::format("{} at {} clocks each ({}, {}){}",
                     quantity(draw.vertices, "vertex", "vertices"), draw.clocks_per_vertex,
                     quantity(draw.lights, "light"), quantity(draw.texgens, "texgen"),
                     unshared ? "; strips would need fewer" : "");
}

/// "210,000 pixels, 70% later overdrawn"
std::string shaded_pixels(const DrawTiming& draw) {
  std::string text = quantity(draw.pixels_shaded, "pixel");
  const auto add = [&](u64 pixels, std::string_view fate) {
    const double share = ratio(pixels, draw.pixels_shaded);
    if (share >= 0.05) text += fmt::format(", {:.0f}% {}", 100 * share, fate);
  };
  add(draw.pixels_shaded - draw.pixels_written, "discarded after shading");
  add(draw.pixels_written - draw.pixels_kept, "later overdrawn");
  return text;
}

}  // namespace

Unit Charge::bottleneck() const {
  // In a near tie the TEV is named, since the units round it mostly just keep pace with it.
  constexpr double near_tie = 0.98;
  const Unit busiest =
      std::ranges::max(PerUnit<UnitSpan>::keys, {}, [&](Unit unit) { return units[unit].busy; });
  return ratio(units[Unit::tev].busy, units[busiest].busy) >= near_tie ? Unit::tev : busiest;
}

std::string DrawTiming::hint() const {
  const std::string vertex_count = quantity(vertices, "vertex", "vertices");
  const std::string triangle_count = quantity(triangles, "triangle");
  if (2 * state_cycles > cycles)
    return fmt::format("{} go on the state changes before it", quantity(state_cycles, "cycle"));
  if (vertices == 0) return "an empty draw";
  switch (bottleneck()) {
    case Unit::memory:
      return fmt::format("{} of commands, and {} for the two caches", quantity(bytes, "byte"),
                         quantity(vertex_misses + texture_misses, "line"));
    case Unit::command:
      return fmt::format("{} of {:.0f} bytes each; indices or narrower types would be shorter",
                         vertex_count, ratio(bytes, vertices));
    case Unit::vertex_cache:
      return fmt::format("{} for {}; store the arrays in the order of use",
                         quantity(vertex_misses, "cache miss", "cache misses"), vertex_count);
    case Unit::transform:
      return transform_hint(*this);
    case Unit::clipper:
      return fmt::format("{} of {} cut at a z plane or the guard band",
                         with_commas(clipped_triangles), triangle_count);
    case Unit::setup:
      return fmt::format("{} to set up, with {}", triangle_count, quantity(texgens, "coordinate"));
    case Unit::raster:
    case Unit::early_z:
      return fmt::format("{} over {}, {:.0f}% hidden by early z", triangle_count,
                         quantity(quads, "quad"), 100 * ratio(quads - quads_shaded, quads));
    case Unit::texture_cache:
      return fmt::format("{} for {}; mipmaps or a smaller format would read less",
                         quantity(texture_misses, "cache miss", "cache misses"),
                         quantity(pixels_shaded, "pixel"));
    case Unit::texture_filter:
      return fmt::format(
          "{:.1f} filter passes a quad (anisotropy, indirect look-ups or RGBA8 "
          "trilinear) over {}",
          ratio(filter_passes, quads_shaded), shaded_pixels(*this));
    case Unit::tev:
      return fmt::format("{} over {}", quantity(tev_stages, "TEV stage"), shaded_pixels(*this));
    default:
      return fmt::format("{}{}", antialiased ? "antialiasing of " : "", shaded_pixels(*this));
  }
}

}  // namespace vaquita
