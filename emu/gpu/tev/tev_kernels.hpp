// The TEV's arithmetic, and what follows it, for a batch of blocks.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/handoff/batch.hpp"
#include "gpu/tev/constants.hpp"
#include "gpu/tev/post_tev.hpp"
#include "gpu/tev/program.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// Where a pixel lies in a temporary. A vector of 16-bit components covers two vectors of 32-bit
/// pixels, and interleaves them, because that takes no shuffle across lanes.
constexpr u32 place_in_temporary(u32 pixel) {
  return pixel / (2 * lanes) * 2 * lanes + pixel % lanes * 2 + pixel / lanes % 2;
}

/// Puts the red, green, blue and alpha of each of the batch's pixels in four temporaries.
void split_components(const Argb* colors, const std::array<Temporary, 4>& out, Batch& batch);
/// The inverse. The temporaries must hold values from 0 to 255.
void join_components(const std::array<Temporary, 4>& in, Batch& batch, Argb* colors);
/// Multiplies the batch's `colors` by its `texels`.
void modulate(Batch& batch, Weight weight);
/// Runs an instruction that reads nothing but temporaries and constants.
void run_arithmetic(const Instruction& instruction, Batch& batch);

/// Takes the pixels that fail out of the slots' coverage.
void test_alpha(const Argb* colors, Batch& batch);
void apply_depth_texture(Batch& batch);
/// `amounts`, if not null, receives each pixel's share of fog in 1/256.
void apply_fog(Argb* colors, const Batch& batch, s32* amounts);

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
