// The hardwired lighting of one colour channel. A console test pins the final product (hwtests,
// lighting.cpp); the lights' own terms follow the console's libraries and Dolphin.
#pragma once

#include <vaquita/gpu/traces.hpp>

#include "base/simd/argb.hpp"
#include "gpu/handoff/draw_state.hpp"
#include "gpu/transform/transform_constants.hpp"
#include "gpu/transform/transform_state.hpp"
#include "gpu/transform/vector3.hpp"
#include "gpu/transform/xf_memory.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

struct Surface {
  Vector3 position;
  Vector3 normal;
};

/// The way from a surface to a light.
struct Ray {
  Vector3 direction;
  Floats distance;
  Floats distance_squared;
};

HWY_INLINE Ray ray_to(const Light& light, const Vector3& from) {
  const Vector3 way = difference(splat3(light.position), from);
  const Floats squared = dot(way, way);
  const Floats distance = Sqrt(squared);
  return {scaled(way, IfThenElseZero(distance > Zero(floats), splat(1.0F) / distance)), distance,
          squared};
}

HWY_INLINE Floats quadratic(const std::array<float, 3>& terms, Floats x, Floats x_squared) {
  return splat(terms[0]) + splat(terms[1]) * x + splat(terms[2]) * x_squared;
}

/// A quadratic in a cosine, over a quadratic in the distance (spot) or in the same cosine
/// (specular).
HWY_INLINE Floats attenuation(xf::ChannelControl control, const Light& light, const Ray& ray,
                              const Vector3& normal) {
  if (!control.attenuate) return splat(1.0F);
  const Floats zero = Zero(floats);
  const bool spot = control.attenuation == AttenuationKind::spot;
  // A specular light's direction is its half-angle vector. Its k terms are used as they are stored,
  // where Dolphin normalises them (console pictures: dolphin-emu/dolphin pull 10481).
  Floats cosine = at_least(dot(spot ? ray.direction : normal, splat3(light.direction)), zero);
  if (!spot) cosine = IfThenElseZero(dot(ray.direction, normal) >= zero, cosine);
  const Floats numerator =
      at_least(quadratic(light.angle_attenuation, cosine, cosine * cosine), zero);
  const Floats denominator =
      spot ? quadratic(light.distance_attenuation, ray.distance, ray.distance_squared)
           : quadratic(light.distance_attenuation, cosine, cosine * cosine);
  return IfThenElse(denominator == zero, IfThenElseZero(numerator > zero, splat(1.0F)),
                    numerator / denominator);
}

HWY_INLINE Floats diffuse(xf::ChannelControl control, const Ray& ray, const Vector3& normal) {
  if (control.diffuse == DiffuseFunction::none) return splat(1.0F);
  const Floats cosine = dot(ray.direction, normal);
  return control.diffuse == DiffuseFunction::sign ? cosine : at_least(cosine, Zero(floats));
}

/// Adds the channel's lights to the illumination of red, green, blue and alpha.
HWY_INLINE void add_lights(const ChannelState& channel, u32 number, const Lights& lights,
                           const Surface& surface, Four<Floats>& illumination, VertexTrace* trace) {
  const std::array<u32, 2> masks{active_lights(channel.controls[0]),
                                 active_lights(channel.controls[1])};
  for (u32 remaining = masks[0] | masks[1]; remaining != 0; remaining &= remaining - 1) {
    const u32 index = std::countr_zero(remaining);
    const Light& light = lights.lights[index];
    const Ray ray = ray_to(light, surface.position);
    Floats fade = Zero(floats);
    Floats lambert = Zero(floats);
    // Adds the light to components `first` to `last`, under the control for RGB (0) or alpha (1).
    // Without `weigh`, the weights of the call before still hold.
    const auto shine = [&](u32 part, u32 first, u32 last, bool weigh) VAQUITA_INLINE {
      if (weigh) {
        fade = attenuation(channel.controls[part], light, ray, surface.normal);
        lambert = diffuse(channel.controls[part], ray, surface.normal);
      }
      if (trace != nullptr)
        trace->lights.push_back({number + 2 * part, index, GetLane(fade), GetLane(lambert)});
      for (u32 i = first; i <= last; ++i) {
        const Floats term = splat(light.color[i]) * (fade * lambert);
        illumination[i] = illumination[i] + term;
        if (trace != nullptr) trace->lights.back().term[i] = GetLane(term);
      }
    };
    const bool lights_color = (masks[0] >> index & 1) != 0;
    if (lights_color) shine(0, 0, 2, true);
    if ((masks[1] >> index & 1) != 0) shine(1, 3, 3, !(lights_color && channel.alike));
  }
}

/// The channel's red, green, blue and alpha, as whole numbers from 0 to 255.
HWY_INLINE Four<Floats> light_channel(const ChannelState& channel, u32 number,
                                      const DrawState& draw, const Surface& surface,
                                      const Four<Ints>& vertex_color, VertexTrace* trace) {
  const Four<Ints> material = channels_of(splat(draw.constants->materials[number]));
  const Four<Ints> ambient = channels_of(splat(draw.constants->ambients[number]));
  Four<Floats> illumination;
  HWY_UNROLL(4)
  for (u32 i = 0; i < 4; ++i) {
    illumination[i] = to_float(
        channel.controls[i / 3].ambient == ColorSource::vertex ? vertex_color[i] : ambient[i]);
  }
  add_lights(channel, number, *draw.lights, surface, illumination, trace);
  Four<Floats> lit;
  HWY_UNROLL(4)
  for (u32 i = 0; i < 4; ++i) {
    const xf::ChannelControl& control = channel.controls[i / 3];
    const Ints base = control.material == ColorSource::vertex ? vertex_color[i] : material[i];
    lit[i] =
        to_float(control.lighting ? ShiftRight<8>(base * stretch(to_byte(illumination[i]))) : base);
  }
  return lit;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
