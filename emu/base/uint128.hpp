// An unsigned integer of 128 bits. The compilers' own is missing on most 32-bit processors.
#pragma once

#include <compare>
#include <vaquita/base/types.hpp>

namespace vaquita {

struct Uint128 {
  u64 high = 0;
  u64 low = 0;

  constexpr Uint128() = default;
  constexpr Uint128(u64 value) : low(value) {}
  constexpr Uint128(u64 high_half, u64 low_half) : high(high_half), low(low_half) {}

  static constexpr Uint128 product(u64 a, u64 b) {
    constexpr u64 half = 0xFFFF'FFFF;
    return Uint128((a >> 32) * (b >> 32), (a & half) * (b & half)) +
           (Uint128((a >> 32) * (b & half)) << 32) + (Uint128((a & half) * (b >> 32)) << 32);
  }

  friend constexpr std::strong_ordering operator<=>(const Uint128&, const Uint128&) = default;

  friend constexpr Uint128 operator&(Uint128 a, Uint128 b) {
    return {a.high & b.high, a.low & b.low};
  }
  friend constexpr Uint128 operator|(Uint128 a, Uint128 b) {
    return {a.high | b.high, a.low | b.low};
  }
  friend constexpr Uint128 operator^(Uint128 a, Uint128 b) {
    return {a.high ^ b.high, a.low ^ b.low};
  }

  friend constexpr Uint128 operator+(Uint128 a, Uint128 b) {
    const u64 carry = a.low + b.low < a.low ? 1 : 0;
    return {a.high + b.high + carry, a.low + b.low};
  }
  friend constexpr Uint128 operator-(Uint128 a, Uint128 b) {
    const u64 borrow = a.low < b.low ? 1 : 0;
    return {a.high - b.high - borrow, a.low - b.low};
  }

  // A count is from 0 to 127.
  friend constexpr Uint128 operator<<(Uint128 a, int count) {
    if (count >= 64) return {a.low << (count - 64), 0};
    return count == 0 ? a : Uint128(a.high << count | a.low >> (64 - count), a.low << count);
  }
  friend constexpr Uint128 operator>>(Uint128 a, int count) {
    if (count >= 64) return a.high >> (count - 64);
    return count == 0 ? a : Uint128(a.high >> count, a.low >> count | a.high << (64 - count));
  }
};

}  // namespace vaquita
