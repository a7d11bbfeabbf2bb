// Nine bytes can call a display list that is full of display copies, so a tiny stream can hold more
// frames than the largest capture may.
#pragma once

#include <vaquita/stream/source.hpp>

namespace vaquita {

/// Throws Error if a source that ends has more than dff::max_frames frames. It finds that out in
/// about a second at most, without drawing, and may give up. The source is left anywhere.
void check_frame_limit(Source& source);
[[noreturn]] void refuse_too_many_frames(const Source& source);

}  // namespace vaquita
