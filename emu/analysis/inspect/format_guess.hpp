// Tells from a texture's bytes whether they were meant for another format.
#pragma once

#include <optional>
#include <vaquita/gx/texture_layout.hpp>

namespace vaquita::inspect {

/// The format in which `bytes` make a clearly smoother picture of the same size than they do in the
/// shape's own, if there is one. It scores a sample, so a large texture takes no longer.
std::optional<TextureFormat> likelier_format(TextureShape shape, ByteSpan bytes);

}  // namespace vaquita::inspect
