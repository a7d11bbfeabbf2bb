// Lights and fog. Both are placed in the world, and GX works out lights once for each vertex.
#pragma once

#include <vaquita/api/color.hpp>
#include <vaquita/registers/enums.hpp>
#include <variant>

namespace vaquita {

inline constexpr u32 max_lights = 8;

/// At distance d, a light is divided by constant + linear * d + quadratic * d * d.
struct Attenuation {
  float constant = 1;
  float linear = 0;
  float quadratic = 0;
};

struct DirectionalLight {
  Vec3 direction{0, 0, -1};  ///< The way that the light travels.
  Color color = white;
};

struct PointLight {
  Vec3 position{};
  Color color = white;
  Attenuation attenuation{};
};

struct SpotLight {
  Vec3 position{};
  Vec3 direction{0, -1, 0};
  Color color = white;
  float cutoff = 30;  ///< The angle from its axis at which it has faded to nothing.
  Attenuation attenuation{};
};

/// Gives highlights and nothing else, and no other light gives any: on GX, a highlight takes up the
/// part of a light that would hold its cone and its attenuation.
struct SpecularLight {
  Vec3 direction{0, 0, -1};
  Color color = white;
};

using Light = std::variant<DirectionalLight, PointLight, SpotLight, SpecularLight>;

struct Fog {
  Color color = white;
  float start = 0;  ///< In front of the camera.
  float end = 100;
  FogCurve curve = FogCurve::linear;
};

}  // namespace vaquita
