#include "point_rig.hpp"

namespace vaquita::test {
namespace {

/// Sends one vertex with every source that a texgen can read, and shows where it lands in a
/// texture.
struct TexGenRig : PointRig {
  static constexpr u32 scale = 40;

  Random random{1};
  /// Position, normal, an unused place, the two emboss axes, then two coordinates with C = 1.
  std::array<Vector, 7> sources{};
  Rgba8 color;

  TexGenRig() {
    load_texture(0, {ramp_image(256, 256)});
    set(bp::TextureMode{.wrap_s = Wrap::repeat, .wrap_t = Wrap::repeat});
    show_texture();
    texgen_count(8);
    change(&cp::VatA::three_normals, true);
    set(cp::VcdHigh{{AttributeMode::direct, AttributeMode::direct}});
    shuffle();
  }

  void shuffle() {
    for (Vector& source : sources) source = random_vector(random);
    sources[5][2] = sources[6][2] = 1;
    color = random.color();
  }

  /// `own_row` is a matrix row for the vertex to carry.
  void check(u32 coord, Vector expected, std::optional<u8> own_row = {}) {
    set(bp::TevOrder{.coord = {coord}, .textured = {true}});
    set(bp::CoordScaleS{.size_minus_1 = scale - 1}, coord);
    set(bp::CoordScaleT{.size_minus_1 = 2 * scale - 1}, coord);
    set(cp::VcdLow{.tex_matrices = own_row ? 1U << coord : 0,
                   .position = AttributeMode::direct,
                   .normal = AttributeMode::direct,
                   .color0 = AttributeMode::direct});
    begin_draw(Primitive::points, 0, 1);
    if (own_row) put(*own_row);
    for (const int source : {0, 1, 3, 4}) put_vector(sources[source]);
    put_color(color);
    put(sources[5][0], sources[5][1], sources[6][0], sources[6][1]);

    for (int axis = 0; axis < 3; ++axis)
      REQUIRE(traces().at(0).texgens.at(coord).result[axis] == Approx(expected[axis]).margin(1e-4));
    const float q = expected[2] == 0 ? 1 : expected[2];
    if (std::abs(q) < 0.05F) return;
    const auto miss = [](u8 texel, float exact) {
      return std::abs(std::remainder(static_cast<float>(texel) + 0.5F - exact, 256.0F));
    };
    REQUIRE(miss(shown().r, scale * expected[0] / q) < 0.55F);
    REQUIRE(miss(shown().g, 2 * scale * expected[1] / q) < 0.55F);
  }
};

TEST_CASE_METHOD(TexGenRig, "Random matrix texgens") {
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    shuffle();
    const u32 coord = random.below(8);
    const xf::TexGen texgen{.output = random.up_to(TexGenOutput::stq),
                            .input = random.up_to(TexGenInput::abc1),
                            .source = static_cast<TexGenSource>(random.pick({0, 1, 3, 4, 5, 6}))};
    const xf::PostTexGen post{random.below(62), random.one_in(2)};
    const bool use_post = !random.one_in(3);
    const bool own_row = random.one_in(2);
    const u32 row = random.between(3, 57);
    const u32 default_row = own_row ? 60 : row;
    const Matrix matrix(random);
    const Matrix post_matrix(random);
    set(texgen, coord);
    set(post, coord);
    set(xf::PostTransform{use_post});
    set(xf::MatrixIndexA{0, default_row, default_row, default_row, default_row});
    set(xf::MatrixIndexB{default_row, default_row, default_row, default_row});
    matrix.load(*this, xf::matrices + 4 * row);
    post_matrix.load(*this, xf::post_matrices + 4 * post.row);

    Vector input = sources[static_cast<u32>(texgen.source)];
    if (texgen.input == TexGenInput::ab11) input[2] = 1;
    Vector result = matrix.apply(input);
    if (texgen.output == TexGenOutput::st) result[2] = 1;
    if (use_post) result = post_matrix.apply(post.normalize ? unit(result) : result);
    check(coord, result, own_row ? std::optional(static_cast<u8>(row)) : std::nullopt);
  }
}

TEST_CASE_METHOD(TexGenRig, "Where q is zero, s and t are halved and clamped") {
  set(xf::TexGen{TexGenOutput::stq, TexGenInput::abc1, TexGenType::matrix, TexGenSource::position});
  sources[0] = {0.62F, -7, 0};
  check(0, {0.31F, -1, 0});
}

TEST_CASE_METHOD(TexGenRig, "A NaN in a texgen's source counts as one") {
  sources[5] = {std::nanf(""), 0.33F};
  check(0, {1, 0.33F, 1});
}

TEST_CASE_METHOD(TexGenRig, "Embossing shifts a coordinate towards a light") {
  const Matrix to_eye(random);
  const Matrix normal_to_eye(random);
  const Vector light{3, -2, 5};
  to_eye.load(*this, xf::matrices);
  normal_to_eye.load(*this, xf::normal_matrices);
  load_xf(xf::lights + 5 * xf::LightWords::size + xf::LightWords::position, light);
  set(xf::TexGen{.type = TexGenType::emboss, .emboss_source = 1, .emboss_light = 5}, 2);

  const Vector toward = unit(minus(light, to_eye.apply(sources[0])));
  check(2, {sources[6][0] + dot(toward, normal_to_eye.rotate(sources[3])),
            sources[6][1] + dot(toward, normal_to_eye.rotate(sources[4])), 1});
}

TEST_CASE_METHOD(TexGenRig, "Colour texgens read the lit channels, even past the channel count") {
  set(xf::ChannelControl{}, 1);
  set(xf::MaterialColor{30, 170, 0, 0}, 1);
  set(xf::TexGen{.type = TexGenType::color0, .source = TexGenSource::colors}, 6);
  set(xf::TexGen{.type = TexGenType::color1, .source = TexGenSource::colors}, 7);
  color = {200, 90, 0};
  check(6, {200 / 255.0F, 90 / 255.0F, 1});
  check(7, {30 / 255.0F, 170 / 255.0F, 1});
}

TEST_CASE_METHOD(Rig, "A stage that names a coordinate that is not generated") {
  load_texture(0, {ramp_image(16, 16)});
  show_texture();
  set(bp::TevOrder{.coord = {5}, .textured = {true}});
  SECTION("gets the first") {
    fill({0, 0, 16, 16}, white, {0, 0, 16, 16});
    CHECK(pixel(3, 9) == Rgba8{3, 9, 0});
  }
  SECTION("or transparent black if there is none") {
    texgen_count(0);
    const Image texel = shade({3, 9, 4, 10}, [&] { fill({0, 0, 16, 16}, white, {1, 1, 16, 16}); });
    CHECK(texel.at(0, 0) == Rgba8{0, 0, 0, 0});
  }
}

}  // namespace
}  // namespace vaquita::test
