#include "console/call_sites.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace vaquita::console {
namespace {

constexpr std::size_t most_changes = 1 << 20;
constexpr std::size_t deepest_stack = 16;
constexpr u32 instruction_size = 4;

/// Calls `visit(address)` for the current instruction and then for each call that led to it, until
/// it returns false.
///
/// The word at the stack pointer is the address of the caller's frame, whose second word is the
/// return address. A function that calls nothing never stores that, and has it in the link register
/// instead.
void walk_stack(const CpuRegisters& registers, const Ram& ram, auto&& visit) {
  if (!visit(registers.pc) || !visit(registers.lr - instruction_size)) return;
  u32 frame = registers.gpr[1];
  for (std::size_t depth = 0; depth < deepest_stack; ++depth) {
    frame = ram.read32(physical_address(frame));
    const u32 return_address = ram.read32(physical_address(frame) + 4);
    if (frame == 0 || frame == UINT32_MAX ||
        !ram.contains(physical_address(return_address), instruction_size) || return_address == 0)
      return;
    if (depth == 0 && return_address == registers.lr) continue;
    if (!visit(return_address - instruction_size)) return;
  }
}

SourceLine source_line(const Symbols::Location& location) {
  return {location.file, location.line, location.function};
}

}  // namespace

std::string describe_stack(const CpuRegisters& registers, const Ram& ram, const Symbols& symbols) {
  std::vector<std::string> calls;
  const std::string_view innermost = symbols.locate(registers.pc).function;
  int visits = 0;
  walk_stack(registers, ram, [&](u32 address) {
    const auto location = symbols.locate(address);
    // After a call has returned, the link register points into the function itself.
    const bool is_stale_link =
        ++visits == 2 && !innermost.empty() && location.function == innermost;
    if (is_stale_link) return true;
    calls.push_back(location.function.empty() ? fmt::format("{:#010x}", address)
                                              : source_line(location).describe());
    return location.function != "main";
  });
  return fmt::format("{}", fmt::join(calls, ", called from "));
}

bool CallSites::is_in_gx(u32 address) {
  if (is_in_gx_.size() == most_changes) is_in_gx_.clear();
  const auto [entry, is_new] = is_in_gx_.try_emplace(address);
  if (is_new) {
    const std::string_view function = symbols_.locate(address).function;
    entry->second = function.starts_with("GX_") || function.starts_with("__GX") ||
                    function.starts_with("__Write") || function == "VIDEO_SetNextFramebuffer";
  }
  return entry->second;
}

u32 CallSites::find_call(const CpuRegisters& registers) {
  u32 call = 0;
  walk_stack(registers, ram_, [&](u32 address) {
    if (!is_in_gx(address)) call = address;
    return call == 0;
  });
  return call;
}

SourceLine CallSites::caller(const CpuRegisters& registers) {
  return source_line(symbols_.locate(find_call(registers)));
}

void CallSites::note_store(u32 bytes_before, const CpuRegisters& registers) {
  // What is left from a burst that went elsewhere says nothing of this one.
  if (bytes_before <= std::exchange(latest_store_, bytes_before)) in_pipe_.clear();
  const u32 call = find_call(registers);
  if (in_pipe_.empty() || in_pipe_.back().call != call) in_pipe_.push_back({bytes_before, call});
}

void CallSites::note_burst(u64 offset) {
  // An aborted command takes the stream back.
  while (!in_stream_.empty() && in_stream_.back().offset >= offset) in_stream_.pop_back();
  for (const Change& change : in_pipe_) in_stream_.push_back({offset + change.offset, change.call});
  in_stream_.push_back({offset + Io::burst_size, 0});
  in_pipe_.clear();
  while (in_stream_.size() > most_changes) in_stream_.pop_front();
}

std::optional<SourceLine> CallSites::locate(u64 offset) const {
  const auto after = std::ranges::upper_bound(in_stream_, offset, {}, &Change::offset);
  if (after == in_stream_.begin() || std::prev(after)->call == 0) return {};
  const auto location = symbols_.locate(std::prev(after)->call);
  if (location.function.empty()) return {};
  return source_line(location);
}

}  // namespace vaquita::console
