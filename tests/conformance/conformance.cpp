// Compares our frames with those of Dolphin's software renderer. README.md gives the criteria.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <unordered_map>
#include <vaquita/analysis/compare.hpp>
#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/playback.hpp>
#include <vaquita/stream/png.hpp>

#include "support/catch.hpp"

namespace vaquita::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* captures_folder = VAQUITA_SOURCE_DIR "/tests/conformance/captures";
constexpr std::array<std::string_view, 4> exact_scenes{"alpha-test", "tev-arithmetic",
                                                       "tev-compare", "texture-formats"};
constexpr int block_size = 16;

std::vector<std::string> scene_names() {
  std::vector<std::string> names;
  for (const fs::path& path : fs::directory_iterator(captures_folder)) {
    if (path.extension() == ".dff") names.push_back(path.stem().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

/// Whether more than half of the pixels differ in any block.
bool has_bad_block(const Comparison& comparison) {
  const Grid<u32>& errors = comparison.errors();
  Grid<u32> differing(errors.width / block_size, errors.height / block_size);
  for (int y = 0; y < differing.height * block_size; ++y) {
    for (int x = 0; x < differing.width * block_size; ++x)
      differing.at(x / block_size, y / block_size) += errors.at(x, y) > 0 ? 1 : 0;
  }
  return std::any_of(differing.pixels.begin(), differing.pixels.end(),
                     [](u32 count) { return count > block_size * block_size / 2; });
}

/// The background is taken to be the most common colour.
std::size_t foreground_pixels(const Image& image) {
  std::unordered_map<u32, std::size_t> counts;
  std::size_t background = 0;
  for (const Rgba8 pixel : image.pixels)
    background = std::max(background, ++counts[pixel.r << 16 | pixel.g << 8 | pixel.b]);
  return image.pixels.size() - background;
}

/// Says which criterion a frame fails, or returns an empty string if it passes them all.
std::string mismatch(const Image& reference, const Image& frame) {
  const Comparison overall(reference, frame, {.levels = 4, .fraction = 0.02});
  if (!overall.matches()) return "too many pixels are off: " + overall.summary();
  const Comparison local(reference, frame, {.levels = 8});
  if (has_bad_block(local)) return "a block is mostly off: " + local.summary();
  const Comparison gross(reference, frame,
                         {.levels = 24, .pixels = foreground_pixels(reference) / 20});
  return gross.matches() ? "" : "too many pixels are far off: " + gross.summary();
}

TEST_CASE("Each capture gives the frames that Dolphin's software renderer does") {
  const std::string name = GENERATE(from_range(scene_names()));
  CAPTURE(name);
  const bool exact = std::count(exact_scenes.begin(), exact_scenes.end(), name) > 0;
  const fs::path folder = fs::path(captures_folder) / name;

  Playback playback(open_dff(fs::path(captures_folder) / (name + ".dff")));
  std::ptrdiff_t compared = 0;
  while (const std::optional<Picture> picture = playback.next()) {
    const fs::path file = folder / fmt::format("frame_{:04}.png", picture->number);
    if (!fs::exists(file)) continue;
    const Image reference = load_png(file);
    if (exact) {
      CHECK(Comparison(reference, *picture->display).summary() == "no pixel differs");
    } else {
      CHECK(mismatch(reference, *picture->display) == "");
    }
    ++compared;
  }
  CHECK(compared > 0);
  CHECK(compared == std::distance(fs::directory_iterator(folder), fs::directory_iterator()));
}

TEST_CASE("Each criterion catches a fault that the others let through") {
  const auto with_red = [](Image image, Rect area, u8 red) {
    for (int y = area.top; y < area.bottom; ++y) {
      for (int x = area.left; x < area.right; ++x) image.at(x, y).r = red;
    }
    return image;
  };
  // The foreground is a square of 400 pixels.
  const Image reference = with_red(Image(320, 240), {100, 100, 120, 120}, 200);
  const auto verdict = [&](Rect area, u8 red) {
    return mismatch(reference, with_red(reference, area, red));
  };
  CHECK(verdict({0, 0, 320, 100}, 4).empty());
  CHECK_THAT(verdict({0, 0, 320, 5}, 5), ContainsSubstring("pixels are off"));
  CHECK(verdict({0, 0, 16, 8}, 9).empty());
  CHECK_THAT(verdict({0, 0, 16, 9}, 9), ContainsSubstring("block"));
  CHECK(verdict({0, 0, 20, 1}, 25).empty());
  CHECK_THAT(verdict({0, 0, 21, 1}, 25), ContainsSubstring("far off"));
}

}  // namespace
}  // namespace vaquita::test
