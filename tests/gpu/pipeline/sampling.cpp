// Wrapping, filtering and the level of detail.
#include "texels.hpp"

namespace vaquita::test {
namespace {

bp::TextureMode random_filter(Random& random) {
  const Filter filter = random.one_in(4) ? Filter::nearest : Filter::linear;
  return {.wrap_s = static_cast<Wrap>(random.below(4)),
          .wrap_t = static_cast<Wrap>(random.below(4)),
          .magnify = filter,
          .minify = filter};
}

TEST_CASE_METHOD(TextureRig, "Repeat and mirror mask the index, whatever the size") {
  load_texture(0, {ramp_image(6, 1)});
  const auto columns = [&](Wrap wrap) {
    set(bp::TextureMode{.wrap_s = wrap});
    std::vector<int> sampled(8);
    for (int index = 0; index < 8; ++index) sampled[index] = shade_at({128 * index}).r;
    return sampled;
  };
  CHECK(columns(Wrap::clamp) == std::vector{0, 1, 2, 3, 4, 5, 5, 5});
  CHECK(columns(Wrap::repeat) == std::vector{0, 1, 0, 1, 4, 5, 4, 5});
  CHECK(columns(Wrap::mirror) == std::vector{0, 1, 5, 4, 1, 0, 1, 0});
}

TEST_CASE_METHOD(TextureRig, "Nearest and bilinear samples, with every wrap mode") {
  for (int round = 0; round < 100; ++round) {
    const int width = random.pick({1, 2, 6, 8, 13, 16});
    const Image image = random.image(width, random.pick({1, 4, 5, 8}));
    const bp::TextureMode mode = random_filter(random);
    load_texture(0, {image});
    set(mode);
    for (int sample = 0; sample < 12; ++sample) {
      const Point at{random.between(-5000, 5000), random.between(-2000, 2000)};
      CAPTURE(image.width, image.height, pack(mode), at.x, at.y);
      REQUIRE(shade_at(at) == sample_level(image, mode, at));
    }
  }
}

TEST_CASE_METHOD(TextureRig, "A large texture filters across its edges as a small one does") {
  const Image image = random.image(GENERATE(512, 600), 512);
  load_texture(0, {image});
  for (int round = 0; round < 200; ++round) {
    const bp::TextureMode mode = random_filter(random);
    if (round % 20 == 0) set(mode);
    const auto near_edge = [&](int size) {
      return 128 * random.pick({0, 64, 65, 66, size, 1024}) + random.between(-200, 200);
    };
    const Point at{near_edge(image.width), near_edge(image.height)};
    const auto in_use = gpu().registers().get<bp::TextureMode>();
    CAPTURE(pack(in_use), at.x, at.y);
    REQUIRE(shade_at(at) == sample_level(image, in_use, at));
  }
}

TEST_CASE("A cylindrical coordinate goes the short way round, in its own draw only") {
  Rig rig;
  rig.load_texture(0, {ramp_image(16, 1)});
  rig.show_texture();
  rig.set(bp::TextureMode{.wrap_s = Wrap::repeat});
  for (const int row : {0, 1, 2}) {
    rig.set(bp::CoordScaleS{.size_minus_1 = 15, .cylindrical = row == 1});
    rig.fill({0, row, 4, row + 1}, white, {14 / 16.0F, 0, 2 / 16.0F, 0});
  }
  const auto columns = [&](int y) {
    return std::vector<int>{rig.pixel(0, y).r, rig.pixel(1, y).r, rig.pixel(2, y).r,
                            rig.pixel(3, y).r};
  };
  CHECK(columns(0) == std::vector{12, 9, 6, 3});
  CHECK(columns(1) == std::vector{14, 15, 0, 1});
  CHECK(columns(2) == columns(0));
}

TEST_CASE_METHOD(TextureRig, "Mip filters pick or blend levels") {
  std::vector<Image> levels;
  for (int size = 16; size >= 1; size /= 2) levels.push_back(random.image(size, (size + 1) / 2));
  load_texture(0, levels);
  for (int round = 0; round < 600; ++round) {
    bp::TextureMode mode = random_filter(random);
    mode.mip = random.up_to(MipFilter::linear);
    const int lod = random.between(0, 63);
    const Point at{random.between(-3000, 3000), random.between(-3000, 3000)};
    set(mode);
    // Coordinates that do not change give the lowest LOD.
    set(bp::TextureLod{static_cast<u32>(lod), 64});

    const auto level = [&](int number, int c) {
      return channels(sample_level(levels[number], mode, {at.x >> number, at.y >> number}))[c];
    };
    CAPTURE(pack(mode), lod, at.x, at.y);
    REQUIRE(shade_at(at) == make_color([&](int c) {
              if (mode.mip == MipFilter::none) return level(0, c);
              if (mode.mip == MipFilter::nearest) return level((lod + 8) / 16, c);
              return ((16 - lod % 16) * level(lod / 16, c) + lod % 16 * level(lod / 16 + 1, c)) /
                     16;
            }));
  }
}

/// How many texels the coordinates move with each pixel to the right and each pixel down.
struct Slopes {
  float u_across = 0;
  float v_down = 0;
  float v_across = 0;
  float u_down = 0;
};

/// Level L is a grey of 16 L, so that blending two levels shows the LOD in sixteenths.
struct LodRig : TextureRig {
  LodRig() {
    std::vector<Image> levels;
    levels.reserve(8);
    for (int level = 0; level < 8; ++level)
      levels.emplace_back(128 >> level, 128 >> level, grey(16 * level));
    load_texture(0, levels);
  }

  int lod(Slopes slopes, bp::TextureMode mode = {}) {
    mode.mip = MipFilter::linear;
    set(mode);
    const auto corner = [&](float x, float y) {
      return Vertex{x,
                    y,
                    0.5F,
                    white,
                    x * slopes.u_across + y * slopes.u_down,
                    x * slopes.v_across + y * slopes.v_down};
    };
    draw(Primitive::triangles, {corner(0, 0), corner(16, 0), corner(0, 16)});
    return pixel(3, 3).r;
  }
};

TEST_CASE_METHOD(LodRig, "The LOD is a piecewise linear logarithm of the steepest slope") {
  CHECK(lod({0.76F}) == 0);
  CHECK(lod({1.02F}) == 0);
  CHECK(lod({1.52F}) == 8);
  CHECK(lod({1, -3.05F}) == 24);
  CHECK(lod({1, 1, 5.1F}) == 36);
  CHECK(lod({1, 1, 1, -5.1F}) == 36);
  CHECK(lod({2, 1, 1, -3.1F}, {.lod = LodMethod::diagonal}) == 36);
}

TEST_CASE_METHOD(LodRig, "Bias comes before the limits, and the upper limit first") {
  CHECK(lod({5.1F}, {.lod_bias = 21}) == 46);
  CHECK(lod({5.1F}, {.lod_bias = -21}) == 25);
  CHECK(lod({0.76F}, {.lod_bias = 40}) == 12);
  set(bp::TextureLod{.min = 20, .max = 40});
  CHECK(lod({5.1F}, {.lod_bias = 21}) == 40);
  CHECK(lod({1.52F}) == 20);
  CHECK(lod({}, {.lod_bias = 127}) == 20);
  set(bp::TextureLod{.min = 30, .max = 10});
  CHECK(lod({5.1F}) == 10);
  CHECK(lod({1.02F}) == 30);
}

TEST_CASE_METHOD(LodRig, "The bias clamp holds the LOD at the footprint's shorter side") {
  CHECK(lod({8.2F, 3.05F}, {.lod_bias = -96}) == 0);
  CHECK(lod({8.2F, 3.05F}, {.lod_bias = -96, .bias_clamp = true}) == 24);
}

TEST_CASE_METHOD(LodRig, "Field mode halves the vertical slopes") {
  set(bp::FieldMode{true});
  CHECK(lod({1, 6.1F}) == 24);
  CHECK(lod({3.05F, 1}) == 24);
}

TEST_CASE_METHOD(LodRig, "Anisotropy lowers the LOD by as many probes as the footprint needs") {
  CHECK(lod({8.2F, 1}) == 48);
  CHECK(lod({8.2F, 1}, {.anisotropy = Anisotropy::x2}) == 32);
  CHECK(lod({1, 8.2F}, {.anisotropy = Anisotropy::x4}) == 16);
  CHECK(lod({8.2F, 3}, {.anisotropy = Anisotropy::x4}) == 32);
  CHECK(lod({8.2F, 5}, {.anisotropy = Anisotropy::x4}) == 48);
}

TEST_CASE_METHOD(TextureRig, "Anisotropic probes spread along the footprint") {
  const Image image = random.image(64, 1);
  load_texture(0, {image});
  set(bp::TextureMode{.anisotropy = Anisotropy::x4});
  const Image expected = make_image(16, 2, [&](int x, int) {
    return make_color([&](int c) {
      int sum = 0;
      for (int probe = 0; probe < 4; ++probe) sum += channels(image.at(4 * x + probe, 0))[c];
      return sum / 4;
    });
  });
  const Rect area = expected.bounds();
  CHECK(difference(shade(area, [&] { fill(area, white, {0, 0, 64, 1}); }), expected, 1) == "");
}

TEST_CASE_METHOD(TextureRig, "The minification filter applies above LOD zero, before clamping") {
  load_texture(0, {make_image(64, 1, [](int x, int) { return grey(x % 2 * 200); })});
  set(bp::TextureMode{.magnify = Filter::nearest, .minify = Filter::linear});
  const auto blends = [&](float slope) {
    fill({0, 0, 8, 2}, white, {0.8F, 0, 0.8F + 8 * slope, 0});
    return pixel(0, 0).r % 200 != 0;
  };
  CHECK_FALSE(blends(0.5F));
  CHECK_FALSE(blends(1.02F));
  CHECK(blends(1.1F));
}

}  // namespace
}  // namespace vaquita::test
