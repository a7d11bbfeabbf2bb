// Watches the calls by which an executable allocates buffers and gives them to libogc. They show
// what no command does: how large a buffer is, and the low bits of its address, which libogc drops.
#pragma once

#include <set>

#include "console/call_sites.hpp"
#include "console/graphics/ram_checks.hpp"

namespace vaquita::console {

class BufferCalls {
 public:
  /// It must last for as long as the CPU runs.
  BufferCalls(Cpu& cpu, const Symbols& symbols, CallSites& call_sites, RamChecks& checks);

 private:
  void watch(std::string_view function, std::function<void(const CpuRegisters&)> reached);
  void note_allocation(const CpuRegisters& registers);

  Cpu& cpu_;
  const Symbols& symbols_;
  RamChecks& checks_;
  /// The calls of memalign that have not returned, by the stack pointer of the thread that made it.
  std::map<u32, hazards::HeapBlock> allocating_;
  std::set<u32> watched_returns_;
};

}  // namespace vaquita::console
