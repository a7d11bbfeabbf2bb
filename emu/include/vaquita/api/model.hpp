// Models from files, with their materials and textures made into what GX can draw.
#pragma once

#include <vaquita/api/animation.hpp>

namespace vaquita {

struct ModelOptions {
  int texture_size = max_texture_size;  ///< The longest side that a texture may have.
  /// By default, a texture of more than 128x128 texels is `cmpr` unless it is partly transparent,
  /// and any other is `rgba8`.
  std::optional<TextureFormat> texture_format{};
  /// The largest textures are halved until all of them fit in this many bytes.
  std::size_t texture_memory = std::size_t{12} << 20;

  friend bool operator==(const ModelOptions&, const ModelOptions&) = default;
};

/// A mesh with one material. Copies of it in other places share its memory.
struct ModelPart {
  std::string name;
  Mesh mesh;
  Material material{};
  Matrix pose{};  ///< From the mesh's space to the model's.
  Vec3 centre{};  ///< In the model's space. Blended parts are sorted by it.
};

struct Model {
  std::vector<ModelPart> parts{};
  Vec3 centre{};     ///< The middle of the box round the model.
  float radius = 0;  ///< No vertex is farther than this from the centre.
  std::size_t triangles = 0;
  std::size_t mesh_bytes = 0;  ///< Of the console's memory, as is `texture_bytes`.
  std::size_t texture_bytes = 0;
  /// A line for each thing in the file that is approximated or left out.
  std::vector<std::string> notes{};

  /// Draws the opaque parts, and then the blended ones from back to front.
  void draw(Canvas& canvas, const Matrix& pose = {}) const;
};

/// Whether the name ends in .gltf, .glb or .obj, in either case.
bool is_model_file(const std::filesystem::path& path);

/// Reads glTF 2.0, GLB, or OBJ with MTL. Throws Error if the geometry is damaged. A material or a
/// picture that is missing or damaged gets a note instead.
Model load_model(const std::filesystem::path& path, const ModelOptions& options = {});

/// A source that shows the model lit and framed, with controls. `on_note` gets each of its notes.
std::unique_ptr<Source> open_model(const std::filesystem::path& path,
                                   const std::function<void(const std::string&)>& on_note = {});

}  // namespace vaquita
