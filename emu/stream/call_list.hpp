#pragma once

#include <algorithm>
#include <vaquita/gx/commands.hpp>
#include <vaquita/gx/memory.hpp>
#include <vaquita/gx/texture_layout.hpp>

namespace vaquita {

/// The bytes of a call of a display list: its opcode, an address and a size.
inline constexpr std::size_t call_list_size = 9;

/// What a call runs: whole lines of memory, as far as there is any.
inline ByteSpan called_list(const Memory& memory, command::CallList call) {
  const ByteSpan rest = memory.from(call.address / line_size * line_size);
  return rest.first(std::min<std::size_t>(call.size / line_size * line_size, rest.size()));
}

}  // namespace vaquita
