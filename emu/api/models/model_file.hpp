// What a model's file holds, whatever its format, before it is fitted to GX.
#pragma once

#include <vaquita/api/model.hpp>

#include "api/models/notes.hpp"

namespace vaquita::api {

inline constexpr u64 max_model_size = u64{256} << 20;

/// Its sides are powers of two that GX can sample.
struct ModelPicture {
  std::string name;
  Image image;
};

/// A picture, and how it lies on a surface.
struct SurfaceMap {
  std::shared_ptr<const ModelPicture> picture;
  TexGen coords{};
  Sampling sampling{};
};

/// What a surface's alpha means.
enum class AlphaMode : u8 { ignored, cut_out, blended };

struct ModelSurface {
  std::string name;
  Material material{};  ///< Only its colours, `shininess`, `lit` and `faces`.
  AlphaMode alpha_mode = AlphaMode::ignored;
  float alpha_cutoff = 0.5F;
  std::optional<SurfaceMap> color_map{};
  std::optional<SurfaceMap> opacity_map{};    ///< Its alpha, or its brightness if it is opaque.
  std::optional<SurfaceMap> occlusion_map{};  ///< Its red darkens the surface.
  float occlusion_strength = 1;
  std::optional<SurfaceMap> emissive_map{};
};

struct ModelShape {
  std::string name;
  Geometry geometry;
  ModelSurface surface;
};

struct ModelFile {
  struct Instance {
    std::size_t shape = 0;
    Matrix pose{};
  };

  std::vector<ModelShape> shapes;
  std::vector<Instance> instances;
  ModelNotes notes;
};

/// These throw Error, which opens with the file's name.
ModelFile read_gltf(const std::filesystem::path& path);
ModelFile read_obj(const std::filesystem::path& path);
ModelFile read_model(const std::filesystem::path& path);

Model fit_to_gx(const ModelFile& file, const ModelOptions& options);

}  // namespace vaquita::api
