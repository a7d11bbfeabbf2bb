// glTF's physically based materials, as colours and highlights that GX can light.
#pragma once

#include "api/models/gltf_document.hpp"

namespace vaquita::api {

/// glTF's factors and vertex colours are linear. GX works on colours as a screen takes them.
Color linear_to_srgb(Color linear);

class GltfSurfaces {
 public:
  GltfSurfaces(const tinygltf::Model& document, ModelNotes& notes)
      : document_(document), notes_(notes) {}

  /// An index of -1 gives the default material.
  const ModelSurface& at(int index);

  /// Call it once every material that is in use has been asked for.
  void note_unused_pictures();

  static bool reads_extension(std::string_view name);

 private:
  ModelSurface convert(const tinygltf::Material& source, std::string name);
  void take_metal_and_roughness(const tinygltf::PbrMetallicRoughness& source,
                                ModelSurface& surface);
  void take_specular_and_gloss(const tinygltf::Value& source, ModelSurface& surface);
  std::optional<SurfaceMap> map_of(int texture, int uv_set, const tinygltf::Value& transform);
  template <class TextureInfo>
  std::optional<SurfaceMap> map_of(const TextureInfo& info);
  std::optional<SurfaceMap> map_in(const tinygltf::Value& info);
  std::shared_ptr<const ModelPicture> picture_at(int index);
  Color mean_of(const std::optional<SurfaceMap>& map, const ModelSurface& surface);

  const tinygltf::Model& document_;
  ModelNotes& notes_;
  std::map<int, ModelSurface> surfaces_;
  std::map<int, std::shared_ptr<const ModelPicture>> pictures_;
  std::map<const ModelPicture*, Color> means_;
};

}  // namespace vaquita::api
