// A channel computes material * clamp(ambient + lights). That has one material colour for every
// term, and can give nothing brighter than it. So each term's own colour goes into the ambient
// register or the lights instead. This gives the textbook sum, and leaves the material input free
// for vertex colours. Lighting::hardware leaves each colour in its own register.
#include "api/commands/lighting.hpp"

#include "base/overloaded.hpp"
#include "base/require.hpp"

namespace vaquita::api {
namespace {

/// GX has no directional light, only distant ones.
constexpr float far_away = 0x1p30F;

// The indices of xf::ChannelControl.
constexpr u32 color0_control = 0;
constexpr u32 color1_control = 1;
constexpr u32 alpha0_control = 2;
constexpr u32 alpha1_control = 3;

/// A light as the GPU holds it, in eye space. Its colour is multiplied by the ratio of two
/// quadratics, whose terms run from the constant up. The numerator is in the cosine of an angle.
/// The denominator is in the distance, or for a highlight, in that same cosine.
struct LightRecord {
  Color color;
  Vec3 numerator{1, 0, 0};
  Vec3 denominator{1, 0, 0};
  Vec3 position{};
  Vec3 direction{0, 0, 1};
};

Vec3 terms_of(Attenuation fade) { return {fade.constant, fade.linear, fade.quadratic}; }

/// A line that falls from 1 at a cosine of 1, to 0 at `width` below that.
Vec3 cosine_ramp(float width) { return {1 - 1 / width, 1 / width, 0}; }

struct ToRecord {
  const Matrix& view;
  const Material& material;

  Color tinted(Color light, Color surface) const {
    return material.lighting == Lighting::textbook ? light * surface : light;
  }
  Vec3 back_along(Vec3 direction) const { return normalize(view.direction(-direction)); }

  LightRecord operator()(const DirectionalLight& light) const {
    return {.color = tinted(light.color, material.diffuse),
            .position = back_along(light.direction) * far_away};
  }
  LightRecord operator()(const PointLight& light) const {
    return {.color = tinted(light.color, material.diffuse),
            .denominator = terms_of(light.attenuation),
            .position = view.point(light.position)};
  }
  LightRecord operator()(const SpotLight& light) const {
    LightRecord record = (*this)(PointLight{light.position, light.color, light.attenuation});
    record.numerator = cosine_ramp(1 - cosine(light.cutoff));
    record.direction = back_along(light.direction);
    return record;
  }
  // There is no power function. This ratio of two lines in N.H stays within 0.05 of Blinn's
  // (N.H)^s for any s, and unlike the curve of the console's library it has no long tail.
  LightRecord operator()(const SpecularLight& light) const {
    const Vec3 to_light = back_along(light.direction);
    const float bend = 0.85F * (material.shininess - 1);
    return {.color = tinted(light.color, material.specular),
            .numerator = cosine_ramp(3.2F / (material.shininess + 2.2F)),
            .denominator = {1 + bend, -bend, 0},
            .position = to_light * far_away,
            .direction = normalize(to_light + Vec3{0, 0, 1})};
  }
};

u32 light_mask(const Scene& scene, bool specular) {
  u32 mask = 0;
  for (u32 number = 0; number < scene.lights.size(); ++number) {
    if (std::holds_alternative<SpecularLight>(scene.lights[number]) == specular)
      mask |= 1U << number;
  }
  return mask;
}

template <class ColorRegister>
ColorRegister color_register(Color color) {
  const Rgba8 bytes = color.to_rgba8();
  return {bytes.r, bytes.g, bytes.b, bytes.a};
}

xf::ChannelControl lit_by(u32 mask, ColorSource material, AttenuationKind kind) {
  const bool diffuse = kind == AttenuationKind::spot;
  return {.material = material,
          .lighting = true,
          .lights0to3 = mask & low_bits(4),
          .diffuse = diffuse ? DiffuseFunction::clamp : DiffuseFunction::none,
          .attenuate = true,
          .attenuation = kind,
          .lights4to7 = mask >> 4};
}

void set_textbook_diffuse(CommandWriter& out, const DrawCall& call, u32 lights) {
  const Material& material = call.material;
  const Color reflected =
      call.lit() ? material.ambient.value_or(material.diffuse) * call.scene.ambient.value_or(black)
                 : material.diffuse;
  const Color base = (reflected + material.emissive).with_alpha(material.diffuse.a);
  const ColorSource source = call.format.colors ? ColorSource::vertex : ColorSource::reg;
  // With no lights, lighting is still the way to multiply a vertex colour by a register.
  const xf::ChannelControl unlit{.material = source,
                                 .lighting = call.format.colors && base != white};
  const bool has_lights = lights != 0;
  out.set(color_register<xf::AmbientColor>(base));
  out.set(color_register<xf::MaterialColor>(has_lights ? white.with_alpha(base.a) : base));
  out.set(has_lights ? lit_by(lights, source, AttenuationKind::spot) : unlit, color0_control);
  out.set(unlit, alpha0_control);
}

void set_hardware_diffuse(CommandWriter& out, const DrawCall& call, u32 lights) {
  const Material& material = call.material;
  require(!material.ambient && material.emissive == black && !call.format.colors,
          "Lighting::hardware has one material colour, so no ambient, emissive or vertex colours");
  out.set(color_register<xf::AmbientColor>(call.scene.ambient.value_or(black)));
  out.set(color_register<xf::MaterialColor>(material.diffuse));
  out.set(lit_by(lights, ColorSource::reg, AttenuationKind::spot), color0_control);
  out.set(xf::ChannelControl{}, alpha0_control);
}

void check_direction(Vec3 direction) {
  require(std::isnormal(length(direction)), "a light needs a direction");
}

void check_source(Vec3 position, Attenuation fade) {
  require(std::isfinite(length(position)), "a light's position holds NaN or infinity");
  require(std::min({fade.constant, fade.linear, fade.quadratic}) >= 0 && length(terms_of(fade)) > 0,
          "a light's attenuation needs a term above 0, and none below");
}

}  // namespace

void check_light(const Light& light) {
  std::visit(
      Overloaded{[](const PointLight& point) { check_source(point.position, point.attenuation); },
                 [](const SpotLight& spot) {
                   check_source(spot.position, spot.attenuation);
                   check_direction(spot.direction);
                   require(spot.cutoff >= 1 && spot.cutoff <= 180,
                           "a spot light's cutoff is from 1 to 180 degrees, not {}", spot.cutoff);
                 },
                 [](const auto& distant) { check_direction(distant.direction); }},
      light);
}

void load_light(CommandWriter& out, const DrawCall& call, u32 number) {
  const LightRecord light =
      std::visit(ToRecord{call.scene.view, call.material}, call.scene.lights[number]);
  // A light's colour cannot exceed 1, so the brightness beyond that goes into its attenuation.
  const float gain = std::max({1.0F, light.color.r, light.color.g, light.color.b});
  const u32 address = xf::lights + number * xf::LightWords::size;
  out.set_xf(address + xf::LightWords::color,
             std::array{pack(color_register<xf::MaterialColor>(light.color * (1 / gain)))});
  out.set_xf(address + xf::LightWords::angle_attenuation,
             std::bit_cast<std::array<u32, 12>>(std::array{
                 light.numerator * gain, light.denominator, light.position, light.direction}));
}

bool has_highlights(const DrawCall& call) {
  return call.lit() && call.material.specular.with_alpha(1) != black &&
         light_mask(call.scene, true) != 0;
}

void set_channels(CommandWriter& out, const DrawCall& call) {
  const Material& material = call.material;
  require(material.shininess >= 1 && std::isfinite(material.shininess),
          "shininess is 1 or more, not {}", material.shininess);
  const u32 diffuse_lights = call.lit() ? light_mask(call.scene, false) : 0;
  const u32 specular_lights = has_highlights(call) ? light_mask(call.scene, true) : 0;
  for (u32 number = 0; number < max_lights; ++number) {
    if (((diffuse_lights | specular_lights) >> number & 1) != 0) load_light(out, call, number);
  }

  const bool as_hardware = call.lit() && material.lighting == Lighting::hardware;
  as_hardware ? set_hardware_diffuse(out, call, diffuse_lights)
              : set_textbook_diffuse(out, call, diffuse_lights);

  out.set(xf::ChannelCount{specular_lights != 0 ? 2U : 1U});
  if (specular_lights == 0) return;
  out.set(color_register<xf::AmbientColor>(black), 1);
  out.set(color_register<xf::MaterialColor>(as_hardware ? material.specular : white), 1);
  out.set(lit_by(specular_lights, ColorSource::reg, AttenuationKind::specular), color1_control);
  out.set(xf::ChannelControl{}, alpha1_control);
}

}  // namespace vaquita::api
