#pragma once

#include "base/simd/ops.hpp"
#include "gpu/probes/writer_counter.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

void count_writers(const u32* writers, Rect tile, Rect area, std::vector<WriterCount>& counts);

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
