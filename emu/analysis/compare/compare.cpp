#include <vaquita/analysis/compare.hpp>

#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <vaquita/base/files.hpp>
#include <vaquita/stream/png.hpp>

#include "base/file_system.hpp"

namespace vaquita {
namespace {

u32 depth_error(Rgba8 a, Rgba8 b) {
  return std::abs((a.r - b.r) * 0x1'0000 + (a.g - b.g) * 0x100 + (a.b - b.b));
}

u32 color_error(Rgba8 a, Rgba8 b) {
  const auto gap = [](u8 x, u8 y) { return static_cast<u8>(std::max(x, y) - std::min(x, y)); };
  return std::max(std::max(gap(a.r, b.r), gap(a.g, b.g)), std::max(gap(a.b, b.b), gap(a.a, b.a)));
}

/// Leaves 0 wherever the error is within `levels`.
template <u32 (*ErrorBetween)(Rgba8, Rgba8)>
void measure_row(const Rgba8* expected, const Rgba8* actual, u32 levels, std::span<u32> errors) {
  for (std::size_t x = 0; x < errors.size(); ++x) {
    const u32 error = ErrorBetween(expected[x], actual[x]);
    errors[x] = error > levels ? error : 0;
  }
}

/// `heat` runs from 0 to 1.
Rgba8 heat_color(double heat) {
  const auto ramp = [](double part) { return static_cast<u8>(255 * std::clamp(part, 0.0, 1.0)); };
  return {ramp(2 * heat), ramp(std::max(0.5 - heat, 2 * heat - 1)), ramp(1 - 2 * heat)};
}

}  // namespace

Comparison::Comparison(const Image& expected, const Image& actual, Tolerance tolerance,
                       Content content) {
  if (expected.bounds() != actual.bounds()) {
    summary_ = fmt::format("the size is {}x{}, not {}x{}", actual.width, actual.height,
                           expected.width, expected.height);
    return;
  }
  const std::size_t count = actual.pixels.size();
  Rect box{actual.width, actual.height, 0, 0};
  if (count > 0 &&
      std::memcmp(expected.pixels.data(), actual.pixels.data(), count * sizeof(Rgba8)) != 0) {
    errors_ = Grid<u32>(actual.width, actual.height);
  }
  for (int y = 0; y < errors_.height; ++y) {
    const std::span row(&errors_.at(0, y), errors_.width);
    const auto measure =
        content == Content::depth ? measure_row<depth_error> : measure_row<color_error>;
    measure(&expected.at(0, y), &actual.at(0, y), tolerance.levels, row);
    u32 differing = 0;
    u32 worst = worst_;
    for (const u32 error : row) {
      differing += error != 0 ? 1 : 0;
      worst = std::max(worst, error);
    }
    if (differing == 0) continue;
    differing_ += differing;
    worst_ = worst;
    const auto left = std::find_if(row.begin(), row.end(), std::identity{}) - row.begin();
    const auto right = row.rend() - std::find_if(row.rbegin(), row.rend(), std::identity{});
    box = {std::min(box.left, static_cast<int>(left)), std::min(box.top, y),
           std::max(box.right, static_cast<int>(right)), y + 1};
  }
  const double part = static_cast<double>(differing_) / static_cast<double>(count);
  matches_ = differing_ <= tolerance.pixels || part <= tolerance.fraction;
  if (differing_ == 0) {
    summary_ = "no pixel differs";
  } else if (differing_ == 1) {
    summary_ = fmt::format("1 pixel differs, by {}, at ({}, {})", worst_, box.left, box.top);
  } else {
    summary_ = fmt::format("{} pixels ({:.3g}%) differ, by up to {}, between ({}, {}) and ({}, {})",
                           differing_, 100 * part, worst_, box.left, box.top, box.right - 1,
                           box.bottom - 1);
  }
}

Image Comparison::heat_map(const Image& backdrop) const {
  const double hottest = std::log(std::max(worst_, 255U));
  Image map(backdrop.width, backdrop.height);
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      const u32 error = errors_.bounds().contains({x, y}) ? errors_.at(x, y) : 0;
      const Rgba8 pixel = backdrop.at(x, y);
      const auto grey = static_cast<u8>((pixel.r + 2 * pixel.g + pixel.b) / 16);
      map.at(x, y) = error == 0 ? Rgba8{grey, grey, grey} : heat_color(std::log(error) / hottest);
    }
  }
  return map;
}

std::optional<std::string> golden_mismatch(const Image& actual, const std::filesystem::path& golden,
                                           Tolerance tolerance, Content content) {
  const auto actual_path = std::filesystem::path(golden).replace_extension(".actual.png");
  const auto heat_path = std::filesystem::path(golden).replace_extension(".diff.png");
  std::error_code absent;
  std::filesystem::remove(actual_path, absent);
  std::filesystem::remove(heat_path, absent);

  std::string mismatch;
  std::optional<Comparison> comparison;
  try {
    if (comparison.emplace(load_png(golden), actual, tolerance, content).matches()) return {};
    mismatch = comparison->summary();
  } catch (const Error& error) {
    mismatch = error.what();
  }
  try {
    make_folder(golden.parent_path());
    save(actual, actual_path);
    if (comparison) save(comparison->heat_map(actual), heat_path);
    return mismatch + "\nLook at " + actual_path.string() + "; rename it to accept it.";
  } catch (const Error& error) {
    return mismatch + "\n" + error.what();
  }
}

}  // namespace vaquita
