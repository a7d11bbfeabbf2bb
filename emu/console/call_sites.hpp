// Where a program is in its own source: at a crash, and when it wrote each command.
#pragma once

#include <deque>
#include <unordered_map>
#include <vaquita/stream/source_line.hpp>

#include "console/cpu/cpu.hpp"
#include "console/loading/executable.hpp"
#include "console/loading/symbols.hpp"

namespace vaquita::console {

/// "main (main.c:12), called from _start", innermost first. Without symbols it gives addresses.
std::string describe_stack(const CpuRegisters& registers, const Ram& ram, const Symbols& symbols);

/// Follows the stores into the gather pipe, to say which call wrote the byte at an offset in the
/// stream.
class CallSites {
 public:
  CallSites(const Ram& ram, const Symbols& symbols) : ram_(ram), symbols_(symbols) {}

  /// The program's own call that has led into GX.
  SourceLine caller(const CpuRegisters& registers);

  /// As Cpu::on_pipe_store.
  void note_store(u32 bytes_before, const CpuRegisters& registers);
  /// The pipe's bytes are about to become those of the stream from this offset on.
  void note_burst(u64 offset);
  /// Nothing for a command that was written long ago, or that reached the GPU by way of another
  /// FIFO.
  std::optional<SourceLine> locate(u64 offset) const;

 private:
  /// From this byte on, until the next of these, bytes were written by this call.
  struct Change {
    u64 offset = 0;
    u32 call = 0;  ///< The instruction's address; 0 if it is unknown.
  };

  bool is_in_gx(u32 address);
  u32 find_call(const CpuRegisters& registers);

  const Ram& ram_;
  const Symbols& symbols_;
  std::unordered_map<u32, bool> is_in_gx_;
  u32 latest_store_ = 0;
  std::vector<Change> in_pipe_;
  std::deque<Change> in_stream_;
};

}  // namespace vaquita::console
