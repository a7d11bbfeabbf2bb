// Finds out from RAM's marks what an executable does with the memory that it shares with the GPU,
// and puts that to the rules.
#pragma once

#include "analysis/hazards/shared_memory.hpp"
#include "console/bus/ram.hpp"

namespace vaquita::console {

/// Some memory that a command reads.
struct RamInput {
  u32 address = 0;
  u32 size = 0;
  hazards::BufferUse use{};
  u64 offset = 0;  ///< Of the command.

  hazards::BufferAccess access() const { return {use, address, size, offset}; }
};

class RamChecks {
 public:
  RamChecks(Ram& ram, const Memory& gpu_memory) : ram_(ram), gpu_memory_(gpu_memory) {}

  /// Nothing is checked until the rules have somewhere to report to.
  bool is_on() const { return rules.report != nullptr; }

  /// For an input that lies in RAM, and is about to be uploaded.
  void check_input(const RamInput& input);
  /// For a copy whose result is about to be brought into RAM.
  void check_copy(const CopyPlan& copy, u64 offset);
  /// For a buffer that is passed to libogc, which has yet to drop the low bits of its address.
  void check_argument(const hazards::BufferAccess& buffer);
  /// The CPU has read from this physical address.
  void note_load(u32 address, bool through_cache);
  /// The program has waited for the GPU, so it is free to change what has been read so far. The
  /// stream must have been played.
  void note_gpu_finished();

  hazards::SharedMemoryRules rules;
  /// As far as the program's symbols show it. The addresses are physical.
  hazards::HeapBlocks heap;
  /// Asks for `note_load` to be called for loads from this address up; UINT32_MAX for none.
  std::function<void(u32 address)> watch_loads_from;

 private:
  bool has_new_line(const RamInput& input, u8 any_of_marks);
  bool has_unflushed_line(u32 address, u32 size);
  void check_room(const hazards::BufferAccess& access) const;
  void check_unchanged(const RamInput& input);
  u8& mark_at(u32 address);
  void note_dropped_lines();
  void watch_copy_results() const;

  Ram& ram_;
  const Memory& gpu_memory_;
  /// What has been read since the program last waited, by address.
  std::unordered_map<u32, RamInput> in_flight_;
  /// The addresses, in the results of copies, whose lines have been marked Ram::loaded.
  std::vector<u32> loaded_;
};

}  // namespace vaquita::console
