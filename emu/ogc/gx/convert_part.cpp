// Repairs a part of a vertex that a program has written in another type than its format asks for.
#include "gx/vertex_codec.hpp"
#include "ogc/gx/open_draw.hpp"

namespace vaquita::ogc {
namespace {

/// The size alone says which call wrote a colour. A missing alpha becomes opaque.
void convert_color(ByteSpan bytes, const AttributeLayout& attribute, Encoder& out) {
  if (bytes.size() == attribute.data_size) return out.append(bytes);
  const auto from = channel_widths(bytes.size() == 2   ? ColorType::rgb565
                                   : bytes.size() == 3 ? ColorType::rgb8
                                                       : ColorType::rgba8);
  const auto to = channel_widths(attribute.color_type);
  const u32 source = read_unsigned(bytes.data(), static_cast<u32>(bytes.size()));
  int unread = 8 * static_cast<int>(bytes.size());
  u32 result = 0;
  for (u32 channel = 0; channel < 4; ++channel) {
    unread -= from[channel];
    const u32 full = low_bits(from[channel]);
    const u32 value = full == 0 ? low_bits(to[channel])
                                : (source >> unread & full) * low_bits(to[channel]) / full;
    result = result << to[channel] | value;
  }
  write_unsigned(out, result, attribute.data_size);
}

}  // namespace

bool convert_part(VertexPart part, const u8* bytes, VertexPart expected,
                  const AttributeLayout* attribute, Encoder& out) {
  if (part.index != expected.index) return false;
  if (expected.role == Role::color && !expected.index) {
    convert_color({bytes, part.size()}, *attribute, out);
    return true;
  }
  // A float is a true value, where an integer is already in the format's fixed point.
  const int shift = part.type == ComponentType::float32 ? attribute->shift : 0;
  for (u32 component = 0; component < expected.count; ++component) {
    const float value = component < part.count
                            ? read_component(bytes + component * size_of(part.type), part.type, 0)
                            : 0;
    write_component(out, expected.type, shift, value);
  }
  return true;
}

}  // namespace vaquita::ogc
