#include "coverage.hpp"

namespace vaquita::test {
namespace {

struct AntialiasedRig : Rig {
  AntialiasedRig() {
    antialias();
    clear_efb();
  }

  /// Copies with only one of the filter's seven weights. White comes out as 251.
  Image through_tap(Rect area, u32 tap) {
    std::array<u32, 7> weights{};
    weights[tap] = 63;
    copy_filter(weights);
    return copy_rgba8(area, {});
  }
};

TEST_CASE_METHOD(AntialiasedRig, "Each sample has its own coverage, and its own filter weight") {
  constexpr int size = 24;
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    std::array<bp::SamplePositions, 4> pattern;
    for (u32 place = 0; place < 4; ++place) {
      for (u32 sample = 0; sample < 3; ++sample) {
        pattern[place].x[sample] = random.between(1, 11);
        pattern[place].y[sample] = 4 * sample + random.between(1, 3);
      }
      set(pattern[place], place);
    }
    const SnappedTriangle triangle(random, size);
    fill({0, 0, size + 2, size + 2}, black);
    triangle.draw(*this);

    // The taps are the last two samples of the row above, this row's, and the next row's first two.
    const u32 tap = round % 7;
    const Image expected = make_image(size, size - 2, [&](int x, int row) {
      const int y = row + 1 + static_cast<int>(tap + 1) / 3;
      const bp::SamplePositions& at = pattern[y % 2 * 2 + x % 2];
      const u32 sample = (tap + 1) % 3;
      return grey(triangle.covers({12 * x + static_cast<int>(at.x[sample]),
                                   12 * y + static_cast<int>(at.y[sample])})
                      ? 251
                      : 0);
    });
    CAPTURE(round, tap);
    REQUIRE(difference(through_tap({0, 2, size, size}, tap), expected) == "");
  }
}

TEST_CASE_METHOD(AntialiasedRig, "Each sample has its own depth") {
  // The planes cross in the middle of column 8, whose upper pixel has samples at 3, 9 and 3
  // twelfths.
  draw(Primitive::quads, {{0, 0, 0, red}, {17, 0, 1, red}, {17, 4, 1, red}, {0, 4, 0, red}});
  fill({0, 0, 17, 4}, blue);
  CHECK(pixel(7, 0) == red);
  CHECK(pixel(8, 0) == Rgba8{170, 0, 85});
  CHECK(pixel(8, 1) == Rgba8{85, 0, 170});
  CHECK(pixel(9, 0) == blue);
}

TEST_CASE_METHOD(AntialiasedRig, "Each sample is blended for itself") {
  draw(Primitive::quads, {{0, 0}, {4.5F, 0}, {4.5F, 4}, {0, 4}});
  set(bp::BlendMode{.logic = true, .color_write = true, .logic_op = LogicOp::src_xor_dst});
  fill({0, 0, 8, 4}, red);
  CHECK(pixel(4, 0) == Rgba8{85, 170, 170});
}

TEST_CASE_METHOD(AntialiasedRig, "Antialiasing leaves 264 lines") {
  fill({0, 260, 8, 400});
  CHECK(pixel(4, 263) == white);
  CHECK(difference(gpu().color_buffer({0, 0, 8, 260}), Image(8, 260, black)) == "");
}

TEST_CASE_METHOD(AntialiasedRig, "Two passes make one seamless picture of 480 lines") {
  const auto draw_from_line = [&](int top) {
    set(bp::ScissorOffset{screen_origin / 2, static_cast<u32>(screen_origin + top) / 2});
    scissor({0, top, efb_width, top + 264});
    draw(Primitive::triangles,
         {{20, 5, 0.5F, red}, {630, 200, 0.5F, green}, {90, 475, 0.5F, blue}});
  };
  copy_filter({4, 8, 12, 16, 12, 8, 4});

  // The passes overlap, so that the filter has true neighbours on both sides of the seam.
  draw_from_line(0);
  start_copy({0, 0, efb_width, 242}, {.clamp_top = true, .clear = true, .to_xfb = true});
  const Image upper = *gpu().display_lines();
  clear_efb();
  draw_from_line(238);
  start_copy({0, 2, efb_width, 242}, {.clamp_bottom = true, .to_xfb = true},
             copy_address + 240 * 2 * efb_width);
  Image whole = upper;
  whole.pixels.resize(240 * efb_width);
  const Image lower = *gpu().display_lines();
  whole.pixels.insert(whole.pixels.end(), lower.pixels.begin(), lower.pixels.end());
  whole.height = 240 + lower.height;
  REQUIRE(whole.bounds() == Rect{0, 0, 640, 480});

  clear_efb();
  draw_from_line(120);
  start_copy({0, 2, efb_width, 242}, {.to_xfb = true});
  const Image middle = make_image(640, 240, [&](int x, int y) { return whole.at(x, y + 122); });
  CHECK(difference(middle, *gpu().display_lines(), 10) == "");
  CHECK(whole.at(200, 240).b > 60);
}

}  // namespace
}  // namespace vaquita::test
