#pragma once

#include <fmt/format.h>

#include <vaquita/base/error.hpp>

namespace vaquita {

/// Throws Error with the message unless the condition holds.
template <class... Values>
void require(bool condition, fmt::format_string<const Values&...> message,
             const Values&... values) {
  if (!condition) throw Error(fmt::format(message, values...));
}

}  // namespace vaquita
