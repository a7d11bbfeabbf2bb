// The console that a homebrew program runs on. libogc's functions take no handle, so there is one.
#pragma once

#include <gccore.h>
#include <wiiuse/wpad.h>

#include <set>

#include "controller.hpp"
#include "ogc/gx/context.hpp"
#include "run_options.hpp"
#include "scheduler.hpp"

namespace vaquita::homebrew {

class Window;

/// What the video interface shows. Changes wait for VIDEO_Flush, and then for the retrace.
struct Scanout {
  GXRModeObj mode{};
  void* framebuffer = nullptr;
  bool black = true;
};

struct Video {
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
  u32 owner = 0;
  u32 locks = 0;
  std::vector<u32> waiting{};
};

class Machine final : private ogc::Host {
 public:
  Machine(RunOptions run_options, std::string name);
  ~Machine() override;

  /// Nothing if no controller is plugged in there.
  std::optional<Controller> controller(int channel) const;
  /// The window has been closed, or the last frame drawn.
  bool is_ending() const { return closed_for_ > 0 || finished_; }
  /// Prints a line on standard error, once.
  void notice(const std::string& message);
  /// Writes the recording, and closes the window. Frames after this go nowhere.
  void finish();

  const RunOptions options;
  Video video;
  Pads pads;
  Scheduler scheduler;
  ogc::Context gx;
  std::deque<SyncObject> sync_objects;
  powercallback on_power = nullptr;
  resetcallback on_reset = nullptr;
  Point text_area{640, 480};
  const u64 start_date;  ///< In seconds since 1970.
  Ticks time_base_offset = 0;

  /// Where hazards and notices go.
  std::function<void(const std::string&)> print;
  /// Sees every frame, whether it is saved or not.
  std::function<void(const Frame&)> watch;

 private:
  const GXRModeObj& video_mode() const override { return *VIDEO_GetPreferredMode(nullptr); }
  const void* framebuffer_on_screen() const override;
  void on_display_copy(ogc::DisplayCopy copy) override;
  void on_poke() override;
  void on_finding(const std::string& line) override;
  void on_notice(const std::string& message) override { notice(message); }

  void save_frame(ogc::DisplayCopy copy);
  Ticks retrace();
  void show();
  void count_idle_retrace();
  Window* window();
  [[noreturn]] void end_program();

  std::string name_;
  InputScript script_;
  std::unique_ptr<Window> window_;
  Capture recording_;
  std::set<std::string> notices_;
  std::size_t frames_ = 0;
  std::size_t idle_frames_ = 0;  ///< How far the script has gone on while nothing was drawn.
  std::size_t last_frame_;
  u32 idle_retraces_ = 0;
  u32 closed_for_ = 0;  ///< Retraces since the user closed the window.
  bool poked_ = false;
  bool finished_ = false;
};

/// Starts it, with the options on the command line, if nothing has yet.
Machine& machine();
/// Replaces it by one that has just been switched on.
Machine& restart_machine(const RunOptions& options);

}  // namespace vaquita::homebrew
