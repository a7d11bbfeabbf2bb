// How psq_l and psq_st convert between a slot and the number in memory.
#pragma once

#include <limits>
#include <type_traits>

#include "console/cpu/float/formats.hpp"

namespace vaquita::console::gekko {

/// One half of a graphics quantisation register (GQR): the upper for loads, the lower for stores.
struct Quantization {
  /// The values 1 to 3 are reserved. We take them as `single`, with no evidence.
  enum class Type : u8 { single = 0, unsigned8 = 4, unsigned16, signed8, signed16 };

  explicit Quantization(u32 half)
      : type(static_cast<Type>(half & 7)), scale(static_cast<s32>(half << 18) >> 26) {}

  Type type;
  int scale;  ///< Integers are fixed-point numbers with this many bits of fraction, -32 to 31.
};

/// `Element` is an integer of 8 or 16 bits, or u32 for the bits of a single.
template <class Element>
double dequantize(Element element, int scale) {
  if constexpr (std::is_same_v<Element, u32>) {
    return widen(element);
  } else {
    return element * power_of_two(-scale);
  }
}

template <class Element>
Element quantize(double value, int scale) {
  if constexpr (std::is_same_v<Element, u32>) {
    // Unlike stfs, this writes a denormal as zero.
    const u32 single = narrow(value);
    return (single & single_exponent_mask) == 0 ? single & single_sign_bit : single;
  } else {
    using Range = std::numeric_limits<Element>;
    if (is_nan(value)) return is_negative(value) ? Range::min() : Range::max();
    return static_cast<Element>(
        std::clamp<double>(value * power_of_two(scale), Range::min(), Range::max()));
  }
}

}  // namespace vaquita::console::gekko
