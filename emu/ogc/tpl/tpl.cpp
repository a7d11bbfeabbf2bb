// libogc's TPL_ functions. A texture object from memory stays good after its file is closed, as on
// a console, so every distinct file that is opened is kept.
#include <ogc/tpl.h>

#include <vaquita/base/files.hpp>

#include "gx/sampled_maps.hpp"
#include "ogc/gx/context.hpp"
#include "ogc/linux/variables.hpp"
#include "stream/files/tpl.hpp"

namespace vaquita::ogc {
namespace {

/// The values of TPLFile::type.
constexpr int tpl_on_disc = 0;
constexpr int tpl_in_memory = 1;

constexpr Bug tpl_opened_twice{
    "libogc turns a TPL file's offsets into pointers in place, so opening it again crashes a "
    "console",
    "open it once, and keep the TPLFile"};
constexpr Bug tpl_texture_read_twice{
    "libogc loses a texture's place in a TPL file on disc once it has read it, so a console gets "
    "garbage the second time",
    "get each texture once, or use TPL_OpenTPLFromMemory"};
constexpr Bug tpl_mipmaps_unread{
    "libogc reads only a texture's first level from a TPL file on disc, so a console draws garbage "
    "for the others",
    "use TPL_OpenTPLFromMemory"};
constexpr Bug tpl_lod_mixed_up{
    "libogc takes a TPL texture's edge LOD for its anisotropy, and uses edge LOD only with a "
    "positive bias",
    "call GX_InitTexObjEdgeLOD and GX_InitTexObjMaxAniso afterwards"};
constexpr Bug tpl_texels_freed{
    "libogc frees the textures of a TPL file on disc when it is closed, and a later draw samples "
    "one",
    "keep the file open"};

std::unordered_set<s32>& textures_read(const TPLFile& file) {
  return *static_cast<std::unordered_set<s32>*>(file.tpl_file);
}

bool samples_freed_texels(u32 /*index*/) {
  const Context& context = gx();
  MapSet freed;
  for (u32 map = 0; map < map_count; ++map)
    freed[map] =
        context.freed_tpl_texels.contains(context.get<bp::TextureAddress>(map).line * line_size);
  return freed.any() && (freed & sampled_maps(context.shadow.registers)).any();
}

s32 open_tpl(TPLFile* file, auto&& read, const std::string& name) {
  *file = {};
  try {
    const auto bytes = read();
    std::vector<TplTexture>& textures = gx().tpl_files[std::string(as_text(bytes))];
    if (textures.empty()) textures = decode_tpl(bytes, name);
    file->ntextures = as<int>(textures.size());
    file->texdesc = textures.data();
    return 1;
  } catch (const Error& error) {
    gx().host.on_notice(error.what());
    return -1;
  }
}

const TplTexture* texture_in(const TPLFile* file, s32 id) {
  if (!file || !file->texdesc || id < 0 || id >= file->ntextures) return nullptr;
  return static_cast<const TplTexture*>(file->texdesc) + id;
}

}  // namespace

extern "C" {

s32 TPL_OpenTPLFromMemory(TPLFile* file, const void* data, u32 size) {
  const s32 result = open_tpl(
      file, [&] { return host_bytes(data, data ? size : 0); }, "TPL_OpenTPLFromMemory");
  file->type = tpl_in_memory;
  // Other memory may have been filled afresh since it was last opened.
  const ByteSpan bytes = host_bytes(data, 1);
  const bool is_built_in =
      contains(initialised_memory(), bytes) || contains(embedded_files(), bytes);
  if (is_built_in && !gx().opened_tpl_data.insert(data).second) report_bug(tpl_opened_twice);
  // A console draws the textures from where they lie in the file.
  if (result == 1)
    gx().bridge.checks().rules.check_alignment(access_of(BufferUse::texture, bytes, gx().site));
  return result;
}

s32 TPL_OpenTPLFromFile(TPLFile* file, const char* path) {
  if (!path) return 0;
  SharedBytes bytes;
  const s32 result = open_tpl(
      file, [&] { return bytes = read_file(path); }, path);
  file->type = tpl_on_disc;
  if (result == 1) file->tpl_file = &gx().read_tpl_textures.emplace_back();
  return result;
}

void TPL_CloseTPLFile(TPLFile* file) {
  if (!file) return;
  if (file->tpl_file) {
    Context& context = gx();
    for (const s32 id : std::exchange(textures_read(*file), {}))
      context.freed_tpl_texels.insert(context.memory.handle(texture_in(file, id)->texels.data()));
    context.bugs.suspect(tpl_texels_freed, samples_freed_texels);
  }
  *file = {};
}

s32 TPL_GetTextureInfo(const TPLFile* file, s32 id, u32* format, u16* width, u16* height) {
  const TplTexture* texture = texture_in(file, id);
  if (!texture) return -1;
  if (format) *format = as<u32>(texture->shape.format);
  if (width) *width = as<u16>(texture->shape.width);
  if (height) *height = as<u16>(texture->shape.height);
  return 0;
}

s32 TPL_GetTexture(const TPLFile* file, s32 id, GXTexObj* object) {
  const TplTexture* texture = texture_in(file, id);
  if (!texture || !object) return -1;
  const TextureShape shape = texture->shape;
  if (file->tpl_file) {
    if (!textures_read(*file).insert(id).second) report_bug(tpl_texture_read_twice);
    if (shape.levels > 1) report_bug(tpl_mipmaps_unread);
  }
  gx().freed_tpl_texels.erase(gx().memory.handle(texture->texels.data()));
  gx().memory.provide(texture->texels);
  GX_InitTexObj(object, texture->texels.data(), as<u16>(shape.width), as<u16>(shape.height),
                as<u8>(shape.format), as<u8>(texture->wrap_s), as<u8>(texture->wrap_t),
                shape.levels > 1);
  // libogc heeds the filters of mipmapped textures only.
  if (shape.levels == 1) return 0;
  const bool biased = texture->lod_bias > 0;
  if (texture->edge_lod || biased) report_bug(tpl_lod_mixed_up);
  GX_InitTexObjLOD(object, texture->minify_code(), as<u8>(texture->magnify), texture->min_lod,
                   as<f32>(shape.levels - 1), texture->lod_bias, biased, biased,
                   texture->edge_lod ? GX_ANISO_2 : GX_ANISO_1);
  return 0;
}

s32 TPL_GetTextureCI(const TPLFile* file, s32 id, GXTexObj* object, GXTlutObj* palette,
                     u8 tlut_name) {
  const TplTexture* texture = texture_in(file, id);
  if (!texture || texture->palette.empty() || !palette || TPL_GetTexture(file, id, object) != 0)
    return -1;
  gx().memory.provide(texture->palette);
  GX_InitTexObjTlut(object, tlut_name);
  object->has_palette = true;
  GX_InitTlutObj(palette, texture->palette.data(), as<u8>(texture->palette_format),
                 as<u16>(texture->palette.size() / 2));
  return 0;
}

}  // extern "C"
}  // namespace vaquita::ogc
