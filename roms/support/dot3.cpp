#include "dot3.hpp"

namespace vaquita::roms {
namespace {

/// The normalisation map is one face of a cube map, stretched to this slope each way. A surface
/// needs no other, as a light is always above it.
constexpr float steepest_slope = 8;

Texture lookup_table(int width, int height, TextureFormat format,
                     const std::function<Color(Vec3)>& entry) {
  const auto centred = [&](Vec2 uv) { return entry({2 * uv.x - 1, 2 * uv.y - 1, 0}); };
  return Texture(paint(width, height, centred),
                 {.format = format, .sampling = {.wrap = Wrap::clamp}});
}

/// The factor makes it reach zero at the centres of the edge texels, so that clamping repeats
/// black.
Color parabola(Vec3 offset) { return grey(1 - dot(offset, offset) * 1.016F); }

// For components n and l that are packed as colours, mix(1 - l, l, n) is 1/2 + nl/2. Only texels
// and vertex colours can be swizzled, so each axis takes two stages: one fetches l and 1 - l, and
// one adds the product.
std::vector<Stage> dot_product(Stage fetch, const tev::Input& light, const Texture& normals,
                               const TexGen& coords) {
  using namespace tev;
  fetch.color = (one - light).into(c0);
  fetch.alpha = light.into(c0);
  const Mix product = mix(c0, c0_alpha, tex);
  const Formula sum = (prev + product).minus_half();
  const std::array<Formula, 3> steps{product.minus_half().unclamped(), sum.unclamped(),
                                     sum.doubled()};
  std::vector<Stage> stages;
  for (u32 axis = 0; axis < 3; ++axis) {
    const Swizzle swizzle = splat(static_cast<Component>(axis));
    (fetch.texture ? fetch.tex_swizzle : fetch.ras_swizzle) = swizzle;
    stages.push_back(fetch);
    stages.push_back(
        {.texture = normals, .coords = coords, .tex_swizzle = swizzle, .color = steps[axis]});
  }
  return stages;
}

}  // namespace

Dot3::Dot3()
    : normalizer_(
          lookup_table(256, 256, TextureFormat::rgba8,
                       [](Vec3 slope) {
                         return pack_vector(normalize(slope * steepest_slope + Vec3{0, 0, 1}));
                       })),
      disc_(lookup_table(128, 128, TextureFormat::i8, parabola)),
      line_(lookup_table(128, 1, TextureFormat::i8, parabola)) {}

std::vector<Stage> Dot3::per_pixel(const Matrix& lamp, const Texture& normals,
                                   const TexGen& coords) const {
  // The divide by q at each pixel turns the vector into its slopes, x/z and y/z.
  constexpr float step = 0.5F / steepest_slope;
  TexGen slopes =
      TexGen::planar(Matrix::from_axes({step, 0, 0}, {0, step, 0}, {0.5F, 0.5F, 1}) * lamp);
  slopes.projective = true;
  return dot_product({.texture = normalizer_, .coords = slopes}, tev::tex, normals, coords);
}

std::vector<Stage> Dot3::per_vertex(const Texture& normals, const TexGen& coords) {
  return dot_product({}, tev::ras, normals, coords);
}

void Dot3::attenuate(std::vector<Stage>& stages, const Matrix& lamp) const {
  const Matrix centred = translate({0.5F, 0.5F, 0}) * scale(0.5F);
  for (const auto& [map, turn] : {std::pair(&disc_, 0.0F), std::pair(&line_, 90.0F)}) {
    stages.push_back({.texture = *map,
                      .coords = TexGen::planar(centred * rotate_y(turn) * lamp),
                      .tex_swizzle = splat(Component::r),
                      .color = tev::prev * tev::tex});
  }
}

}  // namespace vaquita::roms
