// The functions of <vaquita/stream/dff.hpp> and <vaquita/stream/input.hpp>, for a file that is
// open.
#pragma once

#include <vaquita/stream/dff.hpp>

#include "base/input_file.hpp"

namespace vaquita {

/// Each frame is read from the file only when it is reached.
std::unique_ptr<DffSource> open_dff(InputFile file);
std::unique_ptr<Source> open_stream(InputFile file);

}  // namespace vaquita
