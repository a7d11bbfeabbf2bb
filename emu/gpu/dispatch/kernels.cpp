// The table of one SIMD target's kernels. Like them, this file is compiled once for each target.
#include "gpu/handoff/kernels.hpp"

#include "gpu/pixel/copy_kernels.hpp"
#include "gpu/probes/writer_kernel.hpp"
#include "gpu/raster/raster_kernels.hpp"
#include "gpu/texture/sampling.hpp"
#include "gpu/transform/geometry_kernels.hpp"

namespace vaquita::core::HWY_NAMESPACE {

extern const Kernels kernels;
const Kernels kernels{run_geometry, fetch_vertex, trace_vertices,    draw_tile,    poke,
                      read_row,     copy_rows,    store_texel_pairs, count_writers};

}  // namespace vaquita::core::HWY_NAMESPACE
