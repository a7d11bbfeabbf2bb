// An OBJ file's faces, lines and points, with the materials of its MTL files.
#include <tiny_obj_loader.h>

#include <map>
#include <numeric>
#include <sstream>
#include <vaquita/base/files.hpp>

#include "api/meshes/obj.hpp"
#include "api/models/side_files.hpp"
#include "base/require.hpp"
#include "base/text_lines.hpp"

namespace vaquita::api {
namespace {

Color mtl_color(const tinyobj::real_t* parts) {
  const auto level = [](tinyobj::real_t part) { return part > 0 ? std::min(part, 1.0F) : 0; };
  return {level(parts[0]), level(parts[1]), level(parts[2])};
}

/// tinyobjloader does not say which statements a material lacks, and makes such a one black. So
/// each is given defaults, which its own statements then replace.
std::string with_mtl_defaults(std::string_view text, const std::string& name) {
  std::string result;
  for_each_line(text, name, [&](std::string_view line, int) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    result.append(line).append(line.starts_with("newmtl") ? "\nKd 1 1 1\nillum 2\nNs 32\n" : "\n");
  });
  return result;
}

class MtlSurfaces {
 public:
  MtlSurfaces(std::filesystem::path folder, ModelNotes& notes)
      : folder_(std::move(folder)), notes_(notes) {}

  /// `names` is one name with spaces in it, or several names.
  void read_libraries(const std::string& names) {
    if (read_library(names)) return;
    std::istringstream words(names);
    bool found_all = true;
    for (std::string name; words >> name;) found_all = read_library(name) && found_all;
    if (!found_all) notes_.add("MTL files that cannot be found are left out", names);
  }

  ModelSurface named(const std::string& name) {
    // OBJ does not say which side of a face is meant to be seen.
    ModelSurface surface{.name = name.empty() ? "the default material" : name,
                         .material = {.diffuse = grey(0.8F), .faces = Faces::both}};
    const auto found = materials_.find(name);
    if (found != materials_.end()) {
      convert(found->second, surface);
    } else if (!name.empty()) {
      notes_.add("materials that no MTL file defines are grey", name);
    }
    return surface;
  }

 private:
  struct Entry {
    tinyobj::material_t material;
    std::filesystem::path folder;  ///< Of its MTL file.
  };

  bool read_library(const std::string& name) {
    const std::optional<std::filesystem::path> path = find_side_file(folder_, name);
    if (!path) return false;
    if (!libraries_.insert(*path).second) return true;
    const SharedBytes bytes = read_file(*path, max_model_size);
    std::istringstream text;
    try {
      text.str(with_mtl_defaults(as_text(bytes), name));
    } catch (const Error& error) {
      notes_.add("MTL files that cannot be read are left out", error.what());
    }
    std::map<std::string, int> numbers;
    std::vector<tinyobj::material_t> materials;
    std::string ignored;
    tinyobj::LoadMtl(&numbers, &materials, &text, &ignored, &ignored);
    for (const tinyobj::material_t& material : materials) {
      const std::size_t start = material.name.find_first_not_of(" \t");
      if (start != std::string::npos)
        materials_.try_emplace(material.name.substr(start), Entry{material, path->parent_path()});
    }
    return true;
  }

  void convert(const Entry& entry, ModelSurface& surface) {
    const tinyobj::material_t& source = entry.material;
    Material& material = surface.material;
    surface.color_map = map_of(entry.folder, source.diffuse_texname, source.diffuse_texopt);
    surface.emissive_map = map_of(entry.folder, source.emissive_texname, source.emissive_texopt);
    if (source.alpha_texname != source.diffuse_texname)
      surface.opacity_map = map_of(entry.folder, source.alpha_texname, source.alpha_texopt);
    material.diffuse = mtl_color(source.diffuse);
    material.emissive = mtl_color(source.emission);
    // Some exporters write black for a colour that a map replaces.
    if (surface.color_map && material.diffuse == black) material.diffuse = white;
    if (surface.emissive_map && material.emissive == black) material.emissive = white;
    // An exponent of 0 would spread the highlight evenly over the whole surface.
    if (source.illum >= 2 && source.shininess >= 1) {
      material.specular = mtl_color(source.specular);
      material.shininess = std::min(source.shininess, 100.0F);
    }
    surface.alpha_mode = AlphaMode::blended;
    if (source.dissolve > 0) {
      material.diffuse.a = std::min(source.dissolve, 1.0F);
    } else {
      notes_.add("materials that would be invisible are opaque", surface.name);
    }

    using Kind = std::pair<const char*, const std::string*>;
    for (const auto& [kind, file] :
         {Kind{"ambient", &source.ambient_texname}, Kind{"specular", &source.specular_texname},
          Kind{"shininess", &source.specular_highlight_texname}, Kind{"bump", &source.bump_texname},
          Kind{"normal", &source.normal_texname},
          Kind{"displacement", &source.displacement_texname},
          Kind{"reflection", &source.reflection_texname}, Kind{"sheen", &source.sheen_texname},
          Kind{"roughness", &source.roughness_texname}, Kind{"metal", &source.metallic_texname}}) {
      if (!file->empty() && *file != source.diffuse_texname)
        notes_.add(fmt::format("{} maps are left out", kind), surface.name);
    }
    if (source.illum > 2) notes_.add("reflection and refraction are left out", surface.name);
  }

  std::optional<SurfaceMap> map_of(const std::filesystem::path& folder, const std::string& name,
                                   const tinyobj::texture_option_t& options) {
    if (name.empty()) return {};
    const std::optional<std::filesystem::path> path = find_side_file(folder, name);
    const auto [picture, is_new] = pictures_.try_emplace(path.value_or(folder / name));
    if (is_new) {
      const SharedBytes bytes = path ? read_file(*path, max_model_size) : SharedBytes();
      picture->second = decode_model_picture(bytes, name, notes_);
    }
    if (!picture->second) return {};
    // The options count v from the bottom of the picture.
    const Vec3 size{options.scale[0], options.scale[1], 1};
    const Vec3 offset{options.origin_offset[0], 1 - size.y - options.origin_offset[1], 0};
    const bool is_finite = std::isfinite(length(size + offset));
    return SurfaceMap{picture->second,
                      TexGen::uv(is_finite ? translate(offset) * scale(size) : Matrix{}),
                      {.wrap = options.clamp ? Wrap::clamp : Wrap::repeat}};
  }

  std::filesystem::path folder_;
  ModelNotes& notes_;
  std::set<std::filesystem::path> libraries_;
  std::map<std::string, Entry> materials_;
  std::map<std::filesystem::path, std::shared_ptr<const ModelPicture>> pictures_;
};

Geometry unlit_vertices(const ObjFile& obj, Primitive primitive, std::span<const u32> positions) {
  Geometry geometry{.primitive = primitive};
  for (const u32 position : positions) {
    geometry.positions.push_back(obj.positions[position]);
    const Vec3 color = obj.colors[position];
    if (obj.has_colors) geometry.colors.push_back({color.x, color.y, color.z});
  }
  return geometry;
}

/// All that has one material.
struct ObjGroup {
  std::vector<ObjFile::Face> faces;
  std::vector<u32> line_ends;
  std::vector<u32> points;
};

std::map<std::string, ObjGroup> group_by_material(const ObjFile& obj) {
  std::map<std::string, ObjGroup> groups;
  for (const ObjFile::Face& face : obj.faces)
    groups[obj.materials[face.material]].faces.push_back(face);
  for (const ObjFile::Face& line : obj.lines) {
    const std::span corners = obj.corners_of(line);
    std::vector<u32>& ends = groups[obj.materials[line.material]].line_ends;
    for (std::size_t i = 1; i < corners.size(); ++i)
      ends.insert(ends.end(), {corners[i - 1].position, corners[i].position});
  }
  for (const ObjFile::Face& points : obj.points) {
    for (const ObjFile::Corner& corner : obj.corners_of(points))
      groups[obj.materials[points.material]].points.push_back(corner.position);
  }
  if (groups.empty()) {  // A scanner's cloud of points is nothing but vertices.
    std::vector<u32>& points = groups[""].points;
    points.resize(obj.positions.size());
    std::iota(points.begin(), points.end(), 0);
  }
  return groups;
}

}  // namespace

ModelFile read_obj(const std::filesystem::path& path) {
  const SharedBytes bytes = read_file(path, max_model_size);
  const ObjFile obj = parse_obj(as_text(bytes), path.string(), ObjContent::everything);
  ModelFile file;
  if (obj.has_curves) file.notes.add("free-form curves and surfaces are left out");
  MtlSurfaces surfaces(path.parent_path(), file.notes);
  for (const std::string& names : obj.libraries) surfaces.read_libraries(names);

  ObjMesher mesher(obj);
  for (const auto& [material, group] : group_by_material(obj)) {
    ModelSurface surface = surfaces.named(material);
    if (material.empty() && obj.has_colors) surface.material.diffuse = white;
    for (const ObjFile::Face& face : group.faces) mesher.add(face);
    std::array geometries{mesher.take(), unlit_vertices(obj, Primitive::lines, group.line_ends),
                          unlit_vertices(obj, Primitive::points, group.points)};
    for (Geometry& geometry : geometries) {
      if (geometry.positions.empty()) continue;
      file.instances.push_back({file.shapes.size()});
      file.shapes.push_back({surface.name, std::move(geometry), surface});
    }
  }
  return file;
}

}  // namespace vaquita::api
