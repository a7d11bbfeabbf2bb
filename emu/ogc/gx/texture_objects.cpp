// Texture and palette objects. They only describe a texture, so nothing here sends a command.
#include <fmt/format.h>
#include <ogc/system.h>

#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

template <Register R>
void edit_word(u32& word, auto&& change) {
  R value = unpack<R>(word);
  change(value);
  word = pack(value);
}

void edit_mode(GXTexObj* texture, auto&& change) {
  edit_word<bp::TextureMode>(texture->mode, change);
}

constexpr f32 lod_steps = bp::TextureLod::steps_per_level;

u32 to_lod_steps(f32 lod) { return to_word(lod_steps * std::clamp(lod, 0.0F, 10.0F)); }

constexpr Bug buffer_size_too_small{
    "libogc's GX_GetTexBufferSize gives too few bytes for this format",
    "ask for GX_TF_IA4 in place of GX_CTF_RA4, GX_TF_IA8 for GX_CTF_RG8 and GX_CTF_GB8, and "
    "GX_TF_RGBA8 for GX_CTF_YUVA8"};
constexpr Bug buffer_size_of_no_levels{
    "libogc's GX_GetTexBufferSize takes its last argument for the number of levels, and so gives 0",
    "pass the highest LOD plus 1"};
constexpr Bug lod_bias_wraps{"libogc does not clamp an LOD bias above 4, so it wraps round to -4",
                             "pass 4 at most"};

/// The format by whose tiles GX_GetTexBufferSize counts. It is the wrong one for six formats.
TextureFormat libogc_tiles_of(u32 format) {
  if (format == GX_CTF_RA4) return TextureFormat::i4;
  if (format == GX_CTF_RG8 || format == GX_CTF_GB8) return TextureFormat::i8;
  const bool listed = (is_texture_format(format) || is_copy_format(format)) &&
                      !is_indexed_format(format) && format != GX_CTF_YUVA8;
  return listed ? tiles_of(format) : TextureFormat::ia8;
}

}  // namespace

bool is_indexed_format(u32 format) { return format >= GX_TF_CI4 && format <= GX_TF_CI14; }

bool is_copy_format(u32 format) {
  constexpr std::array<u32, 17> others{GX_TF_Z8,   GX_TF_Z16,    GX_TF_Z24X8, GX_CTF_R4, GX_CTF_RA4,
                                       GX_CTF_RA8, GX_CTF_YUVA8, GX_CTF_A8,   GX_CTF_R8, GX_CTF_G8,
                                       GX_CTF_B8,  GX_CTF_RG8,   GX_CTF_GB8,  GX_CTF_Z4, GX_CTF_Z8M,
                                       GX_CTF_Z8L, GX_CTF_Z16L};
  return format <= GX_TF_RGBA8 || std::ranges::count(others, format) > 0;
}

/// A texture keeps the lowest four bits of its format, which suit some copy formats too.
bool is_texture_format(u32 format) {
  return is_indexed_format(format) || format == GX_TF_CMPR ||
         (is_copy_format(format) && format % _GX_TF_ZTF <= GX_TF_RGBA8);
}

TextureFormat tiles_of(u32 format) {
  const u32 code = format % _GX_TF_ZTF;
  return (format & _GX_TF_CTF) != 0 ? texture_format_of(as<CopyFormat>(code))
                                    : as<TextureFormat>(code);
}

extern "C" {

u32 GX_GetTexBufferSize(u16 width, u16 height, u32 format, u8 mipmap, u8 levels) {
  if (width == 0 || height == 0) return 0;
  const u32 chain = std::min<u32>(levels, std::bit_width<u32>(std::max(width, height)));
  const auto size_as = [&](TextureFormat tiles) {
    return TextureShape{tiles, width, height, mipmap ? chain : 1}.size();
  };
  const u32 size = size_as(libogc_tiles_of(format));
  if (size == 0) report_bug(buffer_size_of_no_levels);
  if (is_copy_format(format) && size < size_as(tiles_of(format))) report_bug(buffer_size_too_small);
  return size;
}

void GX_InitTexObj(GXTexObj* texture, const void* texels, u16 width, u16 height, u8 format,
                   u8 wrap_s, u8 wrap_t, u8 mipmap) {
  if (!texture) return;
  if (!is_texture_format(format))
    report_argument(fmt::format("{:#x} is no format that a texture can have", format));
  constexpr u32 longest_side = 1024;
  *texture = {};
  texture->image = pack(bp::TextureImage{at_most(width, longest_side, "the width") - 1,
                                         at_most(height, longest_side, "the height") - 1,
                                         as<TextureFormat>(format)});
  texture->format = format;
  texture->mipmap = mipmap != 0;
  GX_InitTexObjData(texture, texels);
  GX_InitTexObjWrapMode(texture, wrap_s, wrap_t);
  // Indexed textures cannot blend between levels.
  const u8 between_levels = is_indexed_format(format) ? GX_LIN_MIP_NEAR : GX_LIN_MIP_LIN;
  GX_InitTexObjFilterMode(texture, mipmap ? between_levels : GX_LINEAR, GX_LINEAR);
}

void GX_InitTexObjCI(GXTexObj* texture, const void* texels, u16 width, u16 height, u8 format,
                     u8 wrap_s, u8 wrap_t, u8 mipmap, u32 tlut_name) {
  GX_InitTexObj(texture, texels, width, height, format, wrap_s, wrap_t, mipmap);
  GX_InitTexObjTlut(texture, tlut_name);
  texture->has_palette = true;
}

void GX_InitTexObjLOD(GXTexObj* texture, u8 minify, u8 magnify, f32 min_lod, f32 max_lod,
                      f32 lod_bias, u8 bias_clamp, u8 edge_lod, u8 anisotropy) {
  GX_InitTexObjFilterMode(texture, minify, magnify);
  GX_InitTexObjMinLOD(texture, min_lod);
  GX_InitTexObjMaxLOD(texture, max_lod);
  GX_InitTexObjLODBias(texture, lod_bias);
  GX_InitTexObjBiasClamp(texture, bias_clamp);
  GX_InitTexObjEdgeLOD(texture, edge_lod);
  GX_InitTexObjMaxAniso(texture, anisotropy);
}

void GX_InitTexObjData(GXTexObj* texture, const void* texels) {
  texture->texels = gx().memory.handle(texels);
}

void GX_InitTexObjUserData(GXTexObj* texture, void* data) {
  texture->user_data = gx().memory.plain_handle(data);
}

void GX_InitTexObjTlut(GXTexObj* texture, u32 tlut_name) { texture->tlut_name = tlut_name; }

void GX_InitTexObjWrapMode(GXTexObj* texture, u8 wrap_s, u8 wrap_t) {
  edit_mode(texture, [&](auto& mode) {
    mode.wrap_s = at_most<Wrap>(wrap_s, GX_MIRROR, "the wrap mode");
    mode.wrap_t = at_most<Wrap>(wrap_t, GX_MIRROR, "the wrap mode");
  });
}

/// In libogc's `minify`, the lowest bit is the filter within a level, and the rest is the filter
/// between levels.
void GX_InitTexObjFilterMode(GXTexObj* texture, u8 minify, u8 magnify) {
  at_most(minify, GX_LIN_MIP_LIN, "the minification filter");
  // Any other magnification filter gives the nearest texel, which suits those that ask for it.
  if (magnify % 2 == GX_LINEAR) at_most(magnify, GX_LINEAR, "the magnification filter");
  const u32 filter = minify <= GX_LIN_MIP_LIN ? minify : GX_NEAR;
  edit_mode(texture, [&](auto& mode) {
    mode.minify = as<Filter>(filter % 2);
    mode.mip = as<MipFilter>(filter / 2);
    mode.magnify = magnify == GX_LINEAR ? Filter::linear : Filter::nearest;
  });
}

void GX_InitTexObjMinLOD(GXTexObj* texture, f32 lod) {
  edit_word<bp::TextureLod>(texture->lod, [&](auto& range) { range.min = to_lod_steps(lod); });
}

void GX_InitTexObjMaxLOD(GXTexObj* texture, f32 lod) {
  edit_word<bp::TextureLod>(texture->lod, [&](auto& range) { range.max = to_lod_steps(lod); });
}

void GX_InitTexObjLODBias(GXTexObj* texture, f32 bias) {
  if (bias > 4) report_bug(lod_bias_wraps);
  const f32 kept = bias == 4 ? 3.99F : std::max(bias, -4.0F);
  edit_mode(texture, [&](auto& mode) {
    mode.lod_bias = as<s32>(to_word(bp::TextureMode::bias_steps_per_level * kept));
  });
}

void GX_InitTexObjBiasClamp(GXTexObj* texture, u8 enable) {
  edit_mode(texture, [&](auto& mode) { mode.bias_clamp = is_on(enable); });
}

void GX_InitTexObjEdgeLOD(GXTexObj* texture, u8 enable) {
  edit_mode(texture,
            [&](auto& mode) { mode.lod = enable ? LodMethod::edge : LodMethod::diagonal; });
}

void GX_InitTexObjMaxAniso(GXTexObj* texture, u8 anisotropy) {
  edit_mode(texture, [&](auto& mode) {
    mode.anisotropy = at_most<Anisotropy>(anisotropy, GX_ANISO_4, "the anisotropy");
  });
}

void* GX_GetTexObjData(const GXTexObj* texture) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): libogc returns a physical address as a pointer.
  return MEM_K0_TO_PHYSICAL(gx().memory.pointer(texture->texels));
}

void* GX_GetTexObjUserData(const GXTexObj* texture) {
  return gx().memory.pointer(texture->user_data);
}

u32 GX_GetTexObjFmt(const GXTexObj* texture) { return texture->format; }

u32 GX_GetTexObjMipMap(const GXTexObj* texture) { return texture->mipmap; }

u16 GX_GetTexObjWidth(const GXTexObj* texture) {
  return as<u16>(unpack<bp::TextureImage>(texture->image).width_minus_1 + 1);
}

u16 GX_GetTexObjHeight(const GXTexObj* texture) {
  return as<u16>(unpack<bp::TextureImage>(texture->image).height_minus_1 + 1);
}

u8 GX_GetTexObjWrapS(const GXTexObj* texture) {
  return as<u8>(unpack<bp::TextureMode>(texture->mode).wrap_s);
}

u8 GX_GetTexObjWrapT(const GXTexObj* texture) {
  return as<u8>(unpack<bp::TextureMode>(texture->mode).wrap_t);
}

void GX_GetTexObjLOD(const GXTexObj* texture, f32* min_lod, f32* max_lod) {
  const auto range = unpack<bp::TextureLod>(texture->lod);
  *min_lod = as<f32>(range.min) / lod_steps;
  *max_lod = as<f32>(range.max) / lod_steps;
}

void GX_GetTexObjFilterMode(const GXTexObj* texture, u8* minify, u8* magnify) {
  const auto mode = unpack<bp::TextureMode>(texture->mode);
  *minify = as<u8>(2 * as<u8>(mode.mip) + as<u8>(mode.minify));
  *magnify = as<u8>(mode.magnify);
}

void GX_GetTexObjAll(const GXTexObj* texture, void** texels, u16* width, u16* height, u8* format,
                     u8* wrap_s, u8* wrap_t, u8* mipmap) {
  *texels = GX_GetTexObjData(texture);
  *width = GX_GetTexObjWidth(texture);
  *height = GX_GetTexObjHeight(texture);
  *format = as<u8>(texture->format);
  *wrap_s = GX_GetTexObjWrapS(texture);
  *wrap_t = GX_GetTexObjWrapT(texture);
  *mipmap = as<u8>(texture->mipmap);
}

void GX_InitTlutObj(GXTlutObj* palette, const void* entries, u8 format, u16 count) {
  gx().bridge.checks().rules.note_palette(address_of(entries), count);
  *palette = {gx().memory.handle(entries), at_most(format, GX_TL_RGB5A3, "the palette's format"),
              count};
}

}  // extern "C"
}  // namespace vaquita::ogc
