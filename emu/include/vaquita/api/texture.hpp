#pragma once

#include <memory>
#include <vaquita/api/camera.hpp>
#include <vaquita/gx/texture_encoder.hpp>

namespace vaquita {

namespace api {
class Painter;
class TextureUnits;
struct Texels;
}  // namespace api

struct Sampling {
  /// By default, a side repeats if it is a power of two, and is clamped if not.
  std::optional<Wrap> wrap{};
  std::optional<Wrap> wrap_t{};  ///< The vertical mode, if it differs from `wrap`.
  Filter filter = Filter::linear;
  MipFilter mip = MipFilter::linear;  ///< A texture with a palette takes the nearest level instead.
  float lod_bias = 0;                 ///< In levels, from -4 to just under 4.
  Anisotropy anisotropy = Anisotropy::x1;

  friend bool operator==(const Sampling&, const Sampling&) = default;
};

struct TextureOptions {
  TextureFormat format = TextureFormat::rgba8;
  bool mipmaps = false;
  Sampling sampling{};
};

/// Texels, and how to sample them. Copies share the texels, which take up the console's memory from
/// the first draw that needs them until the last copy is gone.
class Texture {
 public:
  explicit Texture(const Image& image, const TextureOptions& options = {});
  /// Takes the result of encode_texture, for mip levels or a palette format of your own.
  explicit Texture(EncodedTexture encoded, const Sampling& sampling = {});

  TextureShape shape() const;
  const Sampling& sampling() const { return sampling_; }
  /// The same texels, sampled in another way.
  Texture sampled(const Sampling& sampling) const { return {texels_, sampling}; }
  /// Replaces the texels by an image of the same size. Earlier draws keep the old ones.
  void update(const Image& image);

  friend bool operator==(const Texture&, const Texture&) = default;

 private:
  friend api::Painter;
  friend api::TextureUnits;
  Texture(std::shared_ptr<api::Texels> texels, const Sampling& sampling);

  std::shared_ptr<api::Texels> texels_;
  Sampling sampling_;
};

/// Where a texture's coordinates come from. The presets cover most needs.
struct TexGen {
  enum class Input : u8 { uv, uv2, position, normal, lit_color };
  enum class Space : u8 { object, world, eye };
  struct Emboss {
    u32 light = 0;
    float depth = 0;

    friend bool operator==(Emboss, Emboss) = default;
  };

  Input input = Input::uv;
  Space space = Space::object;  ///< The space in which a position or a normal is taken.
  Matrix matrix{};              ///< From the input to (s, t, q).
  /// If there is one, (s, t, q) is scaled to unit length and then goes through this too.
  std::optional<Matrix> after_normalizing{};
  bool projective = false;  ///< Each pixel divides s and t by q.
  std::optional<Emboss> emboss{};

  static TexGen uv(const Matrix& matrix = {}) { return {.matrix = matrix}; }
  static TexGen uv2(const Matrix& matrix = {}) { return {.input = Input::uv2, .matrix = matrix}; }
  /// The x and y that `matrix` makes of a position in the world.
  static TexGen planar(const Matrix& matrix);
  /// Looks up the normal, as the camera sees it, in a picture of a ball.
  static TexGen sphere_map();
  /// Projects the texture from a camera, like a slide that is `aspect` times as wide as it is high.
  static TexGen projector(const Camera& camera, float aspect = 1);
  /// The red and green of the lit colour, which look up a ramp for toon shading. GX gives these no
  /// matrix. The texture is clamped, so that full light does not wrap round to the dark end.
  static TexGen lit_color() { return {.input = Input::lit_color}; }
  /// These coordinates, moved by up to `depth` towards a light. The geometry needs tangents.
  TexGen embossed(u32 light, float depth) const;

  friend bool operator==(const TexGen&, const TexGen&) = default;
};

}  // namespace vaquita
