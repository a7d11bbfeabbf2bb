// Makes meshes and materials out of a file's shapes and surfaces.
#include "api/commands/heap.hpp"
#include "api/commands/vertices.hpp"
#include "api/meshes/topology.hpp"
#include "api/models/fitted_textures.hpp"
#include "base/require.hpp"

namespace vaquita::api {
namespace {

MapUse color_use(const ModelSurface& surface) {
  return surface.alpha_mode == AlphaMode::ignored ? MapUse::color : MapUse::color_and_alpha;
}

/// Calls `visit` with each map that the surface has, and its use.
void for_each_map(ModelSurface& surface, auto&& visit) {
  if (surface.color_map) visit(surface.color_map, color_use(surface));
  if (surface.opacity_map) visit(surface.opacity_map, MapUse::opacity);
  if (surface.occlusion_map) visit(surface.occlusion_map, MapUse::color);
  if (surface.emissive_map) visit(surface.emissive_map, MapUse::color);
}

/// Removes the maps that have no coordinates, and the attributes that would cost time for nothing.
ModelShape pruned(ModelShape shape, ModelNotes& notes) {
  Geometry& geometry = shape.geometry;
  bool reads_uvs = false;
  bool reads_uvs2 = false;
  const bool had_emissive_map = shape.surface.emissive_map.has_value();
  for_each_map(shape.surface, [&](std::optional<SurfaceMap>& map, MapUse) {
    const bool second = map->coords.input == TexGen::Input::uv2;
    (second ? reads_uvs2 : reads_uvs) = true;
    if (!(second ? geometry.uvs2 : geometry.uvs).empty()) return;
    notes.add("textures are left out where there are no coordinates for them", shape.name);
    map.reset();
  });
  if (had_emissive_map && !shape.surface.emissive_map) shape.surface.material.emissive = black;
  if (!reads_uvs) geometry.uvs.clear();
  if (!reads_uvs2) geometry.uvs2.clear();
  if (!shape.surface.material.lit) geometry.normals.clear();
  return shape;
}

/// Files often ask for blending that they do not need, which would stop a part from hiding itself.
Transparency transparency_of(const ModelShape& shape, const FittedTextures& textures) {
  const ModelSurface& surface = shape.surface;
  if (surface.alpha_mode == AlphaMode::ignored) return Transparency::none;
  if (surface.alpha_mode == AlphaMode::cut_out) return Transparency::holes;
  const auto is_clear = [](Color color) { return color.a < 1; };
  if (is_clear(surface.material.diffuse) || std::ranges::any_of(shape.geometry.colors, is_clear))
    return Transparency::partial;
  Transparency most = Transparency::none;
  if (surface.color_map) most = textures.transparency(*surface.color_map, color_use(surface));
  if (surface.opacity_map)
    most = std::max(most, textures.transparency(*surface.opacity_map, MapUse::opacity));
  return most;
}

Material material_of(const ModelShape& shape, const FittedTextures& textures) {
  using namespace tev;
  const ModelSurface& surface = shape.surface;
  Material material = surface.material;
  const auto add_stage = [&](const SurfaceMap& map, MapUse use, Stage stage) {
    stage.texture = textures.get(map, use);
    stage.coords = map.coords;
    material.stages.push_back(std::move(stage));
  };
  if (surface.color_map) {
    material.texture = textures.get(*surface.color_map, color_use(surface));
    material.coords = surface.color_map->coords;
  }
  if (surface.opacity_map) add_stage(*surface.opacity_map, MapUse::opacity, {.alpha = prev * tex});
  if (surface.occlusion_map) {
    const Stage darken{.tex_swizzle = splat(Component::r), .color = prev * tex};
    if (surface.occlusion_strength == 1) {
      add_stage(*surface.occlusion_map, MapUse::color, darken);
    } else {
      Stage darken_aside = darken;
      darken_aside.color = (prev * tex).into(c0);
      add_stage(*surface.occlusion_map, MapUse::color, darken_aside);
      material.stages.push_back(
          {.konst = grey(surface.occlusion_strength), .color = mix(prev, c0, konst)});
    }
  }
  // A material's own `emissive` would be multiplied by the texture and the vertex colours.
  const Color glow = std::exchange(material.emissive, black);
  if (surface.emissive_map) {
    add_stage(*surface.emissive_map, MapUse::color, {.konst = glow, .color = prev + tex * konst});
  } else if (glow != black) {
    material.stages.push_back({.konst = glow, .color = prev + konst});
  }

  const Transparency transparency = transparency_of(shape, textures);
  if (transparency == Transparency::holes)
    material.alpha_test = {Compare::greater_equal, surface.alpha_cutoff};
  if (transparency == Transparency::partial) {
    material.blend = blend::alpha;
    material.depth_write = false;
  }
  if (shape.geometry.primitive == Primitive::points) material.thickness = 3;
  return material;
}

struct ModelBox {
  Vec3 low{INFINITY, INFINITY, INFINITY};
  Vec3 high = -low;

  void add(Vec3 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
  Vec3 centre() const { return mix(low, high, 0.5F); }
};

/// Calls `visit` with the place in the model of each vertex that an instance draws.
void for_each_place(const ModelFile& file, const ModelFile::Instance& instance, auto&& visit) {
  const Geometry& geometry = file.shapes[instance.shape].geometry;
  for (const u32 index : geometry.indices) visit(instance.pose.point(geometry.positions[index]));
  if (!geometry.indices.empty()) return;
  for (const Vec3 position : geometry.positions) visit(instance.pose.point(position));
}

/// A display list has an index of 16 bits for each attribute of each vertex.
std::size_t mesh_bytes_of(const Geometry& geometry) {
  const VertexFormat format(geometry);
  const auto attributes = static_cast<std::size_t>(
      std::ranges::count_if(format.sizes(), [](u32 size) { return size > 0; }));
  const std::size_t drawn =
      geometry.indices.empty() ? geometry.positions.size() : geometry.indices.size();
  return geometry.positions.size() * format.size() + drawn * attributes * sizeof(u16);
}

}  // namespace

Model fit_to_gx(const ModelFile& file, const ModelOptions& options) {
  ModelNotes notes = file.notes;
  FittedTextures textures(options);
  std::vector<ModelShape> shapes;
  for (const ModelShape& shape : file.shapes) {
    for_each_map(shapes.emplace_back(pruned(shape, notes)).surface,
                 [&](std::optional<SurfaceMap>& map, MapUse use) { textures.want(*map, use); });
  }
  Model model{.texture_bytes = textures.fit(notes)};

  std::vector<ModelPart> unplaced;
  std::vector<std::size_t> triangles;
  for (const ModelShape& shape : shapes) {
    const bool has_faces = shape.geometry.primitive < Primitive::lines;
    unplaced.push_back({shape.name, DisplayList(shape.geometry), material_of(shape, textures)});
    triangles.push_back(has_faces ? triangle_indices(shape.geometry).size() / 3 : 0);
    model.mesh_bytes += mesh_bytes_of(shape.geometry);
    if (has_faces && shape.surface.material.faces == Faces::two_sided)
      notes.add("double-sided materials are drawn twice, to light each side", shape.surface.name);
  }

  ModelBox whole;
  for (const ModelFile::Instance& instance : file.instances) {
    ModelBox box;
    for_each_place(file, instance, [&](Vec3 place) { box.add(place); });
    whole.add(box.low);
    whole.add(box.high);
    ModelPart& part = model.parts.emplace_back(unplaced[instance.shape]);
    part.pose = instance.pose;
    part.centre = box.centre();
    model.triangles += triangles[instance.shape];
  }
  model.centre = whole.centre();
  for (const ModelFile::Instance& instance : file.instances) {
    for_each_place(file, instance, [&](Vec3 place) {
      model.radius = std::max(model.radius, length(place - model.centre));
    });
  }

  if (model.mesh_bytes + model.texture_bytes > heap_end - heap_start) {
    notes.add(
        fmt::format("it needs more than the {} MiB that a console has for it, so its parts "
                    "are loaded again in each frame",
                    (heap_end - heap_start) >> 20));
  }
  model.notes = notes.lines();
  return model;
}

}  // namespace vaquita::api
