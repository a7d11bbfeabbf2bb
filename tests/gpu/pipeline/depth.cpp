#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

struct Z16 {
  u32 code = 0;
  u32 depth = 0;  ///< What the code stands for.

  Z16(DepthEncoding encoding, u32 z) : code(z / 256), depth(z / 256 * 256) {
    if (encoding == DepthEncoding::linear) return;
    const auto format = static_cast<int>(encoding);
    const int mantissa = 15 - format;
    const int most = std::array{0, 3, 7, 12}[format];
    const int exponent = std::min(std::countl_one(z << 8), most);
    const int shift = exponent < most ? 8 + format - exponent : std::array{0, 7, 4, 0}[format];
    code = exponent << mantissa | (z >> shift & low_bits(mantissa));
    depth = z >> shift << shift;
  }
};

struct DepthRig : Rig {
  static constexpr Rect patch{0, 0, 2, 2};

  void force_depth(u32 z) {
    set(bp::ZMode{true, Compare::always, true});
    flat_depth(z);
    fill(patch, black);
  }
  bool passes(bp::ZMode mode, u32 z) {
    set(mode);
    flat_depth(z);
    fill(patch);
    return pixel(0, 0) == white;
  }
};

TEST_CASE_METHOD(DepthRig, "Every depth comparison, early and late") {
  set(bp::PixelControl{.early_z = GENERATE(false, true)});
  constexpr u32 stored = 0x80'0000;
  for (u32 setting = 0; setting < 32; ++setting) {
    const auto mode = unpack<bp::ZMode>(setting);
    for (const u32 z : {0U, stored - 1, stored, stored + 1, 0xFF'FFFFU}) {
      CAPTURE(setting, z);
      force_depth(stored);
      const bool expected = !mode.test || holds(mode.func, z, stored);
      REQUIRE(passes(mode, z) == expected);
      REQUIRE(depth(0, 0) == (expected && mode.test && mode.write ? z : stored));
    }
  }
}

TEST_CASE_METHOD(DepthRig, "A large layer is tested against every pixel") {
  // One pixel lies on either side of the rest, and a write comes between two layers.
  constexpr std::array<u32, 3> stored{0x40'0000, 0x80'0000, 0xC0'0000};
  const auto put_depth = [&](Rect area, u32 z) {
    set(bp::ZMode{true, Compare::always, true});
    flat_depth(z);
    fill(area, black);
  };
  const bool writes = GENERATE(false, true);
  for (u32 setting = 0; setting < 8 * 7; ++setting) {
    const bp::ZMode mode{true, static_cast<Compare>(setting % 8), writes};
    const u32 z = 0x20'0000 * (1 + setting / 8);
    const auto layer = [&](Rgba8 color) {
      set(mode);
      flat_depth(z);
      fill({0, 0, 64, 32}, color);
    };
    layer(black);
    put_depth({0, 0, 64, 32}, stored[1]);
    put_depth({40, 9, 41, 10}, stored[0]);
    put_depth({42, 9, 43, 10}, stored[2]);
    layer(white);
    CAPTURE(setting);
    for (int x = 0; x < 3; ++x) {
      const bool passed = holds(mode.func, z, stored[x]);
      REQUIRE((pixel(40 + x, 9) == white) == passed);
      REQUIRE(depth(40 + x, 9) == (passed && writes ? z : stored[x]));
    }
  }
}

TEST_CASE_METHOD(Rig,
                 "A sloping layer that writes no depth stops where it crosses the stored one") {
  clear_efb(black, 0x80'0000);
  set(bp::ZMode{true, Compare::less, false});
  const bool rises = GENERATE(false, true);
  const float left = rises ? 0.0F : 1.0F;
  draw(Primitive::quads, {{0, 0, left}, {96, 0, 1 - left}, {96, 64, 1 - left}, {0, 64, left}});
  CHECK(drawn_area() == (rises ? Rect{0, 0, 48, 64} : Rect{48, 0, 96, 64}));
}

TEST_CASE_METHOD(DepthRig, "Large layers that hide each other leave what each pixel's tests say") {
  constexpr Rect area{0, 0, 96, 48};
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    constexpr u32 depth_step = 0x20'0000;
    set(bp::ZMode{true, Compare::always, true});
    clear_efb(black, 4 * depth_step);
    Image expected(area.right, area.bottom, black);
    std::vector<u32> depths(expected.pixels.size(), 4 * depth_step);
    for (u32 layer = 1; layer <= 30; ++layer) {
      const bp::ZMode mode{true, random.up_to(Compare::always), !random.one_in(3)};
      const u32 z = depth_step * random.below(8);
      const Rect part{0, 0, random.pick({20, 70, area.right}), random.pick({20, area.bottom})};
      set(mode);
      flat_depth(z);
      fill(part, grey(layer));
      for (int y = 0; y < part.bottom; ++y) {
        for (int x = 0; x < part.right; ++x) {
          const int pixel = y * area.right + x;
          if (!holds(mode.func, z, depths[pixel])) continue;
          expected.pixels[pixel] = grey(layer);
          if (mode.write) depths[pixel] = z;
        }
      }
    }
    CAPTURE(round);
    REQUIRE(difference(gpu().color_buffer(area), expected) == "");
  }
}

TEST_CASE_METHOD(DepthRig, "A pixel that fails the alpha test writes depth only if z is early") {
  const bool early = GENERATE(false, true);
  set(bp::PixelControl{.early_z = early});
  set(bp::AlphaTest{.func0 = GENERATE(Compare::never, Compare::less), .ref0 = 100});
  CHECK_FALSE(passes({true, Compare::less, true}, 1234));
  CHECK(depth(0, 0) == (early ? 1234 : 0xFF'FFFF));
}

TEST_CASE_METHOD(DepthRig, "Z textures add to or replace depth, from the texel before its swap") {
  load_texture(0, {Image(1, 1, {0xC1, 0x22, 0x33, 0x44})});
  show_texture();
  set(bp::TevAlpha{.d = AlphaInput::tex, .texture_swap = 2});
  set(bp::DepthTextureBias{0x10'0001});
  for (const auto& [format, texel] : {std::pair{DepthTextureFormat::z8, 0x44U},
                                      {DepthTextureFormat::z16, 0x44C1U},
                                      {DepthTextureFormat::z24, 0xC12233U}}) {
    set(bp::DepthTexture{format, DepthTextureOp::replace});
    force_depth(0x50'0000);
    CHECK(depth(0, 0) == texel + 0x10'0001);
    set(bp::DepthTexture{format, DepthTextureOp::add});
    force_depth(0x50'0000);
    CHECK(depth(0, 0) == (texel + 0x60'0001) % 0x100'0000);
  }
}

TEST_CASE_METHOD(DepthRig, "With early z, a z texture reaches only the fog") {
  load_texture(0, {Image(1, 1, white)});
  show_texture();
  set(bp::PixelControl{.early_z = true});
  set(bp::DepthTexture{DepthTextureFormat::z24, DepthTextureOp::replace});
  set(bp::FogA{2});
  set(bp::FogColor{255, 0, 0});
  set(bp::FogMode{0, ProjectionKind::orthographic, FogCurve::linear});
  force_depth(5);
  CHECK(depth(0, 0) == 5);
  CHECK(pixel(0, 0) == red);
}

TEST_CASE_METHOD(DepthRig, "16-bit depth has the codes that the console's library computes") {
  const auto codes = [&](u32 z) {
    std::array<u32, 4> all{};
    for (u32 encoding = 0; encoding < 4; ++encoding) {
      set(bp::PixelControl{PixelFormat::rgb565_z16, static_cast<DepthEncoding>(encoding)});
      force_depth(z);
      all[encoding] = depth(0, 0);
    }
    return all;
  };
  CHECK(codes(0x123456) == std::array<u32, 4>{0x1234, 0x091A, 0x048D, 0x0246});
  CHECK(codes(0xD3DCB0) == std::array<u32, 4>{0xD3DC, 0xA7B9, 0x53DC, 0x29EE});
  CHECK(codes(0xFF8765) == std::array<u32, 4>{0xFF87, 0xFF0E, 0xF876, 0x91D9});
  CHECK(codes(0xFFFFFF) == std::array<u32, 4>{0xFFFF, 0xFFFF, 0xFFFF, 0xCFFF});
}

TEST_CASE_METHOD(DepthRig, "16-bit depths fight when they share a code") {
  const auto encoding = static_cast<DepthEncoding>(GENERATE(0, 1, 2, 3));
  if (GENERATE(false, true)) antialias();
  set(bp::PixelControl{PixelFormat::rgb565_z16, encoding});
  Random random(1);
  for (int round = 0; round < 150; ++round) {
    const u32 behind = 0xFF'FFFF - (random.below(0xFF'0000) >> random.below(20));
    const u32 ahead = behind - 1 - random.below(1U << random.below(12));
    CAPTURE(encoding, behind, ahead);
    const Z16 stored(encoding, behind);
    force_depth(behind);
    REQUIRE(depth(0, 0) == stored.code);
    REQUIRE(gpu().depth_buffer(patch).at(0, 0) == stored.depth);
    REQUIRE(passes({true, Compare::less}, ahead) == (Z16(encoding, ahead).code < stored.code));
  }
}

TEST_CASE_METHOD(DepthRig, "Without multisampling, RGB565_Z16 has the whole EFB") {
  set(bp::PixelControl{PixelFormat::rgb565_z16, DepthEncoding::far});
  clear_efb(black, 0xFF8765);
  CHECK(depth(639, 527) == 0x91D9);
  fill(whole_efb, {200, 100, 50});
  CHECK(pixel(639, 527) == stored_as(PixelFormat::rgb565_z16, {200, 100, 50}));
}

}  // namespace
}  // namespace vaquita::test
