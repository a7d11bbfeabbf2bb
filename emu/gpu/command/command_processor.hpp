// The command processor (CP): takes the stream's bytes, and has each command carried out.
//
// Register writes take effect at once, in ChipState. Draws go to the DrawQueue, and a command that
// needs their result, such as a copy, has the queue drawn first.
#pragma once

#include "base/aligned.hpp"
#include "gpu/command/draw_queue.hpp"

namespace vaquita::core {

class CommandProcessor : public AlignedByHand {
 public:
  CommandProcessor(Memory& memory, const GpuOptions& options);

  void reset(const Registers& registers, ByteSpan tmem);
  void restore(const ChipState& state);
  /// With `one_pass`, stops after a display copy and says whether it did.
  bool write(ByteSpan bytes, bool one_pass = false);
  void abandon_list() { state_.paused_list.reset(); }
  void note_scan_out();
  void end_stream();
  /// Draws what is queued, and gives the state that results.
  ChipState& finish();

  const ChipState& state() const { return state_; }
  const Memory& memory() const { return memory_; }
  DrawQueue& queue() { return queue_; }
  ObserverHandle observe(Observer& observer);

 private:
  /// Completes a command whose first bytes came earlier, and returns the bytes after it.
  ByteSpan complete_command(ByteSpan bytes);
  /// Runs whole commands until the pass ends, and returns the bytes that are left.
  ByteSpan run_stream(ByteSpan bytes);
  /// Runs the commands that only change registers, with no word to observers, and returns the
  /// bytes from the first other command on.
  ByteSpan load_registers(ByteSpan bytes);
  /// `list_address` is null unless the command lies in a display list.
  template <class Operation>
  [[gnu::always_inline]] inline void run(const Operation& operation, ByteSpan bytes,
                                         const u32* list_address);
  [[gnu::noinline]] void report(const Command& command, const u32* list_address) const;
  [[noreturn, gnu::noinline]] void refuse_opcode(u8 opcode, const u32* list_address) const;

  void load(const command::LoadCp& write);
  void load(const command::LoadXf& words);
  void load(const command::LoadBp& write);
  [[gnu::noinline]] void load_indexed(const command::LoadIndexed& indexed);
  [[gnu::noinline]] void call_list(const command::CallList& call);
  void run_list(PausedList list);
  [[gnu::noinline]] void act_on_write(u32 address);
  [[gnu::noinline]] void draw(const command::Draw& draw);
  void copy();
  void update_watch();

  void check_range(MemoryRange range, std::string_view what);
  /// Draws what is queued because a command needs it, which is a checkpoint for the work limit.
  void wait_for_drawing();
  void check_work();
  void require_rgb_format();
  [[noreturn]] void fail(Fault fault, const std::string& cause) const;
  [[gnu::noinline]] void warn(Fault fault, const std::string& cause) const;

  Memory& memory_;
  ChipState state_;
  std::shared_ptr<ObserverList> observers_ = std::make_shared<ObserverList>();
  DrawQueue queue_;
  u64 command_offset_ = 0;  ///< Of the command that is running, or of the call to its list.
  bool one_pass_ = false;
  bool pass_ended_ = false;  ///< With one_pass_, a display copy has run.
};

}  // namespace vaquita::core
