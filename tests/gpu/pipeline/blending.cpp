#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

int blend_channel(bp::BlendMode mode, Rgba8 source, Rgba8 destination, int c) {
  const int s = channels(source)[c];
  const int d = channels(destination)[c];
  const auto factor = [&](BlendFactor which, int other) {
    const auto code = static_cast<u32>(which);
    const int value = std::array<int, 4>{0, other, source.a, destination.a}[code / 2];
    return weight(code % 2 == 1 ? 255 - value : value);
  };
  if (mode.blend && mode.subtract) return std::max(d - s, 0);
  if (mode.blend) return std::min(255, (s * factor(mode.src, d) + d * factor(mode.dst, s)) / 256);
  if (!mode.logic) return s;
  const std::array minterms{s & d, s & ~d, ~s & d, ~s & ~d};
  int result = 0;
  for (u32 bit = 0; bit < 4; ++bit)
    if ((static_cast<u32>(mode.logic_op) >> bit & 1) != 0) result |= minterms[bit];
  return result & 255;
}

/// A level whose top bits are those that dithering stores.
int dithered(int level, int bits, int x, int y) {
  constexpr std::array bayer{0, 4, 1, 5, 6, 2, 7, 3, 1, 5, 0, 4, 7, 3, 6, 2};
  return level - (level >> bits) + (bayer[y % 4 * 4 + x % 4] >> (bits - 5));
}

Rgba8 written_color(PixelFormat format, bp::BlendMode mode, bp::ConstantAlpha constant,
                    Rgba8 source, Rgba8 destination, Point at) {
  return stored_as(format, make_color([&](int c) -> int {
                     if (!(c == 3 ? mode.alpha_write : mode.color_write))
                       return channels(destination)[c];
                     const int level = blend_channel(mode, source, destination, c);
                     if (c == 3) return constant.enable ? constant.alpha : level;
                     if (!mode.dither || format == PixelFormat::rgb8_z24) return level;
                     const bool five_bits = format == PixelFormat::rgb565_z16 && c != 1;
                     return dithered(level, five_bits ? 5 : 6, at.x, at.y);
                   }));
}

TEST_CASE_METHOD(Rig, "Random blends, logic ops, masks and dither, in every pixel format") {
  constexpr Rect area{0, 0, 8, 8};
  const PixelFormat format =
      GENERATE(PixelFormat::rgb8_z24, PixelFormat::rgba6_z24, PixelFormat::rgb565_z16);
  Random random(1);
  set(bp::PixelControl{.format = format});
  set(bp::ZMode{});
  for (int round = 0; round < 500; ++round) {
    const Image under = random.image(8, 8);
    set(bp::BlendMode{.color_write = true, .alpha_write = true});
    set(bp::ConstantAlpha{});
    paint(under);

    Image over = random.image(8, 8);
    over.at(0, 0) = white;
    over.at(1, 0) = {0, 0, 0, 0};
    auto mode = random.fields<bp::BlendMode>();
    mode.subtract = random.one_in(6);
    mode.color_write = !random.one_in(6);
    const bp::ConstantAlpha constant{random.byte(), random.one_in(3)};
    set(mode);
    set(constant);
    paint(over);

    const Image expected = make_image(8, 8, [&](int x, int y) {
      return written_color(format, mode, constant, over.at(x, y), stored_as(format, under.at(x, y)),
                           {x, y});
    });
    CAPTURE(format, pack(mode), pack(constant));
    REQUIRE(difference(gpu().color_buffer(area), expected) == "");
  }
}

TEST_CASE_METHOD(Rig, "Overlapping triangles of one draw blend in order") {
  set(bp::BlendMode{.blend = true,
                    .color_write = true,
                    .src = BlendFactor::src_alpha,
                    .dst = BlendFactor::inverse_src_alpha});
  Random random(1);
  std::vector<Vertex> vertices;
  Rgba8 expected = black;
  for (int layer = 0; layer < 100; ++layer) {
    const Rgba8 color = random.color();
    vertices.insert(vertices.end(),
                    {{0, 0, 0.5F, color}, {3, 0, 0.5F, color}, {0, 3, 0.5F, color}});
    expected = written_color(PixelFormat::rgb8_z24, gpu().registers().get<bp::BlendMode>(), {},
                             color, expected, {});
  }
  draw(Primitive::triangles, vertices);
  CHECK(pixel(0, 0) == expected);
}

TEST_CASE_METHOD(Rig, "The field mask keeps colour and depth off even or odd rows") {
  const bp::FieldMask mask{GENERATE(false, true), GENERATE(false, true)};
  set(mask);
  fill({0, 0, 4, 4});
  for (int y = 0; y < 4; ++y) {
    const bool written = y % 2 == 1 ? mask.write_odd : mask.write_even;
    CHECK((pixel(1, y) == white) == written);
    CHECK((depth(1, y) != 0xFF'FFFF) == written);
  }
}

TEST_CASE_METHOD(Rig, "A change of pixel format converts nothing") {
  fill({0, 0, 2, 2}, {0xFF, 0x00, 0x3F});
  set(bp::PixelControl{.format = PixelFormat::rgba6_z24});
  fill({2, 0, 4, 2}, {255, 195, 0, 255});
  CHECK(pixel(0, 0) == Rgba8{widen(63, 6), widen(48, 6), 0, widen(63, 6)});
  set(bp::PixelControl{});
  CHECK(pixel(2, 0) == Rgba8{0xFF, 0x00, 0x3F});
}

}  // namespace
}  // namespace vaquita::test
