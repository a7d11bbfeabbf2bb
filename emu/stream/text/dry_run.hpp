// What a draw's bytes mean depends on every command before it. The assembler and the disassembler
// both ask a DryRun, so they agree even about a stream that is out of step.
#pragma once

#include <functional>
#include <vaquita/gx/commands.hpp>
#include <vaquita/stream/source.hpp>

#include "gx/frame_counter.hpp"

namespace vaquita::text {

/// Keeps the registers and memory as a stream would leave them, without drawing.
class DryRun {
 public:
  explicit DryRun(const StartState& start);

  /// Takes bytes in any split.
  void feed(ByteSpan bytes);

  bool inside_command() const { return !partial_.empty(); }
  /// How many more bytes that command needs, as far as can be told.
  std::size_t missing() { return decoder_.measure(partial_) - partial_.size(); }
  std::optional<Command> decode(ByteSpan bytes) { return decoder_.decode(bytes); }

  const Registers& registers() const { return decoder_.registers(); }
  Memory& memory();
  u64 display_copies() const { return display_copies_; }
  StreamPosition position() const { return position_; }
  const FrameCounter& frames() const { return frames_; }
  /// Says that no more bytes will come.
  void end_stream() { frames_.close(); }

  /// Sees each command of a display list, after it has been applied.
  std::function<void(const Command&)> on_list_command;
  /// Called after each display copy.
  std::function<void()> on_display_copy;

 private:
  void run(const Command& command);
  void apply(const Command& command);

  Decoder decoder_;
  std::vector<u8> partial_;
  Console console_;
  MemorySize memory_size_;
  std::optional<Memory> memory_;  ///< Made when it is first needed.
  u64 list_budget_;
  u64 display_copies_ = 0;
  StreamPosition position_;  ///< Just past the last whole command that was fed.
  FrameCounter frames_;
};

}  // namespace vaquita::text
