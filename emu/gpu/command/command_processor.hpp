#pragma once

#include "gpu/command/draw_queue.hpp"

namespace vaquita::core {

/// The command processor: takes bytes, and has each command carried out.
class CommandProcessor {
 public:
  CommandProcessor(Memory& memory, const GpuOptions& options);

  void reset(const Registers& registers, ByteSpan tmem);
  void restore(const ChipState& state);
  void write(ByteSpan bytes);
  void end_stream();
  /// Draws what is queued, and gives the state that results.
  ChipState& finish();

  const ChipState& state() const { return state_; }
  const Memory& memory() const { return memory_; }
  DrawQueue& queue() { return queue_; }
  void add_observer(Observer& observer);
  void remove_observer(const Observer& observer);

 private:
  /// Completes a command whose first bytes came earlier, and returns the bytes after it.
  ByteSpan complete_command(ByteSpan bytes);
  void run_from_stream(const Command& command);
  void run(const Command& command, std::optional<u32> list_address);

  void load_xf(u32 address, const command::LoadXf& words);
  void load_indexed(const command::LoadIndexed& load);
  void call_list(const command::CallList& call);
  void load_bp(const command::LoadBp& load);
  void draw(const command::Draw& draw);
  void copy();
  void close_picture();

  void check_range(MemoryRange range, std::string_view what);
  void check_work();
  void require_rgb_format();
  [[noreturn]] void fail(Fault fault, const std::string& cause) const;
  void warn(Fault fault, const std::string& cause) const;

  Memory& memory_;
  ChipState state_;
  ObserverList observers_;
  DrawQueue queue_;
  u64 command_offset_ = 0;
};

}  // namespace vaquita::core
