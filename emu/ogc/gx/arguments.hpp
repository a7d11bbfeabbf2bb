// The arguments of GX calls. libogc checks none of them, and keeps the bits that fit the register.
// These functions give the same result, and report an argument that is out of range.
#pragma once

#include <string>
#include <vaquita/base/types.hpp>

namespace vaquita::ogc {

/// Gives a libogc number the type of the register field that it goes into.
template <class Field>
constexpr Field as(auto value) {
  return static_cast<Field>(value);
}

/// Raises argument-out-of-range at the program's latest call.
void report_argument(std::string message);

/// Reports a value outside these limits, which are both valid. `what` names it for the user.
void check_range(s64 value, s64 lowest, s64 highest, std::string_view what);

/// The value unchanged, since packing its register drops the bits that do not fit.
template <class Field = u32>
Field at_most(u32 value, u32 highest, std::string_view what) {
  if (value > highest) check_range(value, 0, highest, what);
  return as<Field>(value);
}

/// The number of one of `count` things, such as TEV stages. It wraps round.
inline u32 one_of(u32 number, u32 count, std::string_view what) {
  return at_most(number, count - 1, what) % count;
}

/// Most switches are read by their lowest bit alone, so that `flags & 2` is always off.
bool is_on(u32 value);

/// A cast to u32 as a PowerPC compiler makes it. C leaves the result open for a negative number,
/// and libogc counts on getting its two's complement.
u32 to_word(float value);

}  // namespace vaquita::ogc
