#pragma once

#include <string>
#include <vaquita/base/image.hpp>

namespace vaquita::cli {

bool is_tiff(ByteSpan bytes);
/// Gives the first picture in the file, or throws Error.
Image decode_tiff(ByteSpan bytes, const std::string& name);

}  // namespace vaquita::cli
