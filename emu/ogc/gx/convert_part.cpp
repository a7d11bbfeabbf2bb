#include <cmath>

#include "ogc/gx/open_draw.hpp"

namespace vaquita::ogc {
namespace {

float read_number(ComponentType type, const u8* bytes) {
  if (type == ComponentType::float32) return std::bit_cast<float>(read_big_endian<4>(bytes));
  const u32 bits = size_of(type) == 2 ? read_big_endian<2>(bytes) : bytes[0];
  const bool is_signed = type == ComponentType::int8 || type == ComponentType::int16;
  return static_cast<float>(is_signed ? sign_extend(bits, 8 * static_cast<int>(size_of(type)))
                                      : static_cast<s32>(bits));
}

void put_bytes(Encoder& out, u32 bits, u32 size) {
  while (size-- > 0) out.put(static_cast<u8>(bits >> 8 * size));
}

/// The widths of red, green, blue and alpha.
std::array<int, 4> channel_widths(ColorType type) {
  constexpr std::array<std::array<int, 4>, 6> widths{
      {{5, 6, 5, 0}, {8, 8, 8, 0}, {8, 8, 8, 8}, {4, 4, 4, 4}, {6, 6, 6, 6}, {8, 8, 8, 8}}};
  return widths[static_cast<u32>(type)];
}

void convert_color(ByteSpan bytes, const AttributeLayout& attribute, Encoder& out) {
  if (bytes.size() == attribute.data_size) return out.append(bytes);
  const auto from = channel_widths(bytes.size() == 2   ? ColorType::rgb565
                                   : bytes.size() == 3 ? ColorType::rgb8
                                                       : ColorType::rgba8);
  const auto to = channel_widths(attribute.color_type);
  u32 source = 0;
  for (const u8 byte : bytes) source = source << 8 | byte;
  int unread = 8 * static_cast<int>(bytes.size());
  u32 result = 0;
  for (u32 channel = 0; channel < 4; ++channel) {
    unread -= from[channel];
    const u32 full = low_bits(from[channel]);
    const u32 value = full == 0 ? low_bits(to[channel])
                                : (source >> unread & full) * low_bits(to[channel]) / full;
    result = result << to[channel] | value;
  }
  put_bytes(out, result, attribute.data_size);
}

}  // namespace

bool convert_part(VertexPart part, const u8* bytes, VertexPart slot,
                  const AttributeLayout* attribute, Encoder& out) {
  if (part.index != slot.index) return false;
  if (slot.role == Role::color && !slot.index) {
    convert_color({bytes, part.size()}, *attribute, out);
    return true;
  }
  // A float is a true value, where an integer is already in the format's fixed point.
  const int shift = part.type == ComponentType::float32 ? attribute->shift : 0;
  for (u32 component = 0; component < slot.count; ++component) {
    const float value =
        component < part.count ? read_number(part.type, bytes + component * size_of(part.type)) : 0;
    if (slot.type == ComponentType::float32) {
      out.put(value);
    } else {
      put_bytes(out, static_cast<u32>(std::lround(std::ldexp(value, shift))), size_of(slot.type));
    }
  }
  return true;
}

}  // namespace vaquita::ogc
