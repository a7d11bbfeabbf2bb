// Hashing for tables that are looked up for every draw or vertex, where XXH3 would cost too much.
#pragma once

#include <bit>
#include <ranges>
#include <vaquita/base/types.hpp>

namespace vaquita::core {

/// 2^64 divided by the golden ratio. The top bits of its product with a number depend on all of
/// that number's bits, and spread neighbouring numbers evenly.
inline constexpr u64 hash_factor = 0x9E37'79B9'7F4A'7C15;

/// Which of `count` places a list of words picks.
template <std::ranges::range Words>
constexpr u32 quick_hash(const Words& words, std::size_t count) {
  // No multiplication waits for another, and the turn keeps two words' top bits from cancelling.
  u64 sum = 0;
  for (const u64 word : words) sum = std::rotl(sum, 23) + word * hash_factor;
  const u64 mixed = (sum ^ sum >> 32) * hash_factor;
  return static_cast<u32>((mixed >> 32) * count >> 32);
}

}  // namespace vaquita::core
