#include <vaquita/gx/vertex_layout.hpp>

#include "gx/vertex_codec.hpp"

namespace vaquita {
namespace {

AttributeLayout numbers(AttributeMode mode, ComponentType type, u32 components, u32 shift) {
  type = std::min(type, ComponentType::float32);
  return {.mode = mode,
          .type = type,
          .components = static_cast<u8>(components),
          .shift = static_cast<u8>(type == ComponentType::float32 ? 0 : shift),
          .data_size = static_cast<u8>(components * size_of(type))};
}

AttributeLayout normals(AttributeMode mode, cp::VatA vat) {
  // No register gives the shift of a normal. It has one integer bit, beside the sign if it has one.
  constexpr std::array<u32, 8> fraction_bits{7, 6, 15, 14};
  AttributeLayout layout = numbers(mode, vat.normal_type, vat.three_normals ? 9 : 3,
                                   fraction_bits[static_cast<u32>(vat.normal_type)]);
  if (layout.indexed() && vat.three_normals && vat.three_normal_indices) layout.indices = 3;
  return layout;
}

AttributeLayout color(AttributeMode mode, ColorType type) {
  type = std::min(type, ColorType::rgba8);
  const auto [red, green, blue, alpha] = channel_widths(type);
  return {.mode = mode,
          .color_type = type,
          .components = 1,
          .data_size = static_cast<u8>((red + green + blue + alpha) / 8)};
}

}  // namespace

VertexLayout::VertexLayout(const Registers& registers, u32 vat) {
  const auto low = registers.get<cp::VcdLow>();
  const auto high = registers.get<cp::VcdHigh>();
  const auto a = registers.get<cp::VatA>(vat);
  const auto b = registers.get<cp::VatB>(vat);
  const auto c = registers.get<cp::VatC>(vat);
  const auto coordinate = [&](u32 number, bool st, ComponentType type, u32 shift) {
    return numbers(high.tex[number], type, st ? 2 : 1, a.dequantize ? shift : 0);
  };
  attributes = {
      numbers(low.position, a.position_type, a.position_xyz ? 3 : 2,
              a.dequantize ? a.position_shift : 0),
      normals(low.normal, a),
      color(low.color0, a.color0_type),
      color(low.color1, a.color1_type),
      coordinate(0, a.tex0_st, a.tex0_type, a.tex0_shift),
      coordinate(1, b.tex1_st, b.tex1_type, b.tex1_shift),
      coordinate(2, b.tex2_st, b.tex2_type, b.tex2_shift),
      coordinate(3, b.tex3_st, b.tex3_type, b.tex3_shift),
      coordinate(4, b.tex4_st, b.tex4_type, c.tex4_shift),
      coordinate(5, c.tex5_st, c.tex5_type, c.tex5_shift),
      coordinate(6, c.tex6_st, c.tex6_type, c.tex6_shift),
      coordinate(7, c.tex7_st, c.tex7_type, c.tex7_shift),
  };
  matrix_indices = (low.position_matrix ? 1 : 0) | low.tex_matrices << 1;
  size = std::popcount(matrix_indices);
  for (AttributeLayout& attribute : attributes) {
    if (!attribute.present()) continue;
    attribute.offset = static_cast<u8>(size);
    size += attribute.indexed() ? attribute.indices * attribute.index_size() : attribute.data_size;
  }
}

}  // namespace vaquita
