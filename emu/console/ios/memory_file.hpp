#pragma once

#include <memory>

#include "console/ios/resource.hpp"

namespace vaquita::console {

/// A file of the console's own storage. A program may change its bytes, but not its size.
std::unique_ptr<IosResource> open_memory_file(Ram& ram, std::span<u8> contents);

}  // namespace vaquita::console
