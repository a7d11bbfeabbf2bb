// Chooses the size and the format of each of a model's textures.
#pragma once

#include "api/models/model_file.hpp"

namespace vaquita::api {

/// Which parts of a picture a texture needs.
enum class MapUse : u8 { color, color_and_alpha, opacity };

/// From the least to the most that a texture can ask of blending.
enum class Transparency : u8 { none, holes, partial };

/// First `want` every texture, then `fit` them, and then `get` them.
class FittedTextures {
 public:
  explicit FittedTextures(const ModelOptions& options) : options_(options) {}

  void want(const SurfaceMap& map, MapUse use);
  /// Returns how many bytes they take.
  std::size_t fit(ModelNotes& notes);
  Texture get(const SurfaceMap& map, MapUse use) const;
  Transparency transparency(const SurfaceMap& map, MapUse use) const;

 private:
  struct Entry {
    std::string name;
    Image image;
    Transparency transparency{};
    TextureShape shape{};
    std::optional<Texture> texture{};
  };

  const Entry& entry(const SurfaceMap& map, MapUse use) const {
    return entries_[numbers_.at({map.picture.get(), use})];
  }
  TextureShape shape_within(const Entry& entry, u32 longest_side) const;

  ModelOptions options_;
  std::vector<Entry> entries_;
  std::map<std::pair<const ModelPicture*, MapUse>, std::size_t> numbers_;
};

}  // namespace vaquita::api
