// Vertex formats, arrays, draws and display lists.
#include <fmt/format.h>

#include <cmath>

#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

constexpr Bug absent_normal_counted{
    "libogc tells the transform unit of a normal even when it is set to GX_NONE, which hangs a "
    "console",
    "call GX_ClearVtxDesc, and set the other attributes again"};
constexpr Bug three_indices_kept{
    "libogc's GX_NRM_NBT keeps the three indices of an earlier GX_NRM_NBT3",
    "first give GX_VA_NRM the format GX_NRM_XYZ"};

bool counts_absent_normal(u32 /*index*/) {
  const Registers& registers = gx().gpu().registers();
  return registers.get<cp::VcdLow>().normal == AttributeMode::absent &&
         registers.get<xf::InputCounts>().normals != 0;
}

bool has_format(u32 attribute) {
  return (attribute >= GX_VA_POS && attribute <= GX_VA_TEX7) || attribute == GX_VA_NBT;
}

/// libogc ignores any other format, and leaves the attribute as it was.
bool is_valid_format(u32 attribute, u32 components, u32 type) {
  if (attribute == GX_VA_NRM || attribute == GX_VA_NBT) {
    const bool three = components == GX_NRM_NBT || components == GX_NRM_NBT3;
    return (attribute == GX_VA_NBT ? three : components == GX_NRM_XYZ) &&
           (type == GX_S8 || type == GX_S16 || type == GX_F32);
  }
  const bool color = attribute == GX_VA_CLR0 || attribute == GX_VA_CLR1;
  return components <= 1 && type <= (color ? GX_RGBA8 : GX_F32);
}

/// libogc marks a format for sending by its whole number, but edits it by the lowest three bits.
void send_format_later(u32 format) {
  if (at_most(format, GX_VTXFMT7, "the vertex format") > GX_VTXFMT7) return;
  gx().set_later(gx().get<cp::VatA>(format), format);
  gx().set_later(gx().get<cp::VatB>(format), format);
  gx().set_later(gx().get<cp::VatC>(format), format);
}

/// XF does not see the CP's vertex descriptor, so it must be told separately what a vertex holds.
void tell_xf_of_inputs() {
  Context& context = gx();
  const auto low = context.get<cp::VcdLow>();
  const auto present = [](const auto& modes) {
    return as<u32>(std::ssize(modes) - std::ranges::count(modes, AttributeMode::absent));
  };
  context.set_later(xf::InputCounts{.colors = present(std::array{low.color0, low.color1}),
                                    .normals = context.shadow.normal_vectors,
                                    .tex_coords = present(context.get<cp::VcdHigh>().tex)});
}

void set_descriptor(cp::VcdLow low, cp::VcdHigh high) {
  gx().set_later(low);
  gx().set_later(high);
  tell_xf_of_inputs();
}

template <class Number>
constexpr ComponentType type_of() {
  if (std::is_same_v<Number, float>) return ComponentType::float32;
  if (sizeof(Number) == 2)
    return std::is_signed_v<Number> ? ComponentType::int16 : ComponentType::uint16;
  return std::is_signed_v<Number> ? ComponentType::int8 : ComponentType::uint8;
}

template <class Number, class... More>
void put_numbers(Role role, Number first, More... more) {
  gx().put({role, type_of<Number>(), 1 + sizeof...(more)}, first, more...);
}

template <class Number>
void put_index(Role role, Number index) {
  gx().put({role, type_of<Number>(), 1, true}, index);
}

u8 to_byte(f32 intensity) { return as<u8>(to_word(as<f32>(std::trunc(intensity * 255.0)))); }

WGPipe the_pipe;

}  // namespace

void forget_vertex_formats() {
  for (u32 format = 0; format < GX_MAXVTXFMT; ++format) {
    gx().shadow.registers.set(cp::VatA{.dequantize = true}, format);
    gx().set(cp::VatB{.cache_mode = true}, format);
  }
}

extern "C" {

void GX_ClearVtxDesc() {
  gx().shadow.normal_vectors = 0;
  set_descriptor({}, {});
}

void GX_SetVtxDesc(u8 attribute, u8 type) {
  auto low = gx().get<cp::VcdLow>();
  auto high = gx().get<cp::VcdHigh>();
  if (attribute != GX_VA_NULL) at_most(attribute, GX_VA_NBT, "the attribute");
  const auto mode = at_most<AttributeMode>(type, GX_INDEX16, "the attribute's type");
  if (attribute == GX_VA_PTNMTXIDX) {
    low.position_matrix = is_on(type);
  } else if (attribute <= GX_VA_TEX7MTXIDX) {
    low.tex_matrices = with_bit(low.tex_matrices, attribute - GX_VA_TEX0MTXIDX, is_on(type));
  } else if (attribute == GX_VA_POS) {
    low.position = mode;
  } else if (attribute == GX_VA_NRM || attribute == GX_VA_NBT) {
    low.normal = mode;
    gx().shadow.normal_vectors = attribute == GX_VA_NBT ? 2 : 1;
    if (type == GX_NONE) gx().bugs.suspect(absent_normal_counted, counts_absent_normal);
  } else if (attribute <= GX_VA_CLR1) {
    (attribute == GX_VA_CLR0 ? low.color0 : low.color1) = mode;
  } else if (attribute <= GX_VA_TEX7) {
    high.tex[attribute - GX_VA_TEX0] = mode;
  }
  set_descriptor(low, high);
}

void GX_SetVtxDescv(const GXVtxDesc* list) {
  if (!list) return;
  set_descriptor(gx().get<cp::VcdLow>(), gx().get<cp::VcdHigh>());
  for (int entry = 0; entry < GX_MAX_VTXDESC_LISTSIZE && list[entry].attr != GX_VA_NULL; ++entry)
    GX_SetVtxDesc(list[entry].attr, list[entry].type);
}

void GX_GetVtxDescv(GXVtxDesc* list) {
  std::fill_n(list, GX_MAX_VTXDESC_LISTSIZE, GXVtxDesc{GX_VA_NULL, GX_NONE});
  const VertexLayout layout(gx().shadow.registers, 0);
  for (u8 matrix = GX_VA_PTNMTXIDX; matrix <= GX_VA_TEX7MTXIDX; ++matrix) {
    if ((layout.matrix_indices >> matrix & 1) != 0) *list++ = {matrix, GX_DIRECT};
  }
  for (u8 attribute = GX_VA_POS; attribute <= GX_VA_TEX7; ++attribute) {
    const auto mode = as<u8>(layout.attributes[attribute - GX_VA_POS].mode);
    const bool three = attribute == GX_VA_NRM && gx().shadow.normal_vectors == 2;
    if (mode != GX_NONE) *list++ = {three ? u8{GX_VA_NBT} : attribute, mode};
  }
}

void GX_SetVtxAttrFmt(u8 format, u32 attribute, u32 components, u32 type, u32 fraction_bits) {
  send_format_later(format);
  if (!has_format(attribute)) return;
  if (!is_valid_format(attribute, components, type)) {
    return report_argument(
        fmt::format("attribute {} cannot have components {} of type {}, so the call is ignored",
                    attribute, components, type));
  }
  at_most(fraction_bits, 31, "the number of fraction bits");
  auto a = gx().get<cp::VatA>(format);
  auto b = gx().get<cp::VatB>(format);
  auto c = gx().get<cp::VatC>(format);
  const auto numbers = std::tuple(components != 0, as<ComponentType>(type), fraction_bits);
  const auto color = std::tuple(components != 0, as<ColorType>(type));
  std::array coordinates{std::tie(a.tex0_st, a.tex0_type, a.tex0_shift),
                         std::tie(b.tex1_st, b.tex1_type, b.tex1_shift),
                         std::tie(b.tex2_st, b.tex2_type, b.tex2_shift),
                         std::tie(b.tex3_st, b.tex3_type, b.tex3_shift),
                         std::tie(b.tex4_st, b.tex4_type, c.tex4_shift),
                         std::tie(c.tex5_st, c.tex5_type, c.tex5_shift),
                         std::tie(c.tex6_st, c.tex6_type, c.tex6_shift),
                         std::tie(c.tex7_st, c.tex7_type, c.tex7_shift)};
  if (attribute == GX_VA_POS) {
    std::tie(a.position_xyz, a.position_type, a.position_shift) = numbers;
  } else if (attribute == GX_VA_NRM || attribute == GX_VA_NBT) {
    std::tie(a.three_normals, a.normal_type, std::ignore) = numbers;
    if (components != GX_NRM_NBT) a.three_normal_indices = components == GX_NRM_NBT3;
    if (components == GX_NRM_NBT && a.three_normal_indices) report_bug(three_indices_kept);
  } else if (attribute == GX_VA_CLR0) {
    std::tie(a.color0_alpha, a.color0_type) = color;
  } else if (attribute == GX_VA_CLR1) {
    std::tie(a.color1_alpha, a.color1_type) = color;
  } else {
    coordinates[attribute - GX_VA_TEX0] = numbers;
  }
  Registers& shadow = gx().shadow.registers;
  shadow.set(a, format % GX_MAXVTXFMT);
  shadow.set(b, format % GX_MAXVTXFMT);
  shadow.set(c, format % GX_MAXVTXFMT);
}

void GX_SetVtxAttrFmtv(u8 format, const GXVtxAttrFmt* list) {
  send_format_later(format);
  for (int entry = 0; entry < GX_MAX_VTXATTRFMT_LISTSIZE; ++entry) {
    const GXVtxAttrFmt& item = list[entry];
    if (item.vtxattr == GX_VA_NULL) return;
    GX_SetVtxAttrFmt(format, item.vtxattr, item.comptype, item.compsize, item.frac);
  }
}

void GX_SetArray(u32 attribute, const void* data, u8 stride) {
  const u32 array = (attribute == GX_VA_NBT ? GX_VA_NRM : attribute) - GX_VA_POS;
  check_range(attribute, GX_VA_POS, GX_VA_NBT, "the array's attribute");
  if (array >= cp::ArrayBase::slot.count) return;
  gx().set(cp::ArrayBase{gx().memory.handle(data)}, array);
  gx().set(cp::ArrayStride{stride}, array);
}

void GX_InvVtxCache() { gx().fifo().invalidate_vertex_cache(); }

void GX_Begin(u8 primitive, u8 format, u16 count) { vaquita_begin(primitive, format, count); }

void vaquita_begin(u8 primitive, u8 format, u32 count) {
  if (primitive < GX_QUADS || primitive > GX_POINTS || primitive % GX_MAXVTXFMT != 0)
    report_argument(fmt::format("{:#x} is no primitive", primitive));
  // The opcode is the two joined, so a primitive's lowest bits change the format.
  const u32 opcode = primitive | one_of(format, GX_MAXVTXFMT, "the vertex format");
  gx().begin(as<Primitive>(opcode >> 3 & 7), opcode % GX_MAXVTXFMT, count);
}

void GX_End() { gx().end(); }

void GX_MatrixIndex1x8(u8 index) { put_index(Role::matrix, index); }

void GX_Position3f32(f32 x, f32 y, f32 z) { put_numbers(Role::position, x, y, z); }
void GX_Position3u16(u16 x, u16 y, u16 z) { put_numbers(Role::position, x, y, z); }
void GX_Position3s16(s16 x, s16 y, s16 z) { put_numbers(Role::position, x, y, z); }
void GX_Position3u8(u8 x, u8 y, u8 z) { put_numbers(Role::position, x, y, z); }
void GX_Position3s8(s8 x, s8 y, s8 z) { put_numbers(Role::position, x, y, z); }
void GX_Position2f32(f32 x, f32 y) { put_numbers(Role::position, x, y); }
void GX_Position2u16(u16 x, u16 y) { put_numbers(Role::position, x, y); }
void GX_Position2s16(s16 x, s16 y) { put_numbers(Role::position, x, y); }
void GX_Position2u8(u8 x, u8 y) { put_numbers(Role::position, x, y); }
void GX_Position2s8(s8 x, s8 y) { put_numbers(Role::position, x, y); }
void GX_Position1x8(u8 index) { put_index(Role::position, index); }
void GX_Position1x16(u16 index) { put_index(Role::position, index); }

void GX_Normal3f32(f32 x, f32 y, f32 z) { put_numbers(Role::normal, x, y, z); }
void GX_Normal3s16(s16 x, s16 y, s16 z) { put_numbers(Role::normal, x, y, z); }
void GX_Normal3s8(s8 x, s8 y, s8 z) { put_numbers(Role::normal, x, y, z); }
void GX_Normal1x8(u8 index) { put_index(Role::normal, index); }
void GX_Normal1x16(u16 index) { put_index(Role::normal, index); }

void GX_Color4u8(u8 r, u8 g, u8 b, u8 a) { put_numbers(Role::color, r, g, b, a); }
void GX_Color3u8(u8 r, u8 g, u8 b) { put_numbers(Role::color, r, g, b); }
void GX_Color3f32(f32 r, f32 g, f32 b) { GX_Color3u8(to_byte(r), to_byte(g), to_byte(b)); }
void GX_Color1u32(u32 color) { gx().put({Role::color, ComponentType::uint8, 4}, color); }
void GX_Color1u16(u16 color) { put_numbers(Role::color, color); }
void GX_Color1x8(u8 index) { put_index(Role::color, index); }
void GX_Color1x16(u16 index) { put_index(Role::color, index); }

void GX_TexCoord2f32(f32 s, f32 t) { put_numbers(Role::tex_coord, s, t); }
void GX_TexCoord2u16(u16 s, u16 t) { put_numbers(Role::tex_coord, s, t); }
void GX_TexCoord2s16(s16 s, s16 t) { put_numbers(Role::tex_coord, s, t); }
void GX_TexCoord2u8(u8 s, u8 t) { put_numbers(Role::tex_coord, s, t); }
void GX_TexCoord2s8(s8 s, s8 t) { put_numbers(Role::tex_coord, s, t); }
void GX_TexCoord1f32(f32 s) { put_numbers(Role::tex_coord, s); }
void GX_TexCoord1u16(u16 s) { put_numbers(Role::tex_coord, s); }
void GX_TexCoord1s16(s16 s) { put_numbers(Role::tex_coord, s); }
void GX_TexCoord1u8(u8 s) { put_numbers(Role::tex_coord, s); }
void GX_TexCoord1s8(s8 s) { put_numbers(Role::tex_coord, s); }
void GX_TexCoord1x8(u8 index) { put_index(Role::tex_coord, index); }
void GX_TexCoord1x16(u16 index) { put_index(Role::tex_coord, index); }

void vaquita_write_pipe(u32 bits, u32 size) {
  if (size == 1) put_numbers(Role::raw, static_cast<u8>(bits));
  if (size == 2) put_numbers(Role::raw, static_cast<u16>(bits));
  if (size == 4) gx().put({Role::raw, ComponentType::uint8, 4}, bits);
}

volatile void* GX_RedirectWriteGatherPipe(void* destination) {
  GX_Flush();
  gx().redirect(static_cast<u8*>(destination));
  return wgPipe;
}

void GX_RestoreWriteGatherPipe() { gx().redirect(nullptr); }

void GX_BeginDispList(void* list, u32 size) { gx().begin_list({static_cast<u8*>(list), size}); }

u32 GX_EndDispList() { return gx().end_list(); }

void GX_CallDispList(const void* list, u32 size) {
  Context& context = gx();
  context.host.before_draw();
  context.send_deferred();
  context.fifo().call_list(context.memory.handle(list), size);
  context.drew_since_retrace = true;
  context.submit();
  if (!context.is_recording()) context.bugs.check_draw();
}

}  // extern "C"
}  // namespace vaquita::ogc

WGPipe* const wgPipe = &vaquita::ogc::the_pipe;
