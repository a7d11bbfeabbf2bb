// Small renderings whose pixels can be predicted.
#pragma once

#include <vaquita/analysis/hazards.hpp>
#include <vaquita/vaquita.hpp>

#include "support/catch.hpp"

namespace vaquita::test {

inline constexpr Target exact_target{.width = 64, .height = 64, .format = PixelFormat::rgb8_z24};
/// Sees shapes::square() edge to edge.
inline constexpr Camera square_on{.projection = ProjectionKind::orthographic};
inline constexpr Rgba8 pure_red{255, 0, 0};
inline constexpr Rgba8 pure_green{0, 255, 0};
inline constexpr Rgba8 pure_black{0, 0, 0};

/// The framebuffer after a drawing that starts from `square_on`.
inline Image render_small(const Drawing& drawing, const Target& target = exact_target) {
  const auto framed = [&](Canvas& canvas) {
    canvas.set_camera(square_on);
    drawing(canvas);
  };
  return render(framed, target, {.threads = 1}).color;
}

inline Image render_square(const Material& material) {
  return render_small([&](Canvas& canvas) { canvas.draw(shapes::square(), material); });
}

inline Rgba8 middle_of(const Image& image) { return image.at(image.width / 2, image.height / 2); }

/// The greatest difference in red, green or blue.
inline int levels_between(Rgba8 a, Rgba8 b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}
inline int levels_between(Rgba8 actual, Color expected) {
  return levels_between(actual, expected.to_rgba8());
}

/// The smallest rectangle round the pixels that are not black.
inline Rect drawn_area(const Image& image) {
  Rect area{image.width, image.height, 0, 0};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y) == pure_black) continue;
      area = {std::min(area.left, x), std::min(area.top, y), std::max(area.right, x + 1),
              std::max(area.bottom, y + 1)};
    }
  }
  return area;
}

inline std::vector<Image> pictures_of(Source& source, std::size_t frames) {
  source.rewind();
  Player player(source.start());
  std::vector<Image> pictures;
  player.play(source, [&] {
    pictures.push_back(*player.picture());
    return pictures.size() < frames;
  });
  return pictures;
}

/// Just before the display copy that ends frame 0.
inline Image first_framebuffer(Source& source) {
  const Capture capture = collect(source, 1);
  Player player(capture.start);
  player.begin(capture.frames[0]);
  player.play_until(capture.frames[0].commands.size() - 1);
  return player.gpu().color_buffer({0, 0, 640, 480});
}

/// The same frames, after they have been saved and opened again.
inline std::vector<Image> replayed_pictures_of(Source& source, std::size_t frames) {
  return pictures_of(*open_dff(SharedBytes(encode_dff(collect(source, frames))), "recording"),
                     frames);
}

/// Empty unless `vaquita check` would give an error or a warning.
inline std::string console_hazards(Source& source, std::size_t frames) {
  std::string report;
  for (const Finding& finding : find_hazards(source, {.last_frame = frames - 1})) {
    if (finding.severity != Severity::note) report += describe(finding) + "\n";
  }
  return report;
}

}  // namespace vaquita::test
