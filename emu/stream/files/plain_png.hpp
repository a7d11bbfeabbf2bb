// The one kind of PNG that Vaquita writes: RGB or RGBA of 8 bits, not interlaced, with each row
// stored as its difference from the one above, and with no optional chunk but a digest of its
// pixels. Every frame that is saved or tested passes through here and through ISA-L, several times
// as fast as it would through libpng.
#pragma once

#include <optional>
#include <vaquita/base/image.hpp>

namespace vaquita::png {

std::vector<u8> encode_plain(const Image& image);
/// Nothing for a PNG of any other kind, or for a damaged one.
std::optional<Image> decode_plain(ByteSpan file);
/// Whether encode_plain made the file from the same pixels. The digest tells, in a twentieth of the
/// time that decoding takes. If not, the file may hold the same pixels all the same.
bool was_encoded_from(ByteSpan file, const Image& image);

}  // namespace vaquita::png
