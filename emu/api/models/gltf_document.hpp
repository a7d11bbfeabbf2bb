// A glTF file as TinyGLTF parses it. That library checks few indices and no ranges, so everything
// is reached through the functions here, which throw Error.
#pragma once

#include <tiny_gltf.h>

#include "api/models/model_file.hpp"
#include "base/require.hpp"

namespace vaquita::api {

/// Each of its images holds the bytes of its file, unless it lies in a buffer view.
tinygltf::Model parse_gltf(ByteSpan bytes, const std::filesystem::path& folder, ModelNotes& notes);

template <class Element>
const Element& gltf_element(const std::vector<Element>& elements, int index,
                            std::string_view what) {
  require(index >= 0 && static_cast<std::size_t>(index) < elements.size(),
          "there is no {} {}; the file has {}", what, index, elements.size());
  return elements[index];
}

/// For messages: its own name if it has one, and otherwise one such as "mesh 3".
std::string gltf_name(const std::string& name, std::string_view what, int index);

ByteSpan gltf_view(const tinygltf::Model& document, int index);

/// The elements of an accessor, of any type of component.
struct GltfArray {
  std::size_t count = 0;
  std::size_t width = 0;  ///< The numbers in each element.
  std::vector<double> numbers;

  float at(std::size_t element, std::size_t part) const {
    return static_cast<float>(numbers[element * width + part]);
  }
  Vec3 vec3(std::size_t element) const { return {at(element, 0), at(element, 1), at(element, 2)}; }
};

/// Far more than a console could draw, and little enough to hold.
inline constexpr std::size_t max_gltf_elements = std::size_t{1} << 23;

GltfArray read_gltf_accessor(const tinygltf::Model& document, int index, std::size_t least_width);

}  // namespace vaquita::api
