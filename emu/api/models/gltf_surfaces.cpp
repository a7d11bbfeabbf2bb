#include "api/models/gltf_surfaces.hpp"

#include <numbers>

#include "api/models/side_files.hpp"

namespace vaquita::api {
namespace {

using tinygltf::Value;

constexpr const char* unlit_extension = "KHR_materials_unlit";
constexpr const char* gloss_extension = "KHR_materials_pbrSpecularGlossiness";
constexpr const char* transmission_extension = "KHR_materials_transmission";
constexpr const char* emission_extension = "KHR_materials_emissive_strength";
constexpr const char* transform_extension = "KHR_texture_transform";

const Value no_value;

const Value& extension_in(const tinygltf::ExtensionMap& extensions, const char* name) {
  const auto found = extensions.find(name);
  return found != extensions.end() ? found->second : no_value;
}

const Value& member_of(const Value& object, const char* name) {
  return object.Has(name) ? object.Get(name) : no_value;
}

float number_or(const Value& value, float otherwise) {
  return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : otherwise;
}

float element_or(const Value& array, int index, float otherwise) {
  return array.IsArray() ? number_or(array.Get(index), otherwise) : otherwise;
}

float within_unit(double value) { return value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0; }

Color color_or_white(const Value& array) {
  const auto part = [&](int index) { return within_unit(element_or(array, index, 1)); };
  return {part(0), part(1), part(2), part(3)};
}

Color color_or(const std::vector<double>& parts, Color otherwise) {
  if (parts.size() < 3) return otherwise;
  return {within_unit(parts[0]), within_unit(parts[1]), within_unit(parts[2]),
          parts.size() > 3 ? within_unit(parts[3]) : 1};
}

float srgb_level(float linear) {
  const double level = within_unit(linear);
  if (level <= 0.0031308) return static_cast<float>(12.92 * level);
  // The power 1 / 2.4 is the cube root of the power 5 / 4. Unlike std::pow, Newton's method gives
  // the same bits on every machine.
  const double cube = level * std::sqrt(std::sqrt(level));
  double root = std::sqrt(level);
  for (int step = 0; step < 6; ++step) root = (2 * root + cube / (root * root)) / 3;
  return static_cast<float>(1.055 * root - 0.055);
}

std::string picture_name(const tinygltf::Image& image, int index) {
  return gltf_name(image.uri.empty() ? image.name : image.uri, "image", index);
}

Wrap wrap_of(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

Matrix uv_matrix(const Value& transform) {
  const Value& offset = member_of(transform, "offset");
  const Value& factors = member_of(transform, "scale");
  const float radians = number_or(member_of(transform, "rotation"), 0);
  const Matrix matrix = translate({element_or(offset, 0, 0), element_or(offset, 1, 0), 0}) *
                        rotate_z(-radians * 180 / std::numbers::pi_v<float>) *
                        scale({element_or(factors, 0, 1), element_or(factors, 1, 1), 1});
  require(std::isfinite(length(matrix.point({1, 1, 1}))), "a texture's transform is too large");
  return matrix;
}

/// Blinn's highlight is as wide as a microfacet one when its exponent is 2 / roughness^4 - 2. GX
/// lights only vertices, which would miss a very narrow one. A wide one is faint.
void set_highlight(Material& material, Color reflectance, float roughness) {
  const float slope = std::max(roughness * roughness, 0.1F);
  material.shininess = std::clamp(2 / (slope * slope) - 2, 4.0F, 100.0F);
  material.specular = (reflectance * (1 - roughness)).with_alpha(1);
}

}  // namespace

Color linear_to_srgb(Color linear) {
  return {srgb_level(linear.r), srgb_level(linear.g), srgb_level(linear.b), linear.a};
}

bool GltfSurfaces::reads_extension(std::string_view name) {
  return name == unlit_extension || name == gloss_extension || name == transmission_extension ||
         name == emission_extension || name == transform_extension;
}

const ModelSurface& GltfSurfaces::at(int index) {
  if (const auto known = surfaces_.find(index); known != surfaces_.end()) return known->second;
  if (index < 0)
    return surfaces_[index] = {.name = "the default material", .material = {.diffuse = grey(0.8F)}};
  const tinygltf::Material& source = gltf_element(document_.materials, index, "material");
  return surfaces_[index] = convert(source, gltf_name(source.name, "material", index));
}

template <class TextureInfo>
std::optional<SurfaceMap> GltfSurfaces::map_of(const TextureInfo& info) {
  return map_of(info.index, info.texCoord, extension_in(info.extensions, transform_extension));
}

ModelSurface GltfSurfaces::convert(const tinygltf::Material& source, std::string name) {
  ModelSurface surface{.name = std::move(name)};
  Material& material = surface.material;
  material.lit = !source.extensions.contains(unlit_extension);
  if (source.extensions.contains(gloss_extension)) {
    take_specular_and_gloss(extension_in(source.extensions, gloss_extension), surface);
  } else {
    take_metal_and_roughness(source.pbrMetallicRoughness, surface);
  }
  if (material.lit) {
    notes_.add("physically based materials are approximated by Blinn's lighting at each vertex");
    if (source.normalTexture.index >= 0) notes_.add("normal maps are left out", surface.name);
    surface.occlusion_map = map_of(source.occlusionTexture);
    surface.occlusion_strength = within_unit(source.occlusionTexture.strength);
    const Value& emission = extension_in(source.extensions, emission_extension);
    material.emissive = linear_to_srgb(color_or(source.emissiveFactor, black) *
                                       number_or(member_of(emission, "emissiveStrength"), 1));
    if (material.emissive != black) surface.emissive_map = map_of(source.emissiveTexture);
    // Without its map, the factor would make the whole surface glow.
    if (source.emissiveTexture.index >= 0 && !surface.emissive_map) material.emissive = black;
  }

  if (source.doubleSided) material.faces = material.lit ? Faces::two_sided : Faces::both;
  if (source.alphaMode == "MASK") surface.alpha_mode = AlphaMode::cut_out;
  if (source.alphaMode == "BLEND") surface.alpha_mode = AlphaMode::blended;
  if (surface.alpha_mode == AlphaMode::ignored) material.diffuse.a = 1;
  surface.alpha_cutoff = within_unit(source.alphaCutoff);
  const Value& glass = extension_in(source.extensions, transmission_extension);
  if (const float clearness = number_or(member_of(glass, "transmissionFactor"), 0); clearness > 0) {
    constexpr float clearest = 0.75F;  // Glass that reflects nothing would be invisible.
    notes_.add("transmission is approximated by blending", surface.name);
    surface.alpha_mode = AlphaMode::blended;
    material.diffuse.a *= 1 - clearest * within_unit(clearness);
  }
  return surface;
}

void GltfSurfaces::take_metal_and_roughness(const tinygltf::PbrMetallicRoughness& source,
                                            ModelSurface& surface) {
  constexpr Color non_metal = grey(0.4F);
  Material& material = surface.material;
  material.diffuse = linear_to_srgb(color_or(source.baseColorFactor, white));
  surface.color_map = map_of(source.baseColorTexture);
  // The map holds roughness in its green, and metalness in its blue.
  const Color mean = mean_of(map_of(source.metallicRoughnessTexture), surface);
  set_highlight(material,
                mix(non_metal, material.diffuse, within_unit(source.metallicFactor) * mean.b),
                within_unit(source.roughnessFactor) * mean.g);
}

void GltfSurfaces::take_specular_and_gloss(const Value& source, ModelSurface& surface) {
  surface.material.diffuse = linear_to_srgb(color_or_white(member_of(source, "diffuseFactor")));
  surface.color_map = map_in(member_of(source, "diffuseTexture"));
  const Color mean = mean_of(map_in(member_of(source, "specularGlossinessTexture")), surface);
  set_highlight(surface.material,
                linear_to_srgb(color_or_white(member_of(source, "specularFactor"))) * mean,
                1 - within_unit(number_or(member_of(source, "glossinessFactor"), 1)) * mean.a);
}

std::optional<SurfaceMap> GltfSurfaces::map_in(const Value& info) {
  const Value& index = member_of(info, "index");
  const Value& uv_set = member_of(info, "texCoord");
  return map_of(index.IsInt() ? index.Get<int>() : -1, uv_set.IsInt() ? uv_set.Get<int>() : 0,
                member_of(member_of(info, "extensions"), transform_extension));
}

std::optional<SurfaceMap> GltfSurfaces::map_of(int texture, int uv_set, const Value& transform) {
  if (texture < 0) return {};
  const tinygltf::Texture& source = gltf_element(document_.textures, texture, "texture");
  const std::string name = gltf_name(source.name, "texture", texture);
  if (const Value& other = member_of(transform, "texCoord"); other.IsInt())
    uv_set = other.Get<int>();
  if (source.source < 0) {
    notes_.add("textures with no PNG or JPEG picture are left out", name);
    return {};
  }
  if (uv_set != 0 && uv_set != 1) {
    notes_.add("textures on a third set of coordinates are left out", name);
    return {};
  }
  const Matrix matrix = uv_matrix(transform);
  SurfaceMap map{picture_at(source.source), uv_set == 0 ? TexGen::uv(matrix) : TexGen::uv2(matrix)};
  if (!map.picture) return {};
  if (source.sampler < 0) return map;
  const tinygltf::Sampler& sampler = gltf_element(document_.samplers, source.sampler, "sampler");
  map.sampling.wrap = wrap_of(sampler.wrapS);
  map.sampling.wrap_t = wrap_of(sampler.wrapT);
  if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) map.sampling.filter = Filter::nearest;
  if (sampler.minFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ||
      sampler.minFilter == TINYGLTF_TEXTURE_FILTER_LINEAR)
    map.sampling.mip = MipFilter::none;
  return map;
}

std::shared_ptr<const ModelPicture> GltfSurfaces::picture_at(int index) {
  if (const auto known = pictures_.find(index); known != pictures_.end()) return known->second;
  const tinygltf::Image& image = gltf_element(document_.images, index, "image");
  const ByteSpan bytes =
      image.bufferView == -1 ? ByteSpan(image.image) : gltf_view(document_, image.bufferView);
  return pictures_[index] = decode_model_picture(bytes, picture_name(image, index), notes_);
}

void GltfSurfaces::note_unused_pictures() {
  for (int index = 0; index < std::ssize(document_.images); ++index) {
    if (!pictures_.contains(index))
      notes_.add("pictures are not used", picture_name(document_.images[index], index));
  }
}

Color GltfSurfaces::mean_of(const std::optional<SurfaceMap>& map, const ModelSurface& surface) {
  if (!map) return white;
  notes_.add("maps of metal, roughness and gloss are replaced by their means", surface.name);
  const auto [mean, is_new] = means_.try_emplace(map->picture.get());
  if (is_new) {
    const Rgba8 texel = mip_chain(map->picture->image).back().pixels.front();
    const auto level = [](u8 byte) { return static_cast<float>(byte) / 255; };
    mean->second = {level(texel.r), level(texel.g), level(texel.b), level(texel.a)};
  }
  return mean->second;
}

}  // namespace vaquita::api
