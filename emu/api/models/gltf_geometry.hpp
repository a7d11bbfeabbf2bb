// The vertices of glTF's primitives.
#pragma once

#include "api/models/gltf_document.hpp"

namespace vaquita::api {

/// What bends a mesh out of the shape in which it is stored.
struct GltfDeformation {
  std::span<const double> morph_weights;
  std::span<const Matrix> joints;  ///< From the mesh's space to the model's. Empty with no skin.
};

/// From the 16 numbers of a 4x4 matrix, column by column.
Matrix gltf_matrix(const double* numbers);

class GltfGeometry {
 public:
  GltfGeometry(const tinygltf::Model& document, ModelNotes& notes)
      : document_(document), notes_(notes) {}

  /// The result has no positions if the primitive draws nothing. `name` is for notes.
  Geometry read(const tinygltf::Primitive& primitive, const GltfDeformation& deformation,
                const std::string& name);
  /// Accessors may overlap or be used many times, so the size of the file does not limit the work.
  /// This counts all that is read against one limit.
  GltfArray read_accessor(int index, std::size_t least_width);

 private:
  using Attributes = std::map<std::string, int>;

  /// It has either `count` elements or, if it is absent, none.
  GltfArray attribute(const Attributes& attributes, const std::string& name,
                      std::size_t least_width, std::size_t count);
  void read_vertices(const Attributes& attributes, Geometry& geometry);
  void read_order(const tinygltf::Primitive& primitive, Geometry& geometry,
                  const std::string& name);
  void morph(const Attributes& target, float weight, Geometry& geometry);
  void skin(const Attributes& attributes, std::span<const Matrix> joints, Geometry& geometry);

  const tinygltf::Model& document_;
  ModelNotes& notes_;
  std::size_t elements_read_ = 0;
};

}  // namespace vaquita::api
