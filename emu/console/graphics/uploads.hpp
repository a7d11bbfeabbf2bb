// Keeps the GPU's memory in step with the console's RAM, just as far as commands read it.
//
// The GPU gets what the CPU has written, whether or not that has been flushed from the data cache,
// since that is what the program meant. Where a console would read something else, a hazard says
// so.
#pragma once

#include <unordered_map>
#include <vaquita/gx/commands.hpp>
#include <vaquita/gx/copy.hpp>

#include "console/bus/ram.hpp"
#include "stream/feed.hpp"

namespace vaquita::console {

class Uploads {
 public:
  /// The updates go into `stream`, which is on its way to `gpu_memory`.
  Uploads(Ram& ram, const Memory& gpu_memory, Recording& stream)
      : ram_(ram), gpu_memory_(gpu_memory), stream_(stream) {}

  /// Sends what a command is about to read. `registers` include what the command itself writes.
  void send_inputs(const Command& command, const Registers& registers, u64 offset);
  /// Sends a display list, and returns its bytes.
  ByteSpan send_list(command::CallList call, u64 offset);
  /// Brings the result of a copy back into RAM.
  void take_copy(const CopyPlan& copy, u64 offset);
  /// The program has waited for the GPU, so it is free to change what has been read so far. The
  /// stream must have been played.
  void note_gpu_finished();

  /// The CPU has read from this physical address.
  void note_load(u32 address);

  /// If it is set, it is told of hazards.
  std::function<void(const ProgramHazard&)> report;
  /// Asks for `note_load` to be called for loads from this address up; UINT32_MAX for none.
  std::function<void(u32 address)> watch_loads_from;

 private:
  /// Some memory that a command reads or writes.
  struct Input {
    u32 address = 0;
    u32 size = 0;
    std::string_view what;  ///< "a texture"
    u64 offset = 0;         ///< Of the command.
  };

  void send_vertices(const command::Draw& draw, const Registers& registers, u64 offset);
  void send_textures(const Registers& registers, u64 offset);
  void send(Input input);
  void send_lines(const Input& input, std::size_t first, std::size_t end);
  bool has_whole_line(const Input& input, std::size_t line) const;
  bool differs_from_gpus(const Input& input, std::size_t line) const;
  void check_unchanged(const Input& input);
  void watch_result(const CopyPlan& copy, u64 offset);

  Ram& ram_;
  const Memory& gpu_memory_;
  Recording& stream_;
  /// What has been read since the program last waited, by address. Kept only for `report`.
  std::unordered_map<u32, Input> in_flight_;
  /// Likewise, what copies to textures have written since then.
  std::vector<Input> unawaited_copies_;
};

}  // namespace vaquita::console
