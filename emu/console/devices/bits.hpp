#pragma once

#include <vaquita/registers/declaration.hpp>

namespace vaquita::console {

/// A field of a device's register. Bit 0 is the least significant.
struct Bits {
  int lowest = 0;
  int width = 1;

  constexpr u32 mask() const { return low_bits(width) << lowest; }
  constexpr u32 of(u32 word) const { return (word & mask()) >> lowest; }
  constexpr bool is_set(u32 word) const { return (word & mask()) != 0; }
  /// A word that has `value` in this field, and zeros elsewhere.
  constexpr u32 holding(u32 value) const { return value << lowest & mask(); }
};

/// A register after a write, when its `flags` are cleared by writing 1 to them and its `settings`
/// keep what is written.
constexpr u32 after_write(u32 old, u32 written, u32 flags, u32 settings) {
  return (old & flags & ~written) | (written & settings);
}

/// Whether any of these interrupt flags is both set and unmasked, in a register where each flag's
/// mask is the bit below it.
constexpr bool has_unmasked_flag(u32 word, u32 flags) { return (word & flags & word << 1) != 0; }

/// The part of a DMA's address that reaches RAM, which is moved in blocks of 32 bytes.
constexpr u32 dma_address(u32 written) { return written & 0x1FFF'FFE0; }

}  // namespace vaquita::console
