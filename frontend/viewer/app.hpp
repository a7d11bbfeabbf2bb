// The window's loop: events in, then the gallery, the picture or the debugger out.
#pragma once

#include "viewer/debugger/debugger.hpp"
#include "viewer/gallery.hpp"
#include "viewer/notices.hpp"
#include "viewer/playback.hpp"
#include "viewer/window/gui.hpp"
#include "viewer/window/pacer.hpp"
#include "viewer/window/widgets.hpp"

namespace vaquita::viewer {

inline constexpr Point player_size{960, 720};
inline constexpr Point wide_size{1280, 720};

using FileVersion = std::pair<std::uintmax_t, std::filesystem::file_time_type>;

class App {
 public:
  App(const ViewerOptions& options, Point size);

  void open(std::shared_ptr<Source> source);
  /// Watches a file, and opens `playable` again when it changes.
  void watch(const Playable& playable);
  void open_gallery(std::vector<Playable> playables);

  /// Takes events, draws the window once, and waits until the next frame is due.
  void tick();
  /// Ticks until the window is closed. Throws Error if that was on a stream at fault.
  void run();
  bool closed() const { return closed_; }

  // For a running program.
  Playback* playback() { return playback_.get(); }
  void catch_up(const Image* picture);
  /// A press that is over within one retrace still counts, until this is called.
  void forget_presses() { presses_ = {}; }
  std::optional<LiveWindow::Pointer> pointer() const;
  bool key_down(int scancode) const;

 private:
  struct Shortcut;
  static const std::vector<Shortcut>& shortcuts();

  void take_events();
  void take(const SDL_Event& event);
  void press(const SDL_Keysym& key);
  void wait();

  void switch_to(const Playable& playable);
  void reload_if_changed();
  void advance();
  void prepare_frame();
  void update_picture(const Image& picture);
  void draw();
  void show_help();
  Box picture_box() const;
  std::string title();

  void toggle_debugger();
  void take_screenshot();
  void go_back();
  bool may_discard_edits();

  ViewerOptions settings_;
  Screen screen_;
  Gui gui_;
  Notices notices_;
  Pacer pacer_;
  std::optional<Gallery> gallery_;
  std::unique_ptr<Playback> playback_;
  Debugger debugger_;

  std::optional<Playable> watched_;
  std::optional<FileVersion> watched_version_;
  std::optional<std::string> source_fault_;

  struct Presses {
    std::set<int> keys;
    Uint32 buttons = 0;
  };
  Presses presses_;

  Texture picture_;
  std::optional<u64> picture_revision_;
  int passes_skipped_ = 0;
  bool paced_ = false;  ///< Whether the frame on the screen has been given its time.
  int redraws_ = 0;     ///< ImGui takes a few frames to settle after an event.
  bool help_ = false;
  bool closed_ = false;
  std::optional<u64> warned_of_edits_;
};

}  // namespace vaquita::viewer
