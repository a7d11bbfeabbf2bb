#include "seascape.hpp"

namespace vaquita::roms {
namespace {

/// A Catmull-Rom spline, which passes smoothly through evenly spaced values as `t` goes from 0
/// to 1.
template <class Value>
Value spline(std::initializer_list<Value> values, float t) {
  const int last = static_cast<int>(values.size()) - 1;
  const float place = std::clamp(t, 0.0F, 1.0F) * static_cast<float>(last);
  const auto at = [&](int step) {
    return values.begin()[std::clamp(static_cast<int>(place) + step, 0, last)];
  };
  const float f = fraction(place);
  const float g = 1 - f;
  return at(-1) * (-f * g * g / 2) + at(0) * (g + f * g * (1 - 1.5F * f)) +
         at(1) * (f + f * g * (1 - 1.5F * g)) + at(2) * (-f * f * g / 2);
}

Geometry colored(Geometry geometry, const std::function<Color(Vec3)>& color_at) {
  geometry.uvs.clear();
  for (const Vec3 position : geometry.positions) geometry.colors.push_back(color_at(position));
  return geometry;
}

Geometry sculpt(int columns, int rows, const std::function<Vec3(Vec2)>& position_at) {
  return with_normals(shapes::surface(
      columns, rows, [&](Vec2 uv) { return shapes::SurfacePoint{position_at(uv)}; }));
}

/// A fin that rises from the origin to a height of 1, swept back towards -x.
Geometry fin(float chord, float sweep) {
  return sculpt(10, 8, [=](Vec2 uv) {
    const Vec3 section = orbit(360 * uv.x, std::sqrt(uv.y) * (0.6F + 0.4F * uv.y), 1 - uv.y);
    return Vec3{section.x * chord - sweep * section.y * (0.4F + 0.6F * section.y), section.y,
                section.z * 0.09F};
  });
}

Color porpoise_skin(Vec3 p) {
  const Color body = mix(rgb(0xF0ECF0), rgb(0x687488), ramp(-0.08F, 0.17F, p.y));
  const float eye = ramp(0.062F, 0.04F, length({p.x - 0.77F, p.y - 0.03F, 0}));
  const float lips = ramp(0.035F, 0.015F, std::abs(p.y + 0.035F)) * ramp(0.82F, 0.88F, p.x);
  return mix(body, rgb(0x14141C), std::max(eye, lips));
}

/// Faceted rock that rises to about 1 from a shore of radius 1. Each seed gives another.
Geometry island(int seed) {
  const Vec2 offset{random(seed, 1), random(seed, 2)};
  const Geometry rock = sculpt(26, 9, [&](Vec2 uv) {
    const Vec3 flat = orbit(360 * uv.x + 60 * uv.y, uv.y, 0);
    const float rough = noise(offset + Vec2{flat.x, flat.z} * 0.4F, 6, 3);
    return flat * (0.75F + 0.5F * rough) +
           Vec3{0, ramp(1, 0.05F, uv.y) * mix(1.0F, 2 * rough, ramp(0.1F, 0.4F, uv.y)), 0};
  });
  return flat_shaded(colored(rock, [](Vec3 p) { return mix(rgb(0x403040), rgb(0x906050), p.y); }));
}

/// The lighthouse's lamp is at a height of 1.
Geometry lighthouse() {
  const auto drum = [](float bottom, float top, float lower, float upper, Color color) {
    const auto taper = [=](Vec2 uv) {
      return orbit(360 * uv.x, mix(upper, lower, uv.y), mix(top, bottom, uv.y));
    };
    return colored(sculpt(12, 1, taper), [=](Vec3) { return color; });
  };
  std::vector parts{drum(0.88F, 0.94F, 0.09F, 0.15F, grey(0.2F)),
                    drum(0.94F, 1.06F, 0.065F, 0.065F, rgb(0xFFE8A0)),
                    drum(1.06F, 1.18F, 0.11F, 0, rgb(0xB02828))};
  for (int stripe = -1; stripe < 4; ++stripe) {
    const float y = 0.22F * static_cast<float>(stripe);
    const float radius = 0.15F - 0.07F * y;
    parts.push_back(drum(y, y + 0.22F, radius, radius - 0.07F * 0.22F,
                         stripe % 2 == 0 ? white : rgb(0xE03830)));
  }
  return merged(parts);
}

}  // namespace

Color evening_sky(Vec2 uv) {
  const float up = 1 - uv.y;
  const Color clear =
      spline({haze, rgb(0xE87878), rgb(0x985888), rgb(0x504888), rgb(0x283068), rgb(0x182050)}, up);
  const float from_sun = length({3.2F * (uv.x - 0.5F), up - 0.13F, 0});
  const float glow = 1 / (1 + 14 * from_sun * from_sun);
  const Color sky = mix(clear, rgb(0xFFD890), glow * 0.8F * ramp(-0.1F, 0.08F, up));

  const auto density = [&](float lift) {
    const float height = std::sqrt(up + lift);
    return noise({uv.x + 0.1F * height, 3.2F * height}, 6, 5);
  };
  const float cover = ramp(0.52F, 0.66F, density(0)) * ramp(0.04F, 0.25F, up);
  const float underside = ramp(-0.04F, 0.08F, density(0.015F) - density(0));
  const Color lit = mix(rgb(0xF08880), rgb(0xFFE8A8), glow * 1.1F);
  return mix(sky, mix(clear * 0.72F, lit, underside), cover * 0.85F);
}

Color ripples(Vec2 uv) {
  const auto slope = [&](Vec2 step) {
    return 0.5F + 3.2F * (noise(uv + step, 8, 3) - noise(uv - step, 8, 3));
  };
  return {0, slope({1 / 128.0F, 0}), slope({0, 1 / 128.0F})};
}

Geometry coast(Vec3 lamp) {
  constexpr float tower = 3.2F;
  const auto place = [](int seed, float x, float z, Vec3 size) {
    return transformed(island(seed), translate({x, 0, z}) * scale(size));
  };
  return merged({transformed(lighthouse(), translate(lamp) * scale(tower) * translate({0, -1, 0})),
                 place(1, lamp.x, lamp.z, {5.5F, lamp.y - tower, 4}),
                 place(2, -6.8F, -20, {1.3F, 0.8F, 1}), place(3, 27, -52, {17, 9, 9}),
                 place(4, 36, -105, {30, 12, 12}), place(5, -52, -110, {30, 11, 12})});
}

Geometry sea() {
  const Geometry disc = sculpt(24, 24, [](Vec2 uv) {
    return orbit(360 * uv.x, 200 * uv.y * uv.y * uv.y, 0) + Vec3{0, 0, 8};
  });
  return colored(disc, [](Vec3 p) {
    return rgb(0x040C1C).with_alpha(1.03F - 2.4F / (1 + length(p - Vec3{0, 0, 8})));
  });
}

Geometry porpoise() {
  const Geometry body = sculpt(56, 72, [](Vec2 uv) {
    const float along = 0.5F - 0.5F * cosine(180 * uv.y);
    const float girth =
        spline({0.125F, 0.19F, 0.225F, 0.23F, 0.205F, 0.155F, 0.095F, 0.052F, 0.03F}, along);
    const float nose = 1 - std::min(1.0F, along / 0.06F);
    const Vec3 ring =
        orbit(360 * uv.x, girth * std::sqrt(1 - nose * nose) * ramp(1, 0.97F, along), 0);
    return Vec3{1 - 1.9F * along, -ring.x - 0.02F * ramp(0.15F, 0, along), ring.z * 0.88F};
  });
  std::vector fins{transformed(fin(0.62F, 0.85F), translate({0.02F, 0.17F, 0}) * scale(0.3F))};
  for (const float side : {-1.0F, 1.0F}) {
    fins.push_back(transformed(fin(0.3F, 0.75F), translate({0.52F, -0.1F, 0.13F * side}) *
                                                     rotate_x(135 * side) * scale(0.3F)));
    fins.push_back(transformed(fin(0.4F, 0.7F),
                               translate({-0.85F, 0, 0}) * rotate_x(90 * side) * scale(0.3F)));
  }
  Geometry whole = merged(
      {colored(body, porpoise_skin), colored(merged(fins), [](Vec3) { return rgb(0x586478); })});
  constexpr float degrees_per_radian = 57.3F;
  for (Vec3& p : whole.positions) {
    const Vec3 arc = orbit(p.x / leap_radius * degrees_per_radian, leap_radius + p.y, 0);
    p = {arc.x, arc.z - leap_radius, p.z};
  }
  return with_normals(whole);
}

}  // namespace vaquita::roms
