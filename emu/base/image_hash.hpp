#pragma once

#include <vaquita/base/image.hpp>

#include "base/workers.hpp"

namespace vaquita::core {

/// The digest of the digests of equal parts, so that threads can share the work.
u64 hash_image(const Image& image, Workers& workers);

}  // namespace vaquita::core
