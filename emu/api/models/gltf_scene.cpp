// Places the meshes of a glTF file's scene.
#include <vaquita/base/files.hpp>

#include "api/models/gltf_geometry.hpp"
#include "api/models/gltf_surfaces.hpp"

namespace vaquita::api {
namespace {

Vec3 vector_or(const std::vector<double>& parts, Vec3 otherwise) {
  if (parts.size() < 3) return otherwise;
  return {static_cast<float>(parts[0]), static_cast<float>(parts[1]), static_cast<float>(parts[2])};
}

Matrix local_pose(const tinygltf::Node& node) {
  if (node.matrix.size() == 16) return gltf_matrix(node.matrix.data());
  const Vec3 axis = vector_or(node.rotation, {});
  const float real = node.rotation.size() == 4 ? static_cast<float>(node.rotation[3]) : 1;
  const float norm = dot(axis, axis) + real * real;
  const auto turn = [&](Vec3 v) {
    return norm > 0 ? v + cross(axis, cross(axis, v) + v * real) * (2 / norm) : v;
  };
  const Vec3 size = vector_or(node.scale, {1, 1, 1});
  return Matrix::from_axes(turn({size.x, 0, 0}), turn({0, size.y, 0}), turn({0, 0, size.z}),
                           vector_or(node.translation, {}));
}

class GltfScene {
 public:
  GltfScene(const tinygltf::Model& document, ModelFile& file)
      : document_(document),
        file_(file),
        geometry_(document, file.notes),
        surfaces_(document, file.notes),
        poses_(document.nodes.size()) {}

  void read() {
    note_what_is_left_out();
    const std::vector<int> roots = find_roots();
    // Every node gets its pose, since a skin's joints need not be in the scene.
    for (const int node : with_descendants(roots)) {
      poses_[node] = poses_[node] * local_pose(document_.nodes[node]);
      for (const int child : document_.nodes[node].children) poses_[child] = poses_[node];
    }
    std::vector<int> shown = roots;
    if (!document_.scenes.empty())
      shown = gltf_element(document_.scenes, std::max(0, document_.defaultScene), "scene").nodes;
    for (const int node : with_descendants(shown)) place(document_.nodes[node], poses_[node]);
    if (file_.instances.empty()) place_each_mesh();
    surfaces_.note_unused_pictures();
  }

 private:
  void place_each_mesh() {
    file_.notes.add("the scene is empty, so each mesh is shown as it is stored");
    tinygltf::Node node;
    for (node.mesh = 0; node.mesh < std::ssize(document_.meshes); ++node.mesh) place(node, {});
  }

  void note_what_is_left_out() {
    ModelNotes& notes = file_.notes;
    for (int index = 0; const tinygltf::Animation& animation : document_.animations)
      notes.add("animations are not played", gltf_name(animation.name, "animation", index++));
    if (!document_.cameras.empty()) notes.add("the file's cameras are left out");
    if (!document_.lights.empty()) notes.add("the file's lights are left out");
    if (document_.scenes.size() > 1) notes.add("only the default scene is shown");
    for (const std::string& extension : document_.extensionsUsed) {
      if (!GltfSurfaces::reads_extension(extension) && extension != "KHR_mesh_quantization" &&
          extension != "KHR_lights_punctual")
        notes.add("extensions are left out", extension);
    }
  }

  std::vector<int> find_roots() const {
    std::set<int> children;
    for (const tinygltf::Node& node : document_.nodes)
      children.insert(node.children.begin(), node.children.end());
    std::vector<int> roots;
    for (int node = 0; node < std::ssize(document_.nodes); ++node) {
      if (!children.contains(node)) roots.push_back(node);
    }
    return roots;
  }

  /// Parents come before their children.
  std::vector<int> with_descendants(std::vector<int> nodes) const {
    std::vector<bool> seen(document_.nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const tinygltf::Node& node = gltf_element(document_.nodes, nodes[i], "node");
      require(!seen[nodes[i]], "node {} has two parents, or is its own ancestor", nodes[i]);
      seen[nodes[i]] = true;
      nodes.insert(nodes.end(), node.children.begin(), node.children.end());
    }
    return nodes;
  }

  const std::vector<Matrix>& joints_of(int index) {
    const auto [known, is_new] = skins_.try_emplace(index);
    if (!is_new) return known->second;
    const tinygltf::Skin& skin = gltf_element(document_.skins, index, "skin");
    file_.notes.add("skins are fixed in their resting pose", gltf_name(skin.name, "skin", index));
    GltfArray inverses;
    if (skin.inverseBindMatrices >= 0)
      inverses = geometry_.read_accessor(skin.inverseBindMatrices, 16);
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
      known->second.push_back(
          gltf_element(poses_, skin.joints[i], "node") *
          (i < inverses.count ? gltf_matrix(&inverses.numbers[16 * i]) : Matrix{}));
    }
    return known->second;
  }

  void place(const tinygltf::Node& node, const Matrix& pose) {
    if (node.mesh < 0) return;
    const auto [known, is_new] = shapes_.try_emplace({node.mesh, node.skin, node.weights});
    if (is_new) known->second = add_shapes(node);
    require(std::isfinite(length(pose.point({1, 1, 1}))), "the transform of {} is too large",
            gltf_name(node.name, "a node of mesh", node.mesh));
    for (const std::size_t shape : known->second) {
      // Only its joints place a skinned mesh.
      file_.instances.push_back({shape, node.skin >= 0 ? Matrix{} : pose});
      const Geometry& geometry = file_.shapes[shape].geometry;
      vertices_ += std::max(geometry.indices.size(), geometry.positions.size());
      require(vertices_ <= max_gltf_elements, "the scene draws more than {} vertices",
              max_gltf_elements);
      require(file_.instances.size() <= most_parts, "the scene has more than {} parts", most_parts);
    }
  }

  std::vector<std::size_t> add_shapes(const tinygltf::Node& node) {
    const tinygltf::Mesh& mesh = gltf_element(document_.meshes, node.mesh, "mesh");
    const std::string name = gltf_name(mesh.name, "mesh", node.mesh);
    GltfDeformation deformation{node.weights.empty() ? mesh.weights : node.weights, {}};
    if (node.skin >= 0) deformation.joints = joints_of(node.skin);
    std::vector<std::size_t> shapes;
    for (int index = 0; const tinygltf::Primitive& primitive : mesh.primitives) {
      try {
        Geometry geometry = geometry_.read(primitive, deformation, name);
        if (!geometry.positions.empty()) {
          shapes.push_back(file_.shapes.size());
          file_.shapes.push_back({name, std::move(geometry), surfaces_.at(primitive.material)});
        }
      } catch (const Error& error) {
        throw Error(fmt::format("mesh {}, primitive {}: {}", node.mesh, index, error.what()));
      }
      ++index;
    }
    return shapes;
  }

  static constexpr std::size_t most_parts = 100'000;

  const tinygltf::Model& document_;
  ModelFile& file_;
  GltfGeometry geometry_;
  GltfSurfaces surfaces_;
  std::vector<Matrix> poses_;  ///< Of each node, in the model's space.
  std::map<int, std::vector<Matrix>> skins_;
  /// By mesh, skin and morph weights. Nodes that agree in those share their shapes.
  std::map<std::tuple<int, int, std::vector<double>>, std::vector<std::size_t>> shapes_;
  std::size_t vertices_ = 0;
};

}  // namespace

ModelFile read_gltf(const std::filesystem::path& path) {
  const SharedBytes bytes = read_file(path, max_model_size);
  try {
    ModelFile file;
    const tinygltf::Model document = parse_gltf(bytes, path.parent_path(), file.notes);
    GltfScene(document, file).read();
    return file;
  } catch (const Error& error) {
    throw Error(path.string() + ": " + error.what());
  }
}

}  // namespace vaquita::api
