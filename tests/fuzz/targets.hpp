// What the fuzzers feed their bytes to. Each may throw Error, and must do nothing worse.
#pragma once

#include <vaquita/base/types.hpp>

namespace vaquita::fuzz {

/// Command bytes for a Gpu in its start-up state, whose memory holds textures, arrays and lists.
/// Their length decides which observers watch.
void commands(ByteSpan bytes);
/// A .dff file, which is then played.
void capture(ByteSpan bytes);
/// A .gxs file, which is then disassembled.
void assembler(ByteSpan bytes);
/// A .dol or .elf file, whose symbols are then looked up, and which is put in a console's RAM.
void executable(ByteSpan bytes);

}  // namespace vaquita::fuzz
