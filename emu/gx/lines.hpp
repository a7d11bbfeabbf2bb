// Sizes in lines of 32 bytes, to which the GPU aligns nearly everything in memory.
#pragma once

#include <concepts>
#include <vaquita/gx/texture_layout.hpp>

namespace vaquita {

template <std::unsigned_integral Size>
constexpr Size round_up_to_lines(Size bytes) {
  return (bytes + line_size - 1) / line_size * line_size;
}

}  // namespace vaquita
