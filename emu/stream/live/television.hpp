// What a program's console is plugged into, and what day it is.
#pragma once

#include <vaquita/base/types.hpp>

namespace vaquita {

enum class Television : u8 { ntsc, progressive, pal };

/// A run that has to be repeatable starts on the first of January 2010. In seconds since 1970.
inline constexpr u64 fixed_date = 1'262'304'000;

}  // namespace vaquita
