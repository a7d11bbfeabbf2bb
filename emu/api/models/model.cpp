#include <algorithm>
#include <vaquita/api/model.hpp>

#include "api/models/model_file.hpp"
#include "base/file_system.hpp"
#include "base/require.hpp"

namespace vaquita {

api::ModelFile api::read_model(const std::filesystem::path& path) {
  require(is_model_file(path), "{}: expected a name that ends in .gltf, .glb or .obj",
          path.string());
  ModelFile file = has_extension(path, ".obj") ? read_obj(path) : read_gltf(path);
  require(!file.instances.empty(), "{}: it has nothing to draw", path.string());
  return file;
}

bool is_model_file(const std::filesystem::path& path) {
  return has_extension(path, ".gltf") || has_extension(path, ".glb") || has_extension(path, ".obj");
}

Model load_model(const std::filesystem::path& path, const ModelOptions& options) {
  return api::fit_to_gx(api::read_model(path), options);
}

void Model::draw(Canvas& canvas, const Matrix& pose) const {
  const Matrix to_eye = canvas.camera().view() * pose;
  std::multimap<float, const ModelPart*> blended;  // The farthest has the lowest z.
  for (const ModelPart& part : parts) {
    if (part.material.blend == blend::opaque) {
      canvas.draw(part.mesh, part.material, pose * part.pose);
    } else {
      blended.emplace(to_eye.point(part.centre).z, &part);
    }
  }
  for (const auto& [z, part] : blended) canvas.draw(part->mesh, part->material, pose * part->pose);
}

}  // namespace vaquita
