#include "api/models/fitted_textures.hpp"

#include "base/names.hpp"
#include "base/require.hpp"
#include "base/rescale.hpp"
#include "gx/texels/packing.hpp"

namespace vaquita::api {
namespace {

/// Pixel art and swatches of colour would suffer most from compression, and gain least.
constexpr u32 most_uncompressed_texels = 128 * 128;

Transparency transparency_of(const Image& image) {
  Transparency found = Transparency::none;
  for (const Rgba8 texel : image.pixels) {
    if (texel.a == 0) found = Transparency::holes;
    if (texel.a != 0 && texel.a != 255) return Transparency::partial;
  }
  return found;
}

Image prepared_for(Image image, MapUse use) {
  if (use == MapUse::color) {
    for (Rgba8& texel : image.pixels) texel.a = 255;
  } else if (use == MapUse::opacity) {
    const bool has_alpha = transparency_of(image) != Transparency::none;
    for (Rgba8& texel : image.pixels) {
      const u8 opacity = has_alpha ? texel.a : texels::luma(texel);
      texel = {opacity, opacity, opacity, opacity};
    }
  }
  return image;
}

}  // namespace

void FittedTextures::want(const SurfaceMap& map, MapUse use) {
  if (!numbers_.try_emplace({map.picture.get(), use}, entries_.size()).second) return;
  Image image = prepared_for(map.picture->image, use);
  const Transparency transparency = transparency_of(image);
  entries_.push_back({map.picture->name, std::move(image), transparency});
}

TextureShape FittedTextures::shape_within(const Entry& entry, u32 longest_side) const {
  const u32 width = std::min(static_cast<u32>(entry.image.width), longest_side);
  const u32 height = std::min(static_cast<u32>(entry.image.height), longest_side);
  const bool compresses = entry.image.pixels.size() > most_uncompressed_texels &&
                          entry.transparency != Transparency::partial;
  return {options_.texture_format.value_or(compresses ? TextureFormat::cmpr : TextureFormat::rgba8),
          width, height, full_mip_levels(static_cast<int>(width), static_cast<int>(height))};
}

std::size_t FittedTextures::fit(ModelNotes& notes) {
  require(options_.texture_size >= 1, "a texture's size is 1 or more, not {}",
          options_.texture_size);
  std::size_t bytes = 0;
  for (u32 side = std::bit_floor(static_cast<u32>(options_.texture_size)); side > 0; side /= 2) {
    bytes = 0;
    for (Entry& entry : entries_) {
      entry.shape = shape_within(entry, side);
      bytes += entry.shape.size();
    }
    if (bytes <= options_.texture_memory) break;
  }
  for (Entry& entry : entries_) {
    const auto width = static_cast<int>(entry.shape.width);
    const auto height = static_cast<int>(entry.shape.height);
    if (width != entry.image.width || height != entry.image.height) {
      notes.add("textures are shrunk to fit their size or memory",
                fmt::format("{} ({}x{})", entry.name, width, height));
    }
    if (entry.shape.format != TextureFormat::rgba8)
      notes.add(fmt::format("textures are stored as {}", name_of(entry.shape.format)), entry.name);
    entry.texture.emplace(rescaled(entry.image, width, height),
                          TextureOptions{.format = entry.shape.format, .mipmaps = true});
  }
  return bytes;
}

Texture FittedTextures::get(const SurfaceMap& map, MapUse use) const {
  return entry(map, use).texture.value().sampled(map.sampling);
}

Transparency FittedTextures::transparency(const SurfaceMap& map, MapUse use) const {
  return entry(map, use).transparency;
}

}  // namespace vaquita::api
