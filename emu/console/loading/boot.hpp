// What a loader such as the Homebrew Channel leaves in RAM for the program that it starts.
#pragma once

#include "console/bus/board.hpp"
#include "console/loading/executable.hpp"

namespace vaquita::console {

/// A loader leaves code here that returns to it, and programs jump to it when they exit.
inline constexpr u32 reload_stub = 0x8000'1800;

/// The registers that the program starts with.
struct BootState {
  u32 pc = 0;
  u32 stack = 0;
  u32 lr = 0;
  /// False if the program lies over the stub, so that reaching its address is no exit.
  bool has_reload_stub = false;
};

/// Writes the system's globals, the stub, the program and its arguments into fresh RAM. The first
/// argument is the program's own path. Throws Error if they do not fit this console.
BootState boot(Board& board, const Executable& program, std::span<const std::string> arguments);

}  // namespace vaquita::console
