// Pictures as files. Failures throw Error.
#pragma once

#include <filesystem>
#include <vaquita/base/image.hpp>

namespace vaquita::cli {

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// Takes PNG, JPEG, BMP, TIFF and TGA.
Image decode_picture(ByteSpan bytes, const std::string& name);
/// Goes by the name, which must end in .png or .bmp.
void save_picture(const Image& image, const std::filesystem::path& path);

}  // namespace vaquita::cli
