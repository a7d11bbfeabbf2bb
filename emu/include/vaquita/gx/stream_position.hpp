#pragma once

#include <vaquita/base/types.hpp>
#include <vaquita/base/windows_macros.hpp>

namespace vaquita {

/// How far a stream has come, counted from its very start. People are shown positions that count
/// from the start of a frame.
struct StreamPosition {
  u64 offset = 0;  ///< In command bytes. Those of display lists do not count.
  u64 draw = 0;    ///< How many draw commands came before.

  /// This position as counted from `start`. A command that began before `start` is at offset 0.
  constexpr StreamPosition since(StreamPosition start) const {
    return {offset - std::min(offset, start.offset), draw - std::min(draw, start.draw)};
  }

  friend constexpr bool operator==(StreamPosition, StreamPosition) = default;
};

}  // namespace vaquita
