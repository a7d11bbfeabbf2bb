// Which texture maps a draw uses. There are two answers, because a TEV stage may look up a texel
// that nothing reads, and programs do leave such look-ups pointing at textures that they have
// freed.
#pragma once

#include <bitset>
#include <vaquita/gx/registers.hpp>

namespace vaquita {

inline constexpr u32 map_count = bp::TextureImage::slot.count;
using MapSet = std::bitset<map_count>;

/// The maps whose texels can reach the picture: through a combiner of their own stage or of a later
/// one, as an indirect offset or bump alpha, or as a z texture. No other map's memory matters.
MapSet sampled_maps(const Registers& registers);

/// The maps that the chip spends time on: those of every textured stage and of every enabled
/// indirect stage, whether or not anything reads the texel. They include sampled_maps().
MapSet looked_up_maps(const Registers& registers);

/// How many texture coordinates the transform unit generates. With none, nothing is looked up.
inline u32 generated_coords(const Registers& registers) {
  return std::min(registers.get<xf::TexGenCount>().count, xf::TexGen::slot.count);
}

}  // namespace vaquita
