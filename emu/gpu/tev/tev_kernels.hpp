// The TEV's arithmetic, and what follows it, for a batch of blocks.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/handoff/batch.hpp"
#include "gpu/tev/finishing.hpp"
#include "gpu/tev/program.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// A vector of a plane holds two vectors' worth of pixels, interleaved.
constexpr u32 place_in_plane(u32 pixel) {
  return pixel / (2 * lanes) * 2 * lanes + pixel % lanes * 2 + pixel / lanes % 2;
}

void split_into_planes(const Argb* colors, const std::array<Plane, 4>& out, Batch& batch);
void join_planes(const std::array<Plane, 4>& in, Batch& batch, Argb* colors);
/// Runs a step that reads nothing but planes and constants.
void run_arithmetic(const Step& step, Batch& batch);

/// Takes the pixels that fail out of the slots' coverage.
void test_alpha(const Argb* colors, Batch& batch);
void apply_depth_texture(Batch& batch);
/// `amounts`, if not null, receives each pixel's share of fog in 1/256.
void apply_fog(Argb* colors, const Batch& batch, s32* amounts);

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
