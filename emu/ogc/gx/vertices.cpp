// Vertex formats, arrays, draws and display lists.
#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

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

u8 to_byte(f32 intensity) { return static_cast<u8>(static_cast<int>(intensity * 255.0)); }

WGPipe the_pipe;

}  // namespace

extern "C" {

void GX_ClearVtxDesc() {
  gx().shadow.normal_vectors = 0;
  set_descriptor({}, {});
}

void GX_SetVtxDesc(u8 attribute, u8 type) {
  auto low = gx().get<cp::VcdLow>();
  auto high = gx().get<cp::VcdHigh>();
  const auto mode = as<AttributeMode>(type);
  if (attribute == GX_VA_PTNMTXIDX) {
    low.position_matrix = type != GX_NONE;
  } else if (attribute <= GX_VA_TEX7MTXIDX) {
    low.tex_matrices = with_bit(low.tex_matrices, attribute - GX_VA_TEX0MTXIDX, type != GX_NONE);
  } else if (attribute == GX_VA_POS) {
    low.position = mode;
  } else if (attribute == GX_VA_NRM || attribute == GX_VA_NBT) {
    low.normal = mode;
    gx().shadow.normal_vectors = type == GX_NONE ? 0 : attribute == GX_VA_NBT ? 2 : 1;
  } else if (attribute <= GX_VA_CLR1) {
    (attribute == GX_VA_CLR0 ? low.color0 : low.color1) = mode;
  } else if (attribute <= GX_VA_TEX7) {
    high.tex[attribute - GX_VA_TEX0] = mode;
  }
  set_descriptor(low, high);
}

void GX_SetVtxDescv(const GXVtxDesc* list) {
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
    a.three_normal_indices = components == GX_NRM_NBT3;
  } else if (attribute == GX_VA_CLR0) {
    std::tie(a.color0_alpha, a.color0_type) = color;
  } else if (attribute == GX_VA_CLR1) {
    std::tie(a.color1_alpha, a.color1_type) = color;
  } else if (attribute >= GX_VA_TEX0 && attribute <= GX_VA_TEX7) {
    coordinates[attribute - GX_VA_TEX0] = numbers;
  }
  gx().set_later(a, format);
  gx().set_later(b, format);
  gx().set_later(c, format);
}

void GX_SetVtxAttrFmtv(u8 format, const GXVtxAttrFmt* list) {
  for (int entry = 0; entry < GX_MAX_VTXATTRFMT_LISTSIZE; ++entry) {
    const GXVtxAttrFmt& item = list[entry];
    if (item.vtxattr == GX_VA_NULL) return;
    GX_SetVtxAttrFmt(format, item.vtxattr, item.comptype, item.compsize, item.frac);
  }
}

void GX_SetArray(u32 attribute, const void* data, u8 stride) {
  const u32 array = (attribute == GX_VA_NBT ? GX_VA_NRM : attribute) - GX_VA_POS;
  if (array >= cp::ArrayBase::slot.count) return;
  gx().set(cp::ArrayBase{gx().memory.handle(data)}, array);
  gx().set(cp::ArrayStride{stride}, array);
}

void GX_InvVtxCache() { gx().fifo().invalidate_vertex_cache(); }

void GX_Begin(u8 primitive, u8 format, u16 count) { vaquita_begin(primitive, format, count); }

void vaquita_begin(u8 primitive, u8 format, u32 count) {
  gx().begin(as<Primitive>(primitive >> 3 & 7), format % GX_MAXVTXFMT, count);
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
  context.send_deferred();
  context.fifo().call_list(context.memory.handle(list), size);
  context.drew_since_retrace = true;
  context.submit();
}

}  // extern "C"
}  // namespace vaquita::ogc

WGPipe* const wgPipe = &vaquita::ogc::the_pipe;
