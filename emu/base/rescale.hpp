#pragma once

#include <vaquita/base/image.hpp>

namespace vaquita {

/// Filters each channel by itself with a tent, which widens as the picture shrinks.
Image rescaled(const Image& image, int width, int height);

}  // namespace vaquita
