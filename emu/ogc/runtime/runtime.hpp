// What stands in for the console round GX: its clock, video, controllers and power button.
// libogc's functions take no handle, so there is one.
#pragma once

#include <gccore.h>
#include <wiiuse/wpad.h>

#include <set>

#include "ogc/gx/context.hpp"
#include "ogc/runtime/scheduler.hpp"
#include "ogc/runtime/settings.hpp"
#include "stream/feed.hpp"
#include "stream/live/live_source.hpp"

namespace vaquita::ogc {

/// What the video interface shows. Changes wait for VIDEO_Flush, and then for the retrace.
struct Scanout {
  GXRModeObj mode{};
  void* framebuffer = nullptr;
  bool black = true;
};

struct VideoInterface {
  Scanout wanted;
  Scanout flushed;
  Scanout shown;
  u32 retraces = 0;
  VIRetraceCallback before_retrace = nullptr;
  VIRetraceCallback after_retrace = nullptr;
};

struct Pads {
  std::array<PADStatus, PAD_CHANMAX> now{};
  std::array<u16, PAD_CHANMAX> buttons_before{};
  std::array<WPADData, WPAD_MAX_WIIMOTES> remotes{};
};

/// A mutex, a condition or a thread queue.
struct SyncObject {
  bool recursive = false;
  bool destroyed = false;
  u32 owner = 0;
  u32 locks = 0;
  std::vector<u32> waiting{};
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

  const Settings settings;
  VideoInterface video;
  Pads pads;
  LiveSource::Controllers controllers;  ///< As the player holds them, without the script.
  Scheduler scheduler;
  Context gx;
  std::deque<SyncObject> sync_objects;
  powercallback on_power = nullptr;
  resetcallback on_reset = nullptr;
  Point text_area{640, 480};
  const u64 start_date;  ///< In seconds since 1970.
  Ticks time_base_offset = 0;

  /// Where hazards and notices go.
  std::function<void(const std::string&)> print;
  /// Called at each display copy with its pass's commands, and with none at each retrace and at the
  /// end. The program waits meanwhile.
  std::function<void(Feed::Stop, const Frame&)> on_stop;

 private:
  const GXRModeObj& video_mode() const override { return *VIDEO_GetPreferredMode(nullptr); }
  const void* framebuffer_on_screen() const override;
  void on_pass(const Frame& commands) override;
  void after_display_copy() override;
  void on_poke() override;
  void on_notice(const std::string& message) override { notice(message); }

  void report(const Finding& finding);
  Ticks retrace();
  void follow_power_button();
  void count_idle_retrace();
  [[noreturn]] void end_program();

  InputScript script_;
  std::set<std::string> notices_;
  std::size_t frames_ = 0;       ///< How many have had a display copy.
  std::size_t idle_frames_ = 0;  ///< How far the script has gone on while nothing was drawn.
  u32 idle_retraces_ = 0;
  u32 retraces_since_power_ = 0;
  bool power_pressed_ = false;
  bool must_end_ = false;
  bool finished_ = false;
  bool failed_ = false;
};

/// The one runtime. The first call starts it, through `start_runtime` if that has been set.
Runtime& runtime();
/// Replaces it by one that has just been switched on.
Runtime& restart_runtime(const Settings& settings, const GpuOptions& gpu = {});
/// It must bring about a call of restart_runtime. A plain pointer, so that it can be set before the
/// program's own constructors run, which may use libogc.
extern void (*start_runtime)();

}  // namespace vaquita::ogc
