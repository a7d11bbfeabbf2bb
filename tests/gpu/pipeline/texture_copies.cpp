#include "texels.hpp"

namespace vaquita::test {
namespace {

u32 copied_bits(CopyFormat format, Rgba8 c) {
  // Each pair is a channel and how many of its top bits are kept.
  const auto join = [](std::initializer_list<std::pair<u8, int>> parts) {
    u32 bits = 0;
    for (const auto& [level, width] : parts) bits = bits << width | level >> (8 - width);
    return bits;
  };
  const u32 rgb5a3 = c.a >= 224 ? join({{255, 1}, {c.r, 5}, {c.g, 5}, {c.b, 5}})
                                : join({{c.a, 3}, {c.r, 4}, {c.g, 4}, {c.b, 4}});
  return std::array<u32, 13>{join({{c.r, 4}}),
                             c.r,
                             join({{c.a, 4}, {c.r, 4}}),
                             join({{c.a, 8}, {c.r, 8}}),
                             join({{c.r, 5}, {c.g, 6}, {c.b, 5}}),
                             rgb5a3,
                             join({{c.a, 8}, {c.r, 8}, {c.g, 8}, {c.b, 8}}),
                             c.a,
                             c.r,
                             c.g,
                             c.b,
                             join({{c.g, 8}, {c.r, 8}}),
                             join({{c.b, 8}, {c.g, 8}})}[static_cast<u32>(format)];
}

TEST_CASE_METHOD(Rig, "Every copy format, from every plane") {
  const PixelFormat plane = GENERATE(PixelFormat::rgb8_z24, PixelFormat::rgba6_z24,
                                     PixelFormat::rgb565_z16, PixelFormat::z24);
  const Image image = Random(1).image(100, 80);
  set(bp::PixelControl{.format = plane});
  if (plane == PixelFormat::z24) {
    set(bp::ZMode{true, Compare::always, true});
    set(bp::BlendMode{});
    set(bp::DepthTexture{DepthTextureFormat::z24, DepthTextureOp::replace});
  }
  paint(image);

  constexpr Rect source{54, 58, 76, 72};
  for (int setting = 0; setting < 26; ++setting) {
    const auto format = static_cast<CopyFormat>(setting / 2);
    const bool yuv = setting % 2 == 1;
    bp::Copy control{.intensity = yuv, .convert = yuv};
    control.set_format(format);
    const std::vector<u8> bytes = copy(source, control);
    std::vector<u32> actual;
    std::vector<u32> expected;
    for (int y = 0; y < source.height(); ++y) {
      for (int x = 0; x < source.width(); ++x) {
        const Rgba8 color = stored_as(plane, image.at(source.left + x, source.top + y));
        expected.push_back(copied_bits(format, yuv ? to_yuv(color) : color));
        actual.push_back(texel_bits(texture_format_of(format), bytes, source.width(), x, y));
      }
    }
    CAPTURE(plane, format, yuv);
    REQUIRE(actual == expected);
  }
}

TEST_CASE_METHOD(Rig, "A half-size copy averages last") {
  const Image image = Random(1).image(16, 16);
  paint(image);
  const Image expected = make_image(8, 8, [&](int x, int y) {
    return make_color([&](int c) {
      int sum = 0;
      for (const int corner : {0, 1, 2, 3}) {
        const Rgba8 color = opaque(image.at(2 * x + corner % 2, 2 * y + corner / 2));
        sum += apply_gamma(Gamma::g2_2, channels(color)[c]);
      }
      return sum / 4;
    });
  });
  CHECK(difference(copy_rgba8(image.bounds(), {.gamma = Gamma::g2_2, .halve = true}), expected) ==
        "");
}

TEST_CASE_METHOD(Rig, "The clamps keep the filter inside the source rectangle") {
  paint(make_image(4, 12, [](int, int y) { return grey(20 * y); }));
  copy_filter({16, 16, 0, 0, 0, 16, 16});
  const bp::Copy control{.clamp_top = GENERATE(false, true), .clamp_bottom = GENERATE(false, true)};
  const Image copied = copy_rgba8({0, 4, 4, 8}, control);
  CHECK(copied.at(0, 0) == grey(control.clamp_top ? 90 : 80));
  CHECK(copied.at(0, 3) == grey(control.clamp_bottom ? 130 : 140));
}

TEST_CASE_METHOD(Rig, "A wide stride leaves the gaps untouched") {
  fill(whole_efb);
  memory().write(copy_address, std::vector<u8>(8 * line_size, 7));
  aim_copy({0, 0, 8, 16}, {});
  set(bp::CopyStride{3});
  set(bp::Copy{});
  std::vector<int> lines(5);
  for (u32 line = 0; line < 5; ++line) lines[line] = memory().from(copy_address)[line * line_size];
  CHECK(lines == std::vector{255, 7, 7, 255, 7});
}

TEST_CASE_METHOD(Rig, "A copy that overhangs the EFB is written at full size") {
  fill(whole_efb, red);
  const Image copied = copy_rgba8({632, 520, 648, 536});
  CHECK(copied.bounds() == Rect{0, 0, 16, 16});
  CHECK(copied.at(7, 7) == red);
}

TEST_CASE_METHOD(Rig, "A copy clears its source afterwards, as far as the write masks allow") {
  constexpr Rgba8 drawn{65, 130, 195, 65};
  const bp::BlendMode masks{.color_write = GENERATE(false, true),
                            .alpha_write = GENERATE(false, true)};
  const bool depth_write = GENERATE(false, true);
  set(bp::PixelControl{.format = PixelFormat::rgba6_z24});
  flat_depth(1000);
  fill({0, 0, 16, 16}, drawn);

  scissor({100, 100, 101, 101});
  set(masks);
  set(bp::ZMode{true, Compare::always, depth_write});
  set(bp::ClearRedAlpha{255, 130});
  set(bp::ClearDepth{5000});
  CHECK(copy_rgba8({4, 4, 10, 10}, {.clear = true}).at(5, 5) == drawn);

  Rgba8 cleared = masks.color_write ? red : drawn;
  cleared.a = masks.alpha_write ? 130 : drawn.a;
  const Image expected = make_image(16, 16, [&](int x, int y) {
    return Rect{4, 4, 10, 10}.contains({x, y}) ? cleared : drawn;
  });
  CHECK(difference(gpu().color_buffer(expected.bounds()), expected) == "");
  CHECK(depth(9, 9) == (depth_write ? 5000 : 1000));
  CHECK(depth(10, 9) == 1000);
}

}  // namespace
}  // namespace vaquita::test
