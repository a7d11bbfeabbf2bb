#include "simd/kernels.hpp"

#include "framebuffer/copy_kernels.hpp"
#include "geometry/geometry_kernels.hpp"
#include "raster/raster_kernels.hpp"
#include "texture/sampling.hpp"

namespace vaquita::core::HWY_NAMESPACE {

extern const Kernels kernels;
const Kernels kernels{run_geometry, fetch_vertex, trace_vertex, draw_tile,
                      poke,         read_row,     copy_rows,    pair_texels};

}  // namespace vaquita::core::HWY_NAMESPACE
