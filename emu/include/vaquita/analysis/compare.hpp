// Comparing images, with each other and with golden files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vaquita/base/image.hpp>

namespace vaquita {

/// What an image holds. Depth is laid out as to_image does, and compared as one 24-bit number.
enum class Content : u8 { color, depth };

/// The default is an exact match.
struct Tolerance {
  u32 levels = 0;          ///< A pixel differs if some channel is off by more than this.
  std::size_t pixels = 0;  ///< This many pixels may differ,
  double fraction = 0;     ///< or this part of them all.
};

class Comparison {
 public:
  Comparison(const Image& expected, const Image& actual, Tolerance tolerance = {},
             Content content = Content::color);

  bool matches() const { return matches_; }
  /// By how much each pixel is off; 0 within the tolerance. Empty if the images are equal, or of
  /// different sizes.
  const Grid<u32>& errors() const { return errors_; }
  std::size_t differing() const { return differing_; }
  /// "12 pixels (0.0039%) differ, by up to 40, between (10, 20) and (13, 22)"
  const std::string& summary() const { return summary_; }

  /// The differences, from blue for the least through red to yellow, over a dim `backdrop`.
  Image heat_map(const Image& backdrop) const;

 private:
  Grid<u32> errors_;
  std::size_t differing_ = 0;
  u32 worst_ = 0;
  bool matches_ = false;
  std::string summary_;
};

/// Says why an image does not match the PNG `golden`; nothing if it does. For NAME.png, a mismatch
/// leaves NAME.actual.png and NAME.diff.png beside it, and a match removes them.
std::optional<std::string> golden_mismatch(const Image& actual, const std::filesystem::path& golden,
                                           Tolerance tolerance = {},
                                           Content content = Content::color);

}  // namespace vaquita
