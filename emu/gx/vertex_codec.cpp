#include "gx/vertex_codec.hpp"

#include <cmath>

namespace vaquita {
namespace {

constexpr bool is_signed(ComponentType type) {
  return type == ComponentType::int8 || type == ComponentType::int16;
}

constexpr int bits_in(ComponentType type) { return 8 * static_cast<int>(size_of(type)); }

}  // namespace

u32 read_unsigned(const u8* bytes, u32 size) {
  u32 value = 0;
  for (const u8 byte : ByteSpan(bytes, size)) value = value << 8 | byte;
  return value;
}

void write_unsigned(Encoder& out, u32 value, u32 size) {
  while (size-- > 0) out.put(static_cast<u8>(value >> 8 * size));
}

float read_component(const u8* bytes, ComponentType type, int shift) {
  const u32 bits = read_unsigned(bytes, size_of(type));
  if (type == ComponentType::float32) return std::bit_cast<float>(bits);
  const s32 steps = is_signed(type) ? sign_extend(bits, bits_in(type)) : static_cast<s32>(bits);
  return std::ldexp(static_cast<float>(steps), -shift);
}

void write_component(Encoder& out, ComponentType type, int shift, double value) {
  if (type == ComponentType::float32) return out.put(static_cast<float>(value));
  write_unsigned(out, static_cast<u32>(std::llround(std::ldexp(value, shift))), size_of(type));
}

FixedPointRange::FixedPointRange(ComponentType type, int shift) : step(std::ldexp(1.0, -shift)) {
  const double span = std::ldexp(step, bits_in(type));
  least = is_signed(type) ? -span / 2 : 0;
  most = least + span - step;
}

}  // namespace vaquita
