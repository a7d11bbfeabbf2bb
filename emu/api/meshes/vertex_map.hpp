// Finding vertices that are alike.
#pragma once

#include <array>
#include <bit>
#include <unordered_map>
#include <vaquita/api/math.hpp>

#include "base/digest.hpp"

namespace vaquita::api {

struct WordsHash {
  std::size_t operator()(std::span<const u32> words) const {
    return static_cast<std::size_t>(core::digest(words));
  }
};

/// A map whose keys are some of a vertex's numbers, as their bits.
template <std::size_t Words, class Value>
using VertexMap = std::unordered_map<std::array<u32, Words>, Value, WordsHash>;

/// A key that is equal for equal positions. Adding zero turns -0 into +0.
inline std::array<u32, 3> position_key(Vec3 position) {
  return std::bit_cast<std::array<u32, 3>>(position + Vec3{});
}

}  // namespace vaquita::api
