// The voices of libogc's two mixers, ASND and AESND. The CPU puts each voice in turn in a block of
// RAM, and the DSP mixes a stretch of it and writes the block back. These functions move a voice on
// as far as that would, and read no sample. A program needs that much: it refills a stream as the
// position moves, and may wait for a sound to end.
#pragma once

#include "console/bus/ram.hpp"

namespace vaquita::console {

/// Plays 1024 frames of the voice whose block is at this physical address.
void advance_asnd_voice(Ram& ram, u32 block);

/// Plays 96 frames. The flag that pauses a voice differs among versions of libogc.
void advance_aesnd_voice(Ram& ram, u32 block, u32 pause_flag);

}  // namespace vaquita::console
