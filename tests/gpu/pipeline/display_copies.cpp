#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

/// The conversion of Dolphin's frame dumps, which users compare ours with.
Rgba8 xfb_to_rgb(int luma, int blue_difference, int red_difference) {
  const float y = 1.164F * static_cast<float>(luma - 16);
  const auto u = static_cast<float>(blue_difference - 128);
  const auto v = static_cast<float>(red_difference - 128);
  const std::array rgba{y + 1.596F * v, y - 0.392F * u - 0.813F * v, y + 2.017F * u, 255.0F};
  return make_color([&](int c) { return std::clamp(static_cast<int>(rgba[c]), 0, 255); });
}

TEST_CASE_METHOD(Rig, "A display copy filters, corrects, converts and subsamples") {
  constexpr int width = 96;
  constexpr int height = 70;
  const Gamma gamma = GENERATE(Gamma::g1_0, Gamma::g1_7, Gamma::g2_2);
  const Image image = Random(1).image(width + 8, height);
  paint(image);
  copy_filter({8, 8, 10, 12, 10, 8, 8});
  const std::vector<u8> xfb =
      copy({8, 0, width + 8, height},
           {.clamp_top = true, .clamp_bottom = true, .gamma = gamma, .to_xfb = true});

  const Image yuv = make_image(width, height, [&](int x, int y) {
    const auto row = [&](int step) { return image.at(x + 8, std::clamp(y + step, 0, height - 1)); };
    return to_yuv(filter_rows({row(-1), row(0), row(1)}, {16, 32, 16}, gamma));
  });
  const Image pairs = make_image(width / 2, height, [&](int pair, int y) {
    const Rgba8 left = yuv.at(std::max(0, 2 * pair - 1), y);
    const Rgba8 even = yuv.at(2 * pair, y);
    const Rgba8 odd = yuv.at(2 * pair + 1, y);
    return Rgba8{even.r, static_cast<u8>((left.g + 2 * even.g + odd.g) / 4), odd.r,
                 static_cast<u8>((left.b + 2 * even.b + odd.b) / 4)};
  });
  const Image written = make_image(width / 2, height, [&](int pair, int y) {
    return make_color([&](int byte) { return xfb[2 * width * y + 4 * pair + byte]; });
  });
  CHECK(difference(written, pairs) == "");

  const Image shown = make_image(width, height, [&](int x, int y) {
    const Channels bytes = channels(pairs.at(x / 2, y));
    return xfb_to_rgb(bytes[x % 2 * 2], bytes[1], bytes[3]);
  });
  CHECK(difference(*gpu().display_lines(), shown) == "");
}

TEST_CASE_METHOD(Rig, "White reaches the picture as 254") {
  fill(whole_efb);
  CHECK(difference(display(), Image(640, 480, grey(254))) == "");
  CHECK(difference(display(), Image(640, 480, black)) == "");
}

TEST_CASE_METHOD(Rig, "Y scaling gives as many lines as the console's library expects") {
  const auto lines = [&](int height, u32 step) {
    set(bp::CopyYScale{step});
    start_copy({0, 0, 16, height}, {.y_scale = true, .to_xfb = true});
    return gpu().display_lines()->height;
  };
  CHECK(lines(480, 214) == 574);
  CHECK(lines(240, 128) == 479);
  CHECK(lines(480, 240) == 512);
  CHECK(lines(528, 64) == 1024);
}

struct GreyRowsRig : Rig {
  static constexpr Rect area{0, 0, 16, 16};

  GreyRowsRig() {
    paint(make_image(16, 16, [](int, int y) { return grey(y * y); }));
  }
  static double luma(int row) { return to_yuv(grey(row * row)).r; }
};

TEST_CASE_METHOD(GreyRowsRig, "Y scaling blends the two nearest rows") {
  set(bp::CopyYScale{100});
  const std::vector<u8> xfb = copy(area, {.y_scale = true, .to_xfb = true});
  for (int line = 0; line < 39; ++line) {
    const int row = line * 100 / 256;
    const double expected = std::lerp(luma(row), luma(row + 1), line * 100 % 256 / 256.0);
    CHECK(xfb.at(32 * line) == Approx(expected).margin(1));
  }
}

TEST_CASE_METHOD(GreyRowsRig, "A copy can take one field of a frame") {
  const CopyLines lines = GENERATE(CopyLines::even, CopyLines::odd);
  const std::vector<u8> xfb = copy(area, {.lines = lines, .to_xfb = true});
  REQUIRE(xfb.size() == 8 * 32);
  for (int line = 0; line < 8; ++line)
    CHECK(xfb[32 * line] == luma(2 * line + (lines == CopyLines::odd ? 1 : 0)));
}

TEST_CASE("A picture's hash tells sizes and pixels apart") {
  Image changed(4, 2, red);
  changed.at(3, 1).b = 1;
  CHECK(hash(Image(4, 2, red)) == hash(Image(4, 2, red)));
  CHECK(hash(Image(4, 2, red)) != hash(Image(2, 4, red)));
  CHECK(hash(Image(4, 2, red)) != hash(changed));
}

}  // namespace
}  // namespace vaquita::test
