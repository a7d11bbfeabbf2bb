// One console, switched on: the CPU, the devices and the GPU, running a program.
#pragma once

#include <deque>
#include <set>

#include "analysis/hazards/checker.hpp"
#include "console/buffer_calls.hpp"
#include "console/call_sites.hpp"
#include "console/copy_on_screen.hpp"
#include "console/io_map.hpp"
#include "console/program.hpp"
#include "console/ram_screen.hpp"

namespace vaquita::console {

class Machine final : public Feed {
 public:
  Machine(Program& program, const GpuOptions& options);

  Player& player() override { return player_; }
  Stop run(Recording* recording) override;
  bool waits_for_screen() const override { return true; }
  std::shared_ptr<const Image> retouched_picture() const override {
    return copy_on_screen_.retouched();
  }
  std::optional<SourceLine> locate(u64 offset) const override { return call_sites_.locate(offset); }

 private:
  void wire_devices();
  void watch_symbols();
  void check_xfb_copy(const CopyPlan& copy, u64 offset);
  void print(std::string_view text);

  void give_findings();
  Stop next_stop();
  void run_to_stop();
  void run_cpu();
  void take_retrace();
  void show_copy();
  void check_progress();
  void end();
  [[noreturn]] void fail(const std::string& cause);

  Program& program_;
  const ProgramOptions& options_;
  Player player_;
  Board board_;
  std::optional<SdCard> card_;
  GpuLink link_;
  IoMap io_;
  Cpu cpu_;
  RamScreen screen_;
  RetraceFrames retrace_frames_{screen_};
  CopyOnScreen copy_on_screen_{board_.ram, io_.video, player_};
  CallSites call_sites_;
  std::optional<BufferCalls> buffer_calls_;
  std::optional<hazards::Checker> checker_;
  std::vector<Finding> new_findings_;

  std::set<std::string> warnings_;
  std::size_t printed_bytes_ = 0;
  std::string echo_;  ///< What printf has just printed, and a debugging port may now send again.

  std::deque<Stop> stops_;  ///< Those that have been reached, and not yet reported.
  bool retrace_came_ = false;
  bool ended_ = false;
  bool failed_ = false;
  u64 display_copies_ = 0;
  Cycles idle_at_last_retrace_ = 0;
  Cycles delay_at_last_retrace_ = 0;
  u64 retraces_without_interrupts_ = 0;
};

}  // namespace vaquita::console
