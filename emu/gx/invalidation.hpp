#pragma once

#include <array>
#include <vaquita/registers/bp_texture.hpp>

namespace vaquita {

/// The two writes with which libraries empty the whole texture cache. Each covers one bank of TMEM,
/// which is 256 blocks.
inline constexpr std::array<bp::TextureInvalidate, 2> invalidate_both_banks{
    {{.start = 0, .log2_size = 8}, {.start = 256, .log2_size = 8}}};

}  // namespace vaquita
