// The one kind of PNG that Vaquita writes: RGB or RGBA of 8 bits, not interlaced, with no optional
// chunks, and with each row stored as its difference from the one above. Every frame that is saved
// or tested passes through here and through ISA-L, several times as fast as it would through
// libpng.
#pragma once

#include <optional>
#include <vaquita/base/image.hpp>

namespace vaquita::png {

std::vector<u8> encode_plain(const Image& image);
/// Nothing for a PNG of any other kind, or for a damaged one.
std::optional<Image> decode_plain(ByteSpan file);

}  // namespace vaquita::png
