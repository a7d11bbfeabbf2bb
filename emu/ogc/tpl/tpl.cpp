// libogc's TPL_ functions. A texture object stays good after its file is closed, as on a console,
// so every distinct file that is opened is kept.
#include <ogc/tpl.h>

#include <vaquita/base/files.hpp>

#include "ogc/gx/context.hpp"
#include "stream/files/tpl.hpp"

namespace vaquita::ogc {
namespace {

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
  return open_tpl(
      file, [&] { return host_bytes(data, data ? size : 0); }, "TPL_OpenTPLFromMemory");
}

s32 TPL_OpenTPLFromFile(TPLFile* file, const char* path) {
  SharedBytes bytes;
  return open_tpl(
      file, [&] { return bytes = read_file(path); }, path);
}

void TPL_CloseTPLFile(TPLFile* file) {
  if (file) *file = {};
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
  gx().memory.wrote_through(texture->texels);
  GX_InitTexObj(object, texture->texels.data(), as<u16>(shape.width), as<u16>(shape.height),
                as<u8>(shape.format), as<u8>(texture->wrap_s), as<u8>(texture->wrap_t),
                shape.levels > 1);
  // libogc heeds the filters of mipmapped textures only.
  if (shape.levels == 1) return 0;
  GX_InitTexObjLOD(object, texture->minify_code(), as<u8>(texture->magnify), texture->min_lod,
                   as<f32>(shape.levels - 1), texture->lod_bias, texture->lod_bias > 0,
                   texture->edge_lod, GX_ANISO_1);
  return 0;
}

s32 TPL_GetTextureCI(const TPLFile* file, s32 id, GXTexObj* object, GXTlutObj* palette,
                     u8 tlut_name) {
  const TplTexture* texture = texture_in(file, id);
  if (!texture || texture->palette.empty() || !palette || TPL_GetTexture(file, id, object) != 0)
    return -1;
  gx().memory.wrote_through(texture->palette);
  GX_InitTexObjTlut(object, tlut_name);
  GX_InitTlutObj(palette, texture->palette.data(), as<u8>(texture->palette_format),
                 as<u16>(texture->palette.size() / 2));
  return 0;
}

}  // extern "C"
}  // namespace vaquita::ogc
