// The program's reads and writes of files. The linker sends its calls of fread, read, fwrite and
// their kin here, on their way to the library.
#pragma once

#include <functional>
#include <vaquita/base/types.hpp>

namespace vaquita::ogc {

/// Sets what is told of the bytes that each read on the main thread has delivered.
void watch_file_reads(std::function<void(ByteSpan)> on_read);

}  // namespace vaquita::ogc
