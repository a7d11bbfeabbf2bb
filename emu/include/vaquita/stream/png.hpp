// Images as PNG files. Failures throw Error.
#pragma once

#include <filesystem>
#include <string>
#include <vaquita/base/image.hpp>

namespace vaquita {

inline constexpr int max_png_side = 8192;

/// RGB if every pixel is opaque, otherwise RGBA. It favours speed over size.
std::vector<u8> encode_png(const Image& image);
/// Takes any colour type and depth, and gives the stored values without gamma correction.
/// `name` is for messages.
Image decode_png(ByteSpan bytes, const std::string& name);
bool is_png(ByteSpan bytes);

Image load_png(const std::filesystem::path& path);
/// Writes a PNG, as write_file does.
void save(const Image& image, const std::filesystem::path& path);

}  // namespace vaquita
