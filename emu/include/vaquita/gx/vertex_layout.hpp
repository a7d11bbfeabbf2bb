// Where each attribute lies in a vertex. Two groups of the command processor's registers decide it:
// the vertex descriptor (VCD) says which attributes are present, and one of the eight formats in
// the vertex attribute table (VAT) gives their types.
#pragma once

#include <array>
#include <vaquita/gx/registers.hpp>

namespace vaquita {

/// In the order in which a vertex holds them. An attribute's number is also that of its array.
enum class Attribute : u8 {
  position,
  normal,
  color0,
  color1,
  tex0,
  tex1,
  tex2,
  tex3,
  tex4,
  tex5,
  tex6,
  tex7
};
inline constexpr u32 attribute_count = 12;

constexpr bool is_color(Attribute attribute) {
  return attribute == Attribute::color0 || attribute == Attribute::color1;
}

constexpr u32 size_of(ComponentType type) {
  return type >= ComponentType::float32 ? 4 : type >= ComponentType::uint16 ? 2 : 1;
}

struct AttributeLayout {
  AttributeMode mode{};
  ComponentType type{};  ///< The type of each component. Colours use `color_type` instead.
  ColorType color_type{};
  u8 components = 0;  ///< 9 for three normals; 1 for a colour.
  u8 shift = 0;       ///< Integers are divided by 2 to this power.
  u8 indices = 1;     ///< 3 where each of three normals has its own index.
  u8 offset = 0;      ///< Where the data, or its index, starts in the vertex.
  u8 data_size = 0;   ///< The bytes of data, whether they lie in the vertex or in an array.

  constexpr bool present() const { return mode != AttributeMode::absent; }
  constexpr bool indexed() const { return mode >= AttributeMode::index8; }
  constexpr u32 index_size() const { return mode == AttributeMode::index16 ? 2 : 1; }
  constexpr u32 index(const u8* vertex, u32 which = 0) const {
    const u8* bytes = vertex + offset + which * index_size();
    return mode == AttributeMode::index16 ? read_big_endian<2>(bytes) : bytes[0];
  }
};

struct VertexLayout {
  /// A vertex opens with one byte for each set bit: bit 0 the position's matrix row, then bits 1 to
  /// 8 those of the texture coordinates.
  u32 matrix_indices = 0;
  std::array<AttributeLayout, attribute_count> attributes{};
  u32 size = 0;

  VertexLayout() = default;
  VertexLayout(const Registers& registers, u32 vat);

  const AttributeLayout& operator[](Attribute which) const {
    return attributes[static_cast<u32>(which)];
  }
  /// A position index of all ones leaves the vertex out of its primitive.
  bool skips(const u8* vertex) const {
    const AttributeLayout& position = (*this)[Attribute::position];
    return position.indexed() &&
           position.index(vertex) == low_bits(8 * static_cast<int>(position.index_size()));
  }
};

}  // namespace vaquita
