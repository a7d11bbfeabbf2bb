// Everything that decides how one draw looks. Nothing carries over to the next.
#pragma once

#include <vaquita/api/color.hpp>
#include <vaquita/api/tev.hpp>
#include <vaquita/api/texture.hpp>

namespace vaquita {

/// Which components a stage reads as red, green, blue and alpha.
using Swizzle = std::array<Component, 4>;

inline constexpr Swizzle unswizzled{Component::r, Component::g, Component::b, Component::a};
constexpr Swizzle splat(Component component) {
  return {component, component, component, component};
}

/// Indirect texturing: one texture shifts the place at which a stage reads another.
struct Warp {
  Texture offsets;  ///< Green shifts across and blue shifts down. A value of 0.5 shifts nothing.
  TexGen coords{};
  Vec2 strength{};  ///< The greatest shift, in texture coordinates.
};

/// One step of the texture environment. Maps, coordinates and constants are numbered for you.
struct Stage {
  std::optional<Texture> texture{};
  TexGen coords{};
  std::optional<Warp> warp{};
  Color konst = white;
  Swizzle tex_swizzle = unswizzled;
  Swizzle ras_swizzle = unswizzled;
  tev::Formula color = tev::prev;
  tev::Formula alpha = tev::prev;
};

/// The pixel becomes new * src + old * dst, or with `subtract`, old - new.
struct Blend {
  BlendFactor src = BlendFactor::one;
  BlendFactor dst = BlendFactor::zero;
  bool subtract = false;

  friend constexpr bool operator==(Blend, Blend) = default;
};

namespace blend {
inline constexpr Blend opaque{};
inline constexpr Blend alpha{BlendFactor::src_alpha, BlendFactor::inverse_src_alpha};
inline constexpr Blend add{BlendFactor::src_alpha, BlendFactor::one};
inline constexpr Blend multiply{BlendFactor::other_color, BlendFactor::zero};
inline constexpr Blend subtract{BlendFactor::one, BlendFactor::one, true};
}  // namespace blend

/// Keeps a pixel only if `alpha func reference` holds.
struct AlphaTest {
  Compare func = Compare::always;
  float reference = 0.5F;
};

/// `both` lights the back of a triangle exactly as its front. `two_sided` lights it by the reversed
/// normal, which GX cannot do in one draw: the backs are drawn first, and then the fronts.
enum class Faces : u8 { front, back, both, two_sided };

/// How a material's colours reach the GPU.
enum class Lighting : u8 {
  /// They are multiplied into the lights' colours, so that each term may have its own. The
  /// debugger then shows a white material.
  textbook,
  /// Each goes into its own register, as in a console's programs. A lit surface then starts as
  /// diffuse * clamp(ambient light + lights), and has no `ambient`, `emissive` or vertex colours.
  hardware,
};

/// A surface is lit if it has normals and the canvas has a light or an ambient colour. It then
/// starts as emissive + ambient * ambient light + diffuse * Lambert's term, and otherwise as
/// emissive + diffuse. Vertex colours and `texture` multiply that, `stages` go to work on it, and
/// highlights are added last.
struct Material {
  Color diffuse = white;           ///< Its alpha is the surface's.
  std::optional<Color> ambient{};  ///< By default, the same as `diffuse`.
  Color specular = black;
  float shininess = 32;  ///< Blinn's exponent, from 1 up.
  Color emissive = black;
  bool lit = true;
  Lighting lighting = Lighting::textbook;

  std::optional<Texture> texture{};
  TexGen coords{};
  std::vector<Stage> stages{};
  std::array<Color, 3> variables{};  ///< What tev::c0, c1 and c2 start as.

  Blend blend{};
  AlphaTest alpha_test{};
  Compare depth_test = Compare::less_equal;
  bool depth_write = true;
  bool fogged = true;
  Faces faces = Faces::front;  ///< Which sides of triangles are drawn.
  float thickness = 1;         ///< The size of lines and points, up to 42.5 pixels.
};

}  // namespace vaquita
