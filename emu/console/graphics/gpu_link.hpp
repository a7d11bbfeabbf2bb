// Carries the FIFO's bytes to the Gpu.
//
// A Gpu is quick only when it gets many commands at once, while the FIFO delivers 32 bytes at a
// time. So the link reads each command as it arrives, only to upload the memory that it needs, and
// holds the commands back until one of them has an effect that the CPU could see. They then run as
// a Frame on a Player, exactly as they will when a recording of the run is replayed.
#pragma once

#include <deque>
#include <vaquita/gpu/gpu.hpp>

#include "console/bus/board.hpp"
#include "console/graphics/uploads.hpp"
#include "stream/pass_player.hpp"

namespace vaquita::console {

class GpuLink final : private Observer {
 public:
  /// With `console_speed`, signals come when the timing model says, and otherwise at once.
  GpuLink(Board& board, Player& player, bool console_speed);

  /// Takes bytes from the FIFO. It must not be paused.
  void receive(ByteSpan bytes);
  /// How many bytes it has taken.
  u64 received() const { return parsed_ + unparsed_.size(); }
  /// Drops a command that has only partly arrived.
  void abort() { unparsed_.clear(); }

  /// Whether a display copy has just run. Nothing more does until `resume`, which may pause again.
  bool is_paused() const { return paused_; }
  void resume();

  /// The Gpu, with every command so far carried out.
  Gpu& finished_gpu();
  /// The same for its timing model, which this switches on the first time.
  Timing& timing();
  /// Whether the GPU has no work left at this moment of the console's time.
  bool is_idle() const { return busy_until_ <= board_.clock.now(); }
  Cycles busy_until() const { return busy_until_; }
  /// When the latest draw command arrived; 0 if none has.
  Cycles latest_draw() const { return latest_draw_; }
  /// The program has waited for the retrace, by which time the GPU has long finished.
  void note_retrace();

  RamChecks& checks() { return uploads_.checks; }
  Recording* recording = nullptr;  ///< Where the commands go as they run, if anywhere.
  /// Called when a draw or a copy arrives, before it has any effect.
  std::function<void()> before_drawing = [] {};
  std::function<void()> on_pause = [] {};
  std::function<void(const Signal&)> on_signal = [](const Signal&) {};
  std::function<void(const Frame&)> on_commands = [](const Frame&) {};
  /// Called after each display copy, with its offset.
  std::function<void(const CopyPlan&, u64 offset)> on_xfb_written;

 private:
  struct TimedSignal {
    Cycles due = 0;
    Signal signal;
  };

  Watch watch() const override { return {.commands = false}; }
  void on_copy(const CopyPlan& copy) override;
  void on_token(u16 token, bool interrupt) override;
  void on_draw_done() override;

  void parse();
  bool take(const Command& command, bool in_list);
  void run_held_commands();
  void play_on();
  void follow_timing();
  void give_due_signals();

  Board& board_;
  Player& player_;
  PassPlayer passes_{player_};
  bool console_speed_;

  Decoder decoder_{Registers::startup()};
  std::vector<u8> unparsed_;
  u64 parsed_ = 0;  ///< The offset of the first of those.
  Recording held_;
  u64 held_from_ = 0;      ///< The offset of its first command.
  u64 listed_bytes_ = 0;   ///< Of the display lists that it calls.
  Cycles held_since_ = 0;  ///< When that arrived.
  Uploads uploads_{board_.ram, player_.memory(), held_};
  bool paused_ = false;
  Cycles latest_draw_ = 0;

  std::vector<std::pair<CopyPlan, u64>> copies_;  ///< Those that have run, and are not yet in RAM.
  std::vector<Signal> new_signals_;
  std::deque<TimedSignal> signals_;
  Timer signal_timer_{board_.clock, [this] { give_due_signals(); }};
  Cycles busy_until_ = 0;
  u64 gpu_cycle_ = 0;  ///< Timing::cycle when busy_until_ was last worked out.
  ObserverHandle observing_;
};

}  // namespace vaquita::console
