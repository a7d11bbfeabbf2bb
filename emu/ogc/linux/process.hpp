// What the libogc layer has to know about the process that it runs in. This folder holds all of the
// layer that is particular to Linux.
#pragma once

#include <vaquita/base/types.hpp>

namespace vaquita::ogc {

/// The executable's code and constants.
ByteSpan constant_memory();
/// Its variables that start with a value other than zero.
ByteSpan initialised_memory();

/// Copies memory that the program may have freed or never owned, without a crash or a sanitiser's
/// report. Returns how many bytes could be read.
std::size_t copy_unowned(const u8* source, std::span<u8> destination);

bool on_main_thread();

/// From now on, a crash at one of the console's fixed addresses is explained before it takes
/// effect.
void explain_fixed_address_faults();

}  // namespace vaquita::ogc
