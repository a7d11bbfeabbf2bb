#include <vaquita/catch2.hpp>
#include <vaquita/stream/png.hpp>

#include "analysis/compare/diff.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace vaquita::test {

TEST_CASE("a comparison counts and bounds the pixels that are past the tolerance") {
  const Image expected(10, 10, {100, 100, 100});
  Image actual = expected;
  actual.at(2, 7).r = 103;
  actual.at(6, 1).a = 250;
  actual.at(9, 9).b = 99;
  CHECK(Comparison(expected, expected).matches());
  CHECK(Comparison(expected, actual).differing() == 3);
  CHECK(Comparison(expected, actual, {.levels = 1}).summary() ==
        "2 pixels (2%) differ, by up to 5, between (2, 1) and (6, 7)");
  CHECK(Comparison(expected, actual, {.levels = 1, .pixels = 2}).matches());
  CHECK_FALSE(Comparison(expected, actual, {.pixels = 2}).matches());
  CHECK_FALSE(Comparison(expected, Image(10, 9), {.levels = 255, .fraction = 1}).matches());
}

TEST_CASE("depths are compared as numbers, not as channels") {
  const Image near(1, 1, {0x0F, 0xFF, 0xFF});
  const Image far(1, 1, {0x10, 0x00, 0x01});
  CHECK(Comparison(near, far, {}, Content::depth).errors().at(0, 0) == 2);
}

TEST_CASE("MatchesGolden leaves what it saw beside a golden that is missing or differs") {
  const Scratch scratch;
  const std::filesystem::path golden = scratch / "golden/x.png";
  Image image(4, 4, {1, 2, 3});
  CHECK_THAT(image, !MatchesGolden(golden));
  CHECK(scratch.list("golden") == std::set<std::string>{"x.actual.png"});
  std::filesystem::rename(scratch / "golden/x.actual.png", golden);
  CHECK_THAT(image, MatchesGolden(golden));

  image.at(1, 2).g = 4;
  const MatchesGolden matcher(golden);
  CHECK_FALSE(matcher.match(image));
  CHECK_THAT(matcher.describe(), ContainsSubstring("1 pixel differs, by 2, at (1, 2)"));
  CHECK(load_png(scratch / "golden/x.actual.png") == image);
  CHECK(scratch.list("golden").contains("x.diff.png"));

  CHECK_THAT(image, MatchesGolden(golden, {.levels = 2}));
  CHECK(scratch.list("golden") == std::set<std::string>{"x.png"});
}

TEST_CASE("registers are compared field by field, and in both TEV banks") {
  Registers second = Registers::startup();
  second.set(bp::ZMode{.test = true, .func = Compare::greater, .write = true});
  second.set(bp::TevRedAlpha{.r = 9, .konst = true}, 2);
  second.set(bp::TevRedAlpha{}, 2);
  second.load_xf(xf::matrices + 3, std::bit_cast<u32>(0.5F));
  std::string text;
  for (const auto& [name, a, b] : compare_registers(Registers::startup(), second)) {
    text += fmt::format("{}: {} -> {}\n", name, a, b);
  }
  CHECK(text ==
        "z_mode.func: less_equal -> greater\n"
        "TEV constant k2: 0 0 0 0 -> 9 0 0 0\n"
        "matrix[0] (word 0x003): 0 -> 0.5\n");
}

}  // namespace vaquita::test
