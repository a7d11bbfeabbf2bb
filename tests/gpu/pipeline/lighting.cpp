#include "point_rig.hpp"

namespace vaquita::test {
namespace {

struct TestLight {
  Rgba8 color;
  Vector angle{};
  Vector distance{};
  Vector position{};
  Vector direction{};

  void load(Script& script, u32 number) const {
    const u32 start = xf::lights + number * xf::LightWords::size;
    script.load(Bus::xf, start + xf::LightWords::color,
                pack(xf::AmbientColor{color.r, color.g, color.b, color.a}));
    script.load_xf(start + xf::LightWords::angle_attenuation, angle);
    script.load_xf(start + xf::LightWords::distance_attenuation, distance);
    script.load_xf(start + xf::LightWords::position, position);
    script.load_xf(start + xf::LightWords::direction, direction);
  }

  float strength(xf::ChannelControl control, Vector eye, Vector normal) const {
    const auto quadratic = [](Vector terms, float x) { return dot(terms, {1, x, x * x}); };
    const Vector offset = minus(position, eye);
    const float facing = dot(normal, unit(offset));
    const float diffuse =
        std::array{1.0F, facing, std::max(0.0F, facing)}[static_cast<u32>(control.diffuse)];
    if (!control.attenuate) return diffuse;
    const bool spot = control.attenuation == AttenuationKind::spot;
    const float cosine = spot          ? std::max(0.0F, dot(unit(offset), direction))
                         : facing >= 0 ? std::max(0.0F, dot(normal, direction))
                                       : 0;
    return diffuse * std::max(0.0F, quadratic(angle, cosine)) /
           quadratic(distance, spot ? std::sqrt(dot(offset, offset)) : cosine);
  }
};

TEST_CASE_METHOD(PointRig, "Random lights on both channels") {
  Random random(1);
  channel_count(2);
  set(cp::VcdLow{.position = AttributeMode::direct,
                 .normal = AttributeMode::direct,
                 .color0 = AttributeMode::direct,
                 .color1 = AttributeMode::direct});
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    std::array<TestLight, 8> lights;
    for (u32 number = 0; number < 8; ++number) {
      lights[number] = {make_color([&](int) { return random.below(90); }),
                        random_vector(random, -0.5F, 2), random_vector(random, 0.1F, 0.6F),
                        random_vector(random, -4, 4), random_vector(random)};
      lights[number].load(*this, number);
    }
    const u32 row = random.pick({0U, 5U, 29U, 41U});
    const Matrix to_eye(random);
    const Matrix normal_to_eye(random);
    set(xf::MatrixIndexA{.position = row});
    to_eye.load(*this, xf::matrices + 4 * row);
    normal_to_eye.load(*this, xf::normal_matrices + 3 * (row % 32));

    const u32 channel = random.below(2);
    std::array<xf::ChannelControl, 2> controls;
    for (u32 part = 0; part < 2; ++part) {
      controls[part] = random.fields<xf::ChannelControl>();
      controls[part].lighting = !random.one_in(8);
      controls[part].diffuse = random.up_to(DiffuseFunction::clamp);
      set(controls[part], channel + 2 * part);
    }
    const Rgba8 material = random.color();
    const Rgba8 ambient = make_color([&](int) { return random.below(100); });
    set(xf::MaterialColor{material.r, material.g, material.b, material.a}, channel);
    set(xf::AmbientColor{ambient.r, ambient.g, ambient.b, ambient.a}, channel);
    set(bp::TevOrder{.raster = {static_cast<RasterSource>(channel)}});

    const Vector position = random_vector(random);
    const Vector normal = random_vector(random);
    const std::array colors{random.color(), random.color()};
    const Rgba8 expected = make_color([&](int c) {
      const xf::ChannelControl control = controls[c / 3];
      const auto from = [&](ColorSource source, Rgba8 reg) {
        return channels(source == ColorSource::vertex ? colors[channel] : reg)[c];
      };
      if (!control.lighting) return from(control.material, material);
      auto sum = static_cast<float>(from(control.ambient, ambient));
      for (u32 number = 0; number < 8; ++number) {
        if ((control.lights() >> number & 1) == 0) continue;
        sum += static_cast<float>(channels(lights[number].color)[c]) *
               lights[number].strength(control, to_eye.apply(position),
                                       unit(normal_to_eye.rotate(normal)));
      }
      return from(control.material, material) *
             weight(static_cast<int>(std::clamp(sum, 0.0F, 255.0F))) / 256;
    });

    const Image actual = shade(spot, [&] {
      begin_draw(Primitive::points, 0, 1);
      put_vector(position);
      put_vector(normal);
      for (const Rgba8 color : colors) put_color(color);
    });
    REQUIRE(difference(actual, Image(1, 1, expected), 1) == "");
  }
}

TEST_CASE_METHOD(PointRig, "Attenuation at its limits") {
  const auto lit_by = [&](const TestLight& light, AttenuationKind kind) {
    light.load(*this, 0);
    set(xf::ChannelControl{
        .lighting = true, .lights0to3 = 1, .attenuate = true, .attenuation = kind});
    set(cp::VcdLow{.position = AttributeMode::direct, .normal = AttributeMode::direct});
    begin_draw(Primitive::points, 0, 1);
    put_vector({});
    put_vector({0, 0, 1});
    return shown();
  };
  constexpr Vector up{0, 0, 1};
  SECTION("it may pass one") {
    CHECK(lit_by({grey(50), {4}, {1}, up, up}, AttenuationKind::spot) == grey(200));
  }
  SECTION("with a zero denominator it is one or nothing") {
    CHECK(lit_by({grey(200), {3}, {}, up, up}, AttenuationKind::spot) == grey(200));
    CHECK(lit_by({grey(200), {}, {}, up, up}, AttenuationKind::spot) == black);
  }
  SECTION("a specular light may be as far away as a Wii's library puts it") {
    CHECK(lit_by({grey(200), {0, 0, 1}, {8, 0, -7}, {0, 0, 1e18F}, up},
                 AttenuationKind::specular) == grey(200));
  }
}

}  // namespace
}  // namespace vaquita::test
