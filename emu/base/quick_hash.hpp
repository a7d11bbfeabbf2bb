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
  // Each word has a factor of its own, so that no multiplication waits for another.
  u64 sum = 0;
  u64 factor = hash_factor;
  for (const u64 word : words) {
    sum += word * factor;
    factor = std::rotl(factor, 7) | 1;
  }
  return static_cast<u32>((sum >> 32) * count >> 32);
}

}  // namespace vaquita::core
