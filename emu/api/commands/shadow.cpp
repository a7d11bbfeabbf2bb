#include "api/commands/shadow.hpp"

#include "base/require.hpp"

namespace vaquita::api {
namespace {

constexpr int byte_values = 256;
constexpr Sampling exact_texels{.wrap = Wrap::clamp, .filter = Filter::nearest};

// The TEV compares 16 bits at once if the low byte is in red and the high byte in green.
constexpr Swizzle bytes_of_ia8{Component::a, Component::r, Component::r, Component::r};
constexpr Swizzle bytes_of_rgba8{Component::g, Component::r, Component::r, Component::r};

/// Laid out as a depth copy is: the column is the high byte, and the row is the low byte.
const Texture& depth_ramp() {
  static const Texture ramp = [] {
    Image image(byte_values, byte_values);
    for (int low = 0; low < byte_values; ++low) {
      for (int high = 0; high < byte_values; ++high) {
        const auto level = static_cast<u8>(high);
        image.at(high, low) = {level, level, level, static_cast<u8>(low)};
      }
    }
    return Texture(
        image,
        {.format = TextureFormat::ia8,
         .sampling = {.wrap = Wrap::clamp, .wrap_t = Wrap::repeat, .filter = Filter::nearest}});
  }();
  return ramp;
}

float aspect_of(const Shadow& shadow) {
  const TextureShape shape = shadow.depth.shape();
  return static_cast<float>(shape.width) / static_cast<float>(shape.height);
}

/// Runs once across the ramp from the near plane to the far, and 256 times down it.
TexGen depth_coords(const Shadow& shadow) {
  const Camera& camera = shadow.camera;
  const std::array terms = camera.projection_terms(aspect_of(shadow));
  const bool perspective = camera.projection == ProjectionKind::perspective;
  const float view_height = 2 / terms[2] * (perspective ? length(camera.target - camera.eye) : 1);
  const float bias = shadow.bias * view_height / static_cast<float>(shadow.depth.shape().height);

  // From eye space to (depth * w, 0, w), where depth runs from 0 to 1.
  const Vec3 w{1, 0, 1};
  const Matrix lens = Matrix::from_axes({}, {}, Vec3{terms[4], 0, 0} - (perspective ? w : Vec3{}),
                                        Vec3{terms[5], 0, 0} + (perspective ? Vec3{} : w));
  // Where the low byte wraps, rounding may step the high byte a little sooner or later. Sooner
  // would speckle lit surfaces with shadow, so the high byte is made to lag by a quarter of a low
  // step.
  constexpr float lag = 0.25F / (byte_values * byte_values);
  // The row is centred on 0, which keeps it within the range of a texture coordinate.
  constexpr float turns = byte_values;
  const Matrix bytes = Matrix::from_axes({1, turns, 0}, {}, {-lag, -turns / 2, 1});

  TexGen coords = TexGen::planar(bytes * lens * translate({0, 0, bias}) * camera.view());
  coords.projective = perspective;
  return coords;
}

/// A perspective projection shows what is behind the camera too, upside down. This stage puts an
/// alpha of 0 in c2 there, and 1 in front.
Stage in_front_of(const Camera& camera) {
  static const Texture step(paint(2, 1, [](Vec2 uv) { return uv.x < 0.5F ? black : white; }),
                            {.format = TextureFormat::i8, .sampling = exact_texels});
  const Matrix across = Matrix::from_axes({}, {}, {-1 / camera.far, 0, 0}, {0.5F, 0.5F, 0});
  return {.texture = step,
          .coords = TexGen::planar(across * camera.view()),
          .alpha = tev::tex.into(tev::c2)};
}

bool keeps_alpha_of_zero(AlphaTest test) {
  const bool reference_is_zero = grey(test.reference).to_rgba8().r == 0;
  // A comparison's code has a bit for each outcome that passes.
  const Compare outcome = reference_is_zero ? Compare::equal : Compare::less;
  return (static_cast<u32>(test.func) & static_cast<u32>(outcome)) != 0;
}

tev::Formula in_16_bits(const tev::Formula& comparison) {
  return comparison.with(&bp::TevColor::scale, static_cast<TevScale>(TevComparison::gr16));
}

}  // namespace

void check_shadow(const Shadow& shadow) {
  require(std::isfinite(shadow.bias), "a shadow's bias cannot be {}", shadow.bias);
  depth_coords(shadow);  // This checks the camera.
}

Scene in_shadow(const Scene& scene, const Shadow& shadow) {
  Scene shaded = scene;
  const auto put_out = [](Light& light) {
    std::visit([](auto& any) { any.color = black; }, light);
  };
  if (shadow.lights.empty()) std::for_each(shaded.lights.begin(), shaded.lights.end(), put_out);
  for (const u32 number : shadow.lights) {
    require(number < scene.lights.size(), "there is no light {} for the shadow to block", number);
    put_out(shaded.lights[number]);
  }
  return shaded;
}

std::vector<Stage> shadow_stages(const DrawCall& call) {
  using namespace tev;
  if (call.shadow_side == ShadowSide::both || !call.scene.shadow) return {};
  const Shadow& shadow = *call.scene.shadow;
  const bool perspective = shadow.camera.projection == ProjectionKind::perspective;
  std::vector<Stage> stages;
  if (perspective) stages.push_back(in_front_of(shadow.camera));

  Stage look_up_depth{.texture = depth_ramp(),
                      .coords = depth_coords(shadow),
                      .tex_swizzle = bytes_of_ia8,
                      .color = tex.into(c2)};
  if (keeps_alpha_of_zero(call.material.alpha_test)) {
    // An alpha of 0 is about to mean "discard", so the material's own is raised from 0 to 1/255.
    look_up_depth.konst = black.with_alpha(1.0F / 255);
    look_up_depth.alpha = if_greater(konst, prev, konst, prev);
  }
  stages.push_back(look_up_depth);

  // In this mode the alpha combiner compares the inputs of the colour combiner, and not its own.
  const bool rgba8 = shadow.depth.shape().format == TextureFormat::rgba8;
  stages.push_back(
      {.texture = shadow.depth.sampled(exact_texels),
       .coords = TexGen::projector(shadow.camera, aspect_of(shadow)),
       .tex_swizzle = rgba8 ? bytes_of_rgba8 : bytes_of_ia8,
       .color = in_16_bits(if_greater(c2, tex, zero, prev)),
       .alpha = in_16_bits(if_greater(zero, zero, perspective ? c2_alpha : one)).into(c2)});
  stages.push_back(
      {.alpha = call.shadow_side == ShadowSide::shaded ? prev * c2 : mix(prev, zero, c2)});
  return stages;
}

}  // namespace vaquita::api
