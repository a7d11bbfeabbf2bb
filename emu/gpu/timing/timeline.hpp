// Watches a Gpu, and works out when a console would have done each thing that it does.
#pragma once

#include <vaquita/gpu/gpu.hpp>

#include "gpu/timing/counter_bank.hpp"
#include "gpu/timing/ledger.hpp"
#include "gx/frame_counter.hpp"

namespace vaquita::timing {

/// A draw whose work is not known yet, because the Gpu defers it.
struct QueuedDraw {
  u64 number = 0;
  u64 offset = 0;
  DrawSetup setup;
  MapPlaces maps;
};

/// Some commands, and what the last of them does when its turn comes.
struct Step {
  Traffic traffic;
  std::variant<std::monostate, QueuedDraw, Signal, RegisterWrite, bp::TextureInvalidate> action;
};

/// A queue that keeps its storage, since a frame puts thousands of steps through it.
class StepQueue {
 public:
  bool empty() const { return steps_.empty(); }
  const Step& front() const { return steps_[first_]; }
  const Step& back() const { return steps_.back(); }
  void push_back(const Step& step) { steps_.push_back(step); }
  void pop_back() {
    steps_.pop_back();
    rewind_if_empty();
  }
  void pop_front() {
    ++first_;
    rewind_if_empty();
  }

 private:
  void rewind_if_empty() {
    if (first_ < steps_.size()) return;
    steps_.clear();
    first_ = 0;
  }
  std::vector<Step> steps_;
  std::size_t first_ = 0;
};

/// All that a snapshot has to hold.
struct TimelineState {
  TimelineState(const TimingOptions& timing, const Gpu& gpu);

  TimingOptions options;
  Ledger ledger;
  Costs costs;
  Pipeline pipeline;
  VertexCache vertex_cache;
  TextureCache texture_cache;
  CounterBank counters;
  FrameCounter frames;

  Traffic traffic;  ///< Of the commands that are in no step yet.
  StepQueue steps;  ///< From the first draw that the Gpu has not reported.
  std::deque<Signal> signals;
  u64 command_offset = 0;
  u64 budget_end = 0;  ///< The sum of all budgets.
  bool budgeted = false;
};

class Timeline final : public Timing, public Observer {
 public:
  Timeline(Gpu& gpu, const TimingOptions& options)
      : gpu_(gpu), state_(options, gpu), observing_(gpu.observe(*this)) {}

  // The Gpu must have finished its queue before each of these.
  void restart() { state_ = TimelineState(TimingOptions(state_.options), gpu_); }
  TimelineState snapshot() const;
  void restore(const TimelineState& state) { state_ = state; }

  /// Commands are taken, and signals given, with no regard to the time.
  void lift_budget();
  void extend_budget(u64 cycles);
  /// Whether the command processor is ready for more before the budget ends.
  bool wants_commands();
  /// The rest of the budget passes with no more commands.
  void starve();

  u64 cycle() const override { return totals()[Event::clocks]; }
  const FrameTiming& frame() const override { return state_.ledger.frame(); }
  const EventCounts& totals() const override { return state_.costs.totals(); }
  HardwareCounters counters() const override { return state_.counters.read(totals()); }
  void clear_counters() override { state_.counters.clear_shared(totals()); }
  void select_requests(RequestSelect select) override { state_.counters.select(select, totals()); }

 private:
  Watch watch() const override { return {.activity = true, .pixel = {}}; }
  void on_command(const CommandEvent& event) override;
  void on_activity(const DrawActivity& activity) override;
  void on_copy(const CopyPlan& copy) override;
  void on_display_copy(const CopyPlan& copy) override;
  void on_stream_end(ByteSpan unfinished) override;
  void on_token(u16 token, bool interrupt) override;
  void on_draw_done() override;

  void count_bytes(const CommandEvent& event);
  void load_xf(const command::LoadXf& load);
  void load_bp(const command::LoadBp& load);
  void end_step(decltype(Step::action) action = {});

  void run_ready_steps();
  void abandon_draws_before(u64 number);
  Job price(const Traffic& traffic);
  void run(const Job& job);
  void give_signals();
  void close_frame();

  Gpu& gpu_;
  TimelineState state_;
  ObserverHandle observing_;
};

}  // namespace vaquita::timing
