// The vector code that reaches the EFB by position: copies, clears and the CPU's reads and writes.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/pixel/copy_job.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// Reads `count` colours or depths of one sample as ARGB, and may write a vector's worth more.
/// Beyond the EFB's right edge there is black, and beyond its top or bottom the nearest row.
void read_samples(const Efb& efb, PixelFormat format, bool is_depth, u32 sample, Point from,
                  u32 count, Argb* row);
void read_row(const Efb& efb, const PixelEngine& engine, bool is_depth, Point pixel,
              std::span<Argb> row);
void poke(Efb& efb, const PixelEngine& engine, Point pixel, u32 value, bool is_depth);
void clear_tile(Efb& efb, u32 tile, const Clear& clear);
void copy_rows(const CopyJob& job, u32 first, u32 count);

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
