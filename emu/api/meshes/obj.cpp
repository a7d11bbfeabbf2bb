#include <tiny_obj_loader.h>

#include <map>
#include <utility>
#include <vaquita/api/geometry.hpp>
#include <vaquita/base/files.hpp>

#include "base/require.hpp"

namespace vaquita {
namespace api {
namespace {

constexpr u64 max_obj_size = u64{256} << 20;

tinyobj::ObjReader parse_obj(const std::filesystem::path& path) {
  const SharedBytes bytes = read_file(path, max_obj_size);
  std::string_view text = as_text(bytes);
  if (constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
      text.starts_with(byte_order_mark))
    text.remove_prefix(byte_order_mark.size());
  tinyobj::ObjReader reader;
  const bool parsed = reader.ParseFromString(std::string(text), "");
  require(parsed, "{}: {}", path.string(), reader.Error().substr(0, reader.Error().find('\n')));
  // tinyobjloader only warns of a bad index, and may keep the face that has it.
  const std::string& warnings = reader.Warning();
  require(warnings.find("out of bounds") == std::string::npos &&
              warnings.find("invalid vertex index") == std::string::npos,
          "{}: a face names a vertex, normal or texture coordinate that does not exist",
          path.string());
  return reader;
}

}  // namespace
}  // namespace api

Geometry load_obj(const std::filesystem::path& path) {
  const tinyobj::ObjReader reader = api::parse_obj(path);
  const tinyobj::attrib_t& file = reader.GetAttrib();
  // Gives zeros for index -1, which stands for an attribute that a corner leaves out.
  const auto fetch = [&](const std::vector<float>& values, int index, std::size_t size) {
    if (index == -1) return Vec3{};
    require(std::cmp_less(index, values.size() / size) && index >= 0,
            "{}: a face counts back past the first vertex", path.string());
    const float* value = &values[index * size];
    return Vec3{value[0], value[1], size > 2 ? value[2] : 0};
  };

  Geometry geometry;
  std::map<std::tuple<int, int, int>, u32> numbers;
  for (const tinyobj::shape_t& shape : reader.GetShapes()) {
    for (const auto& [position, normal, uv] : shape.mesh.indices) {
      const auto [entry, is_new] = numbers.try_emplace({position, normal, uv}, numbers.size());
      geometry.indices.push_back(entry->second);
      if (!is_new) continue;
      require(position >= 0, "{}: a face counts back past the first vertex", path.string());
      geometry.positions.push_back(fetch(file.vertices, position, 3));
      geometry.normals.push_back(normalize(fetch(file.normals, normal, 3)));
      const Vec3 from_bottom = fetch(file.texcoords, uv, 2);
      geometry.uvs.push_back({from_bottom.x, 1 - from_bottom.y});
      const Vec3 color = fetch(file.colors, position, 3);
      geometry.colors.push_back({color.x, color.y, color.z});
    }
  }
  require(!geometry.indices.empty(), "{}: no faces; is it a Wavefront OBJ file?", path.string());
  if (file.texcoords.empty()) geometry.uvs.clear();
  if (std::all_of(file.colors.begin(), file.colors.end(), [](float part) { return part == 1; }))
    geometry.colors.clear();
  if (std::find(geometry.normals.begin(), geometry.normals.end(), Vec3{}) !=
      geometry.normals.end()) {
    const std::vector<Vec3> smooth = with_normals(geometry).normals;
    for (std::size_t i = 0; i < smooth.size(); ++i) {
      if (geometry.normals[i] == Vec3{}) geometry.normals[i] = smooth[i];
    }
  }
  return geometry;
}

}  // namespace vaquita
