// The TEV compiler's first pass, from registers to instructions.
//
// It gives every component that it computes a number of its own. Passing a colour from stage to
// stage, or through a swap table, then only moves numbers about, and costs nothing at run time.
#pragma once

#include <vector>

#include "gpu/tev/program.hpp"

namespace vaquita::core {

/// The number of one component of one intermediate result.
using Value = u16;
inline constexpr Value no_value = 0;
/// There are 41 constants, and each of the 16 stages makes at most 52 values.
inline constexpr u32 max_values = 1024;

using ValueInstruction = BasicInstruction<Value>;

/// A program that still does everything that the stages do, and has no temporaries yet.
struct Translation {
  std::vector<ValueInstruction> instructions;
  std::array<Value, 4> result{};
  std::array<StageLookup, max_tev_stages> lookups;
  std::array<IndirectLookup, max_indirect_stages> indirect_lookups;
  u32 indirect_stage_count = 0;  ///< Of those that are enabled.
  Argb missing_texel = 0;        ///< What a stage reads if none so far has looked up a texel.
};

Translation translate_stages(const Registers& registers, Fidelity fidelity);

}  // namespace vaquita::core
