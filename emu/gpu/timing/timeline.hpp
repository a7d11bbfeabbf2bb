// Watches a Gpu, and works out when a console would have done each thing that it does.
//
// Commands are seen as they are read, but what a draw cost is known only once the Gpu has drawn its
// queue. So commands are gathered into groups, which wait in order behind the first draw that has
// not been reported. Each group then becomes a Job (costs.hpp), is scheduled through the units
// (pipeline.hpp), and is charged to a draw or a copy (frame_profiler.hpp).
//
// The Timeline is an ordinary observer. No stage knows of it, and it changes no pixel.
#pragma once

#include <deque>
#include <vaquita/gpu/gpu.hpp>

#include "gpu/timing/counter_bank.hpp"
#include "gpu/timing/frame_profiler.hpp"
#include "gx/frame_counter.hpp"

namespace vaquita::timing {

/// A draw whose work is not known yet, because the Gpu defers it.
struct QueuedDraw {
  u64 number = 0;
  u64 offset = 0;
  DrawSetup setup;
};

/// Some commands, and what the last of them does when its turn comes.
struct CommandGroup {
  using Action = std::variant<std::monostate, QueuedDraw, Signal, RegisterWrite>;

  Traffic traffic;
  Action action;
};

/// All that a snapshot has to hold.
struct TimelineState {
  TimelineState(const TimingOptions& timing, const Gpu& gpu);

  TimingOptions options;
  FrameProfiler profiler;
  Costs costs;
  Pipeline pipeline;
  VertexCache vertex_cache;
  TextureCache texture_cache;
  CounterBank counters;
  FrameCounter frames;

  Traffic traffic;            ///< Of the commands that are in no group yet.
  Fifo<CommandGroup> groups;  ///< From the first draw that the Gpu has not reported.
  std::deque<Signal> signals;
  /// Only a snapshot from within a pass has these, since a Gpu that is restored forgets its own.
  core::PixelMap<u32> last_writers;
  u64 command_offset = 0;
  u64 budget_end = 0;  ///< The sum of all budgets.
  bool budgeted = false;
  std::optional<DrawSetup> setup;   ///< Of the latest draw, until a register is written.
  bool maps_may_have_moved = true;  ///< Since the latest draw.
};

class Timeline final : public Timing, public Observer {
 public:
  /// Without `writers`, which must be the Gpu's, no draw is told how many pixels it has kept.
  Timeline(Gpu& gpu, const TimingOptions& options, std::optional<core::WriterCounter> writers = {})
      : gpu_(gpu),
        registers_(gpu.registers()),
        writers_(std::move(writers)),
        state_(options, gpu),
        observing_(gpu.observe(*this)) {}

  // The Gpu must have finished its queue before each of these.
  void restart() { state_ = TimelineState(TimingOptions(state_.options), gpu_); }
  TimelineState snapshot() const;
  void restore(const TimelineState& state);

  /// Commands are taken, and signals given, with no regard to the time.
  void lift_budget();
  void extend_budget(u64 cycles);
  /// Whether the command processor is ready for more before the budget ends.
  bool wants_commands();
  /// The rest of the budget passes with no more commands.
  void idle_until_budget_ends();

  /// As frame(), but it moves the lists out, which spares a huge frame a copy.
  FrameTiming take_frame() { return state_.profiler.take_frame(); }

  u64 cycle() const override { return totals()[Event::clocks]; }
  const FrameTiming& frame() const override { return state_.profiler.frame(); }
  const EventCounts& totals() const override { return state_.costs.totals(); }
  HardwareCounters counters() const override { return state_.counters.read(totals()); }
  void clear_counters() override { state_.counters.clear_shared(totals()); }
  void select_requests(RequestSelect select) override { state_.counters.select(select, totals()); }

 private:
  Watch watch() const override { return {.activity = true, .texture_tiles = true, .pixel = {}}; }
  void on_command(const CommandEvent& event) override;
  void on_texture_tiles(u64 draw, std::span<const TextureTile> tiles) override;
  void on_activity(const DrawActivity& activity) override;
  void on_copy(const CopyPlan& copy) override;
  void on_display_copy(const CopyPlan& copy) override;
  void on_scan_out() override;
  void on_stream_end(ByteSpan unfinished) override;
  void on_token(u16 token, bool interrupt) override;
  void on_draw_done() override;

  void count_bytes(const CommandEvent& event);
  void draw(const CommandEvent& event, const command::Draw& draw);
  void load_xf(const command::LoadXf& load);
  void load_bp(const command::LoadBp& load);
  void end_group(const CommandGroup::Action& action = {});

  void run_ready_groups();
  void abandon_draws_before(u64 number);
  Job job_for(const Traffic& traffic);
  void run(const Job& job);
  void give_signals();
  void close_frame();

  Gpu& gpu_;
  const Registers& registers_;
  std::optional<core::WriterCounter> writers_;
  TimelineState state_;
  ObserverHandle observing_;
};

}  // namespace vaquita::timing
