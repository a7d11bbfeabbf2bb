// What stands in for the console round GX: its clock, video, controllers and power button.
// libogc's functions take no handle, so there is one.
#pragma once

#include <gccore.h>
#include <wiiuse/wpad.h>

#include <set>
#include <typeindex>

#include "ogc/gx/context.hpp"
#include "ogc/runtime/scheduler.hpp"
#include "ogc/runtime/settings.hpp"
#include "ogc/runtime/video_interface.hpp"
#include "stream/feed.hpp"
#include "stream/live/live_source.hpp"

namespace vaquita::ogc {

struct Pads {
  std::array<PADStatus, PAD_CHANMAX> now{};
  std::array<u16, PAD_CHANMAX> buttons_before{};
  std::array<WPADData, WPAD_MAX_WIIMOTES> remotes{};
  std::array<bool, WPAD_MAX_WIIMOTES> speakers{};
};

class Runtime final : private Host {
 public:
  Runtime(Settings run_settings, const GpuOptions& gpu);

  /// Nothing if no controller is plugged in there.
  std::optional<Controller> controller(int channel) const;
  /// The power button has been pressed, or the last frame drawn.
  bool is_ending() const { return power_pressed_ || finished_; }
  /// Prints a line on standard error, once.
  void notice(const std::string& message);

  // Both take effect when the program can next be interrupted.
  /// Tells the program to end, and ends it if it has not done so two seconds later.
  void press_power() { power_pressed_ = true; }
  void end_soon() { must_end_ = true; }
  /// The program has ended. What its exit handlers draw goes nowhere.
  void finish();
  /// Whether a hazard has ended a strict run.
  bool has_failed() const { return failed_; }

  /// What the screen shows in place of the latest display copy, as Feed::retouched_picture.
  std::shared_ptr<const Image> retouched_picture() const { return retouched_; }

  /// The state of one of libogc's libraries, which is made when it is first asked for.
  template <class State>
  State& state() {
    std::shared_ptr<void>& slot = states_[typeid(State)];
    if (!slot) slot = std::make_shared<State>();
    return *static_cast<State*>(slot.get());
  }

  const Settings settings;
  Pads pads;
  LiveSource::Controllers controllers;  ///< As the player holds them, without the script.
  Scheduler scheduler;
  Context gx;
  VideoInterface video{gx.memory};
  powercallback on_power = nullptr;
  resetcallback on_reset = nullptr;
  const u64 start_date;  ///< In seconds since 1970.
  Ticks time_base_offset = 0;

  /// Where hazards and notices go.
  std::function<void(const std::string&)> print;
  /// Called at each display copy with its pass's commands, and with none at each other stop. The
  /// program waits meanwhile.
  std::function<void(Feed::Stop, const Frame&)> on_stop;

 private:
  const GXRModeObj& video_mode() const override { return *VIDEO_GetPreferredMode(nullptr); }
  const void* framebuffer_on_screen() const override;
  double seconds_since_retrace() const override;
  void on_pass(const Frame& commands) override;
  void after_display_copy() override;
  void before_draw() override { show_display_copy(); }
  void on_poke() override;
  void on_notice(const std::string& message) override { notice(message); }

  void report(const Finding& finding);
  Ticks retrace();
  void follow_power_button();
  void stop_for_frontend(Feed::Stop stop, const Frame& commands = {});
  void show_display_copy();
  void give_retrace_frame();
  void check_progress();
  [[noreturn]] void end_program();

  std::set<std::string> notices_;
  std::unordered_map<std::type_index, std::shared_ptr<void>> states_;
  RetraceFrames retrace_frames_{video};
  std::size_t frames_ = 0;  ///< How many have begun.
  bool has_copied_ = false;
  bool copy_awaits_screen_ = false;
  std::shared_ptr<const Image> retouched_;
  u32 retraces_since_power_ = 0;
  bool power_pressed_ = false;
  bool must_end_ = false;
  bool finished_ = false;
  bool failed_ = false;
};

/// The one runtime. The first call starts it, through `start_runtime` if that has been set.
Runtime& runtime();
inline Scheduler& scheduler() { return runtime().scheduler; }
/// Replaces it by one that has just been switched on.
Runtime& restart_runtime(const Settings& settings, const GpuOptions& gpu = {});
/// It must bring about a call of restart_runtime. A plain pointer, so that it can be set before the
/// program's own constructors run, which may use libogc.
extern void (*start_runtime)();

}  // namespace vaquita::ogc
