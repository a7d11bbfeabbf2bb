// Golden images and readable colours in Catch2 (version 2 or 3). See docs/testing.md.
//
//   CHECK_THAT(frame, MatchesGolden("golden/title.png"));
//   CHECK_THAT(frame, MatchesGolden("golden/fog.png", {.levels = 2, .pixels = 10}));
#pragma once

#if __has_include(<catch2/matchers/catch_matchers.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <sstream>
#include <type_traits>
#include <vaquita/analysis/compare.hpp>
#include <vaquita/api/color.hpp>

namespace vaquita {

class MatchesGolden final
#ifdef TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED
    : public Catch::MatcherBase<Image> {
#else
    : public Catch::Matchers::MatcherBase<Image> {
#endif
 public:
  /// A relative path starts from the working directory. For depth, match `to_image(depth)`.
  explicit MatchesGolden(std::filesystem::path golden, Tolerance tolerance = {},
                         Content content = Content::color)
      : golden_(std::move(golden)), tolerance_(tolerance), content_(content) {}

  bool match(const Image& actual) const override {
    mismatch_ = golden_mismatch(actual, golden_, tolerance_, content_);
    return !mismatch_;
  }
  std::string describe() const override {
    return "matches " + golden_.string() + (mismatch_ ? "\n" + *mismatch_ : "");
  }

 private:
  std::filesystem::path golden_;
  Tolerance tolerance_;
  Content content_;
  mutable std::optional<std::string> mismatch_;
};

}  // namespace vaquita

/// Prints a colour as (red, green, blue, alpha). This is a partial specialisation, so that a
/// project's own StringMaker for either type takes its place.
template <class AnyColor>
struct Catch::StringMaker<AnyColor, std::enable_if_t<std::is_same_v<AnyColor, vaquita::Rgba8> ||
                                                     std::is_same_v<AnyColor, vaquita::Color>>> {
  static std::string convert(AnyColor color) {
    std::ostringstream text;
    // The plus signs turn bytes into numbers, which would otherwise print as characters.
    text << '(' << +color.r << ", " << +color.g << ", " << +color.b << ", " << +color.a << ')';
    return text.str();
  }
};

template <>
struct Catch::StringMaker<vaquita::Image> {
  static std::string convert(const vaquita::Image& image) {
    return std::to_string(image.width) + "x" + std::to_string(image.height) + " image";
  }
};
