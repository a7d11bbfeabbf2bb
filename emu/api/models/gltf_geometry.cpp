#include "api/models/gltf_geometry.hpp"

#include <numeric>

#include "api/models/gltf_surfaces.hpp"

namespace vaquita::api {
namespace {

/// One of glTF's modes: the first primitive takes `fewest` vertices, and each other takes `step`.
struct GltfMode {
  Primitive primitive{};
  std::size_t fewest = 1;
  std::size_t step = 1;
};

const std::vector<GltfMode> gltf_modes{
    {Primitive::points, 1, 1},      {Primitive::lines, 2, 2},     {Primitive::line_strip, 2, 1},
    {Primitive::line_strip, 2, 1},  {Primitive::triangles, 3, 3}, {Primitive::triangle_strip, 3, 1},
    {Primitive::triangle_fan, 3, 1}};

bool is_direction(Vec3 normal) { return std::isnormal(length(normal)); }

}  // namespace

Matrix gltf_matrix(const double* numbers) {
  Matrix matrix;
  for (u32 row = 0; row < 3; ++row) {
    for (u32 column = 0; column < 4; ++column)
      matrix.rows[row][column] = static_cast<float>(numbers[4 * column + row]);
  }
  return matrix;
}

Geometry GltfGeometry::read(const tinygltf::Primitive& primitive,
                            const GltfDeformation& deformation, const std::string& name) {
  if (!primitive.attributes.contains("POSITION")) {
    notes_.add("primitives with no positions are left out", name);
    return {};
  }
  Geometry geometry;
  read_vertices(primitive.attributes, geometry);
  read_order(primitive, geometry, name);
  if (geometry.indices.empty()) return {};

  if (!primitive.targets.empty()) notes_.add("morph targets keep their starting weights", name);
  const std::span weights = deformation.morph_weights;
  for (std::size_t i = 0; i < std::min(weights.size(), primitive.targets.size()); ++i) {
    if (weights[i] != 0) morph(primitive.targets[i], static_cast<float>(weights[i]), geometry);
  }
  if (!deformation.joints.empty()) skin(primitive.attributes, deformation.joints, geometry);
  for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
    require(std::isfinite(length(geometry.positions[i])),
            "the position of vertex {} is infinite, too large or not a number", i);
  }

  const auto has_normal = [&](u32 vertex) { return is_direction(geometry.normals[vertex]); };
  const bool has_faces = geometry.primitive < Primitive::lines;
  if (!geometry.normals.empty() && !std::ranges::all_of(geometry.indices, has_normal)) {
    notes_.add("damaged normals are worked out again", name);
    geometry.normals.clear();
    if (has_faces) return with_normals(std::move(geometry));
  }
  for (Vec3& normal : geometry.normals) normal = normalize(normal);
  return has_faces && geometry.normals.empty() ? flat_shaded(geometry) : geometry;
}

GltfArray GltfGeometry::read_accessor(int index, std::size_t least_width) {
  constexpr std::size_t most_elements = 2 * max_gltf_elements;
  GltfArray array = read_gltf_accessor(document_, index, least_width);
  elements_read_ += array.count;
  require(elements_read_ <= most_elements, "the model has more than {} indices and attributes",
          most_elements);
  return array;
}

GltfArray GltfGeometry::attribute(const Attributes& attributes, const std::string& name,
                                  std::size_t least_width, std::size_t count) {
  const auto found = attributes.find(name);
  if (found == attributes.end()) return {};
  GltfArray array = read_accessor(found->second, least_width);
  require(array.count >= count, "there are {} positions, and {} has {} elements", count, name,
          array.count);
  array.count = count;
  return array;
}

void GltfGeometry::read_vertices(const Attributes& attributes, Geometry& geometry) {
  const GltfArray positions = read_accessor(attributes.at("POSITION"), 3);
  const std::size_t count = positions.count;
  for (std::size_t i = 0; i < count; ++i) geometry.positions.push_back(positions.vec3(i));
  const GltfArray normals = attribute(attributes, "NORMAL", 3, count);
  for (std::size_t i = 0; i < normals.count; ++i) geometry.normals.push_back(normals.vec3(i));
  const GltfArray colors = attribute(attributes, "COLOR_0", 3, count);
  for (std::size_t i = 0; i < colors.count; ++i) {
    const auto [red, green, blue] = colors.vec3(i);
    geometry.colors.push_back(
        linear_to_srgb({red, green, blue, colors.width > 3 ? colors.at(i, 3) : 1}));
  }
  for (const auto& [name, uvs] :
       {std::pair("TEXCOORD_0", &geometry.uvs), std::pair("TEXCOORD_1", &geometry.uvs2)}) {
    const GltfArray array = attribute(attributes, name, 2, count);
    for (std::size_t i = 0; i < array.count; ++i) uvs->push_back({array.at(i, 0), array.at(i, 1)});
  }
}

void GltfGeometry::read_order(const tinygltf::Primitive& primitive, Geometry& geometry,
                              const std::string& name) {
  std::vector<u32>& indices = geometry.indices;
  if (primitive.indices < 0) {
    indices.resize(geometry.positions.size());
    std::iota(indices.begin(), indices.end(), 0);
  } else {
    for (const double index : read_accessor(primitive.indices, 1).numbers) {
      require(index >= 0 && index < static_cast<double>(geometry.positions.size()),
              "an index is {}, and there are {} vertices", index, geometry.positions.size());
      indices.push_back(static_cast<u32>(index));
    }
  }
  require(primitive.mode >= 0 && primitive.mode < std::ssize(gltf_modes), "glTF has no mode {}",
          primitive.mode);
  const GltfMode mode = gltf_modes[primitive.mode];
  geometry.primitive = mode.primitive;
  const std::size_t whole =
      indices.size() < mode.fewest ? 0 : indices.size() / mode.step * mode.step;
  if (whole < indices.size()) notes_.add("unfinished lines and triangles are left out", name);
  indices.resize(whole);
  if (primitive.mode == TINYGLTF_MODE_LINE_LOOP && whole > 0) indices.push_back(indices.front());
}

void GltfGeometry::morph(const Attributes& target, float weight, Geometry& geometry) {
  for (const auto& [name, vectors] :
       {std::pair("POSITION", &geometry.positions), std::pair("NORMAL", &geometry.normals)}) {
    const GltfArray steps = attribute(target, name, 3, vectors->size());
    for (std::size_t i = 0; i < steps.count; ++i)
      (*vectors)[i] = (*vectors)[i] + steps.vec3(i) * weight;
  }
}

void GltfGeometry::skin(const Attributes& attributes, std::span<const Matrix> joints,
                        Geometry& geometry) {
  const std::size_t count = geometry.positions.size();
  std::vector<Vec3> positions(count);
  std::vector<Vec3> normals(geometry.normals.size());
  std::vector<float> totals(count);
  for (int set = 0; attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
    const GltfArray chosen = attribute(attributes, fmt::format("JOINTS_{}", set), 4, count);
    const GltfArray weights = attribute(attributes, fmt::format("WEIGHTS_{}", set), 4, count);
    for (std::size_t i = 0; i < 4 * weights.count; ++i) {
      const std::size_t vertex = i / 4;
      const float weight = weights.at(vertex, i % 4);
      const float joint = chosen.at(vertex, i % 4);
      if (weight == 0) continue;
      require(joint >= 0 && joint < static_cast<float>(joints.size()),
              "vertex {} names joint {}, and its skin has {}", vertex, joint, joints.size());
      const Matrix& matrix = joints[static_cast<std::size_t>(joint)];
      totals[vertex] += weight;
      positions[vertex] = positions[vertex] + matrix.point(geometry.positions[vertex]) * weight;
      if (!normals.empty())
        normals[vertex] = normals[vertex] + matrix.direction(geometry.normals[vertex]) * weight;
    }
  }
  for (std::size_t vertex = 0; vertex < count; ++vertex) {
    if (totals[vertex] == 0) continue;
    geometry.positions[vertex] = positions[vertex] * (1 / totals[vertex]);
    if (!normals.empty()) geometry.normals[vertex] = normals[vertex];
  }
}

}  // namespace vaquita::api
