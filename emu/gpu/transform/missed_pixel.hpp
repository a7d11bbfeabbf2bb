// Finds the triangles that pixel history would show, had they reached the rasteriser.
#pragma once

#include "gpu/transform/scratch.hpp"

namespace vaquita::core {

/// Whether a triangle lies over a sample of an EFB pixel, but is kept from it by its fate or by the
/// scissor.
bool misses_pixel(const GeometryScratch& scratch, const SetupState& setup, const Face& triangle,
                  TriangleFate fate, Point pixel);

}  // namespace vaquita::core
