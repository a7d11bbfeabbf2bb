#pragma once

#include <string>
#include <vaquita/base/image.hpp>

namespace vaquita::api {

/// Decodes PNG, JPEG, TGA or BMP, and throws Error for a picture that is damaged or too large.
Image decode_picture(ByteSpan bytes, const std::string& name);

}  // namespace vaquita::api
