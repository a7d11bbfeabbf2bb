// Single components of a vertex, between their values and the bytes that the command stream holds.
// The GPU has vector code of its own for this; these are for tools that handle a few vertices.
#pragma once

#include <array>
#include <vaquita/gx/encoder.hpp>

namespace vaquita {

/// Reads a big-endian number of 1 to 4 bytes.
u32 read_unsigned(const u8* bytes, u32 size);
/// Writes the low `size` bytes of a number, big-endian.
void write_unsigned(Encoder& out, u32 value, u32 size);

// An integer component is in fixed point, with `shift` fraction bits. A float ignores the shift.

float read_component(const u8* bytes, ComponentType type, int shift);
/// Rounds to the nearest step. A value that is out of range wraps round.
void write_component(Encoder& out, ComponentType type, int shift, double value);

/// The values that an integer component can hold.
struct FixedPointRange {
  double least = 0;
  double most = 0;
  double step = 1;

  FixedPointRange(ComponentType type, int shift);
  /// Whether `value` rounds to one of them.
  bool holds(double value) const { return value > least - step / 2 && value < most + step / 2; }
};

/// The bits of red, green, blue and alpha, which are packed in that order from the top bit down.
/// The fourth byte of rgbx8 is only padding.
constexpr std::array<int, 4> channel_widths(ColorType type) {
  constexpr std::array<std::array<int, 4>, 6> widths{
      {{5, 6, 5, 0}, {8, 8, 8, 0}, {8, 8, 8, 8}, {4, 4, 4, 4}, {6, 6, 6, 6}, {8, 8, 8, 8}}};
  return widths[static_cast<u32>(type)];
}

}  // namespace vaquita
