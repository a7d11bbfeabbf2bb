// Keeps the GPU's memory in step with the console's RAM, just as far as commands read it.
//
// The GPU gets what the CPU has written, whether or not that has been flushed from the data cache,
// since that is what the program meant. Where a console would read something else, a hazard says
// so.
#pragma once

#include "console/graphics/ram_checks.hpp"

namespace vaquita::console {

class Uploads {
 public:
  /// The updates go into `stream`, which is on its way to `gpu_memory`.
  Uploads(Ram& ram, const Memory& gpu_memory, Recording& stream)
      : checks(ram, gpu_memory), ram_(ram), gpu_memory_(gpu_memory), stream_(stream) {}

  /// Sends what a command is about to read. `registers` include what the command itself writes.
  void send_inputs(const Command& command, const Registers& registers, u64 offset);
  /// Sends a display list, and returns its bytes.
  ByteSpan send_list(command::CallList call, u64 offset);
  /// Brings the result of a copy back into RAM.
  void take_copy(const CopyPlan& copy, u64 offset);

  RamChecks checks;

 private:
  void send_vertices(const command::Draw& draw, const Registers& registers, u64 offset);
  void send_textures(const command::Draw& draw, const Registers& registers, u64 offset);
  void send(const RamInput& input);
  void send_first_judged(const RamInput& input, u32 judged_size);
  RamInput in_memory(RamInput input) const;
  void upload(const RamInput& input);
  void upload_lines(const RamInput& input, std::size_t first, std::size_t end);

  Ram& ram_;
  const Memory& gpu_memory_;
  Recording& stream_;
};

}  // namespace vaquita::console
