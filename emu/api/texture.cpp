#include <vaquita/api/texture.hpp>

#include <utility>

#include "api/commands/texture_units.hpp"
#include "base/names.hpp"
#include "base/require.hpp"

namespace vaquita {
namespace api {
namespace {

std::shared_ptr<Block> palette_block(std::vector<u8> entries) {
  return entries.empty() ? nullptr : Block::of(std::move(entries), UpdateKind::tmem_source);
}

std::shared_ptr<Texels> make_texels(EncodedTexture encoded) {
  const TextureShape shape = encoded.shape;
  require(encoded.texels.size() == shape.size(), "a texture of this shape takes {} bytes, not {}",
          shape.size(), encoded.texels.size());
  const std::size_t entries = encoded.palette.size() / 2;
  require(encoded.palette.size() % line_size == 0 && entries <= palette_entries(shape.format) &&
              (entries > 0 || palette_entries(shape.format) == 0),
          "a palette of {} entries does not suit {}", entries, name_of(shape.format));
  return std::make_shared<Texels>(
      Texels{shape, Block::of(std::move(encoded.texels), UpdateKind::texture),
             palette_block(std::move(encoded.palette)), encoded.palette_format});
}

// The GPU wraps a coordinate by masking its bits, which is right only for a power of two.
Wrap checked_wrap(std::optional<Wrap> wanted, u32 size) {
  if (std::has_single_bit(size)) return wanted.value_or(Wrap::repeat);
  const Wrap wrap = wanted.value_or(Wrap::clamp);
  require(wrap == Wrap::clamp, "a side of {} texels cannot {}: it is not a power of two", size,
          name_of(wrap));
  return wrap;
}

}  // namespace
}  // namespace api

Texture::Texture(const Image& image, const TextureOptions& options)
    : Texture(encode_texture(mip_chain(image, options.mipmaps ? UINT32_MAX : 1), options.format),
              options.sampling) {}

Texture::Texture(EncodedTexture encoded, const Sampling& sampling)
    : Texture(api::make_texels(std::move(encoded)), sampling) {}

Texture::Texture(std::shared_ptr<api::Texels> texels, const Sampling& sampling)
    : texels_(std::move(texels)), sampling_(sampling) {
  require(sampling.lod_bias >= -4 && sampling.lod_bias < 4,
          "a LOD bias is from -4 to just under 4, not {}", sampling.lod_bias);
  sampling_.wrap = api::checked_wrap(sampling.wrap, shape().width);
  sampling_.wrap_t =
      api::checked_wrap(sampling.wrap_t ? sampling.wrap_t : sampling.wrap, shape().height);
}

TextureShape Texture::shape() const { return texels_->shape; }

void Texture::update(const Image& image) {
  const TextureShape old = shape();
  require(std::cmp_equal(image.width, old.width) && std::cmp_equal(image.height, old.height),
          "a {}x{} image cannot replace a {}x{} texture", image.width, image.height, old.width,
          old.height);
  EncodedTexture encoded = encode_texture(mip_chain(image, old.levels), old.format);
  texels_->image->data = SharedBytes(std::move(encoded.texels));
  ++texels_->image->version;
  texels_->palette = api::palette_block(std::move(encoded.palette));
  texels_->palette_format = encoded.palette_format;
}

TexGen TexGen::planar(const Matrix& matrix) {
  return {.input = Input::position, .space = Space::world, .matrix = matrix};
}

TexGen TexGen::sphere_map() {
  return {.input = Input::normal,
          .space = Space::eye,
          .after_normalizing = translate({0.5F, 0.5F, 1}) * scale({0.5F, -0.5F, 0})};
}

TexGen TexGen::projector(const Camera& camera, float aspect) {
  const std::array terms = camera.projection_terms(aspect);
  const bool perspective = camera.projection == ProjectionKind::perspective;
  const Vec3 centre{0.5F, 0.5F, 1};
  const Matrix lens =
      Matrix::from_axes({terms[0] / 2, 0, 0}, {0, -terms[2] / 2, 0}, perspective ? -centre : Vec3{},
                        perspective ? Vec3{} : centre);
  TexGen coords = planar(lens * camera.view());
  coords.projective = perspective;
  return coords;
}

TexGen TexGen::embossed(u32 light, float depth) const {
  TexGen coords = *this;
  coords.emboss = {light, depth};
  return coords;
}

}  // namespace vaquita
