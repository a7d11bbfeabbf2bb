// The window's loop: events in, then the gallery, the picture or the debugger out.
#pragma once

#include "stream/live/live_source.hpp"
#include "viewer/debugger/debugger.hpp"
#include "viewer/file_watch.hpp"
#include "viewer/gallery.hpp"
#include "viewer/lesson/lesson_panel.hpp"
#include "viewer/lesson/picture_drag.hpp"
#include "viewer/transport/transport.hpp"
#include "viewer/window/gui.hpp"
#include "viewer/window/notices.hpp"
#include "viewer/window/pacer.hpp"
#include "viewer/window/widgets.hpp"

namespace vaquita::viewer {

inline constexpr Point player_size{960, 720};
inline constexpr Point wide_size{1280, 720};

class App {
 public:
  App(const ViewerOptions& options, Point size, Page* page = nullptr);

  void open(const std::shared_ptr<Source>& source, inspect::SessionHooks hooks = {});
  /// Watches a file, and opens `playable` again when it changes.
  void watch(const Playable& playable);
  void open_gallery(std::vector<Playable> playables);

  /// Takes events, draws the window once, and waits until the next frame is due.
  void tick();
  /// Ticks until the window is closed. Throws Error if that was on a stream at fault.
  void run();
  /// Not where the window belongs to one running program.
  bool takes_dropped_files = true;
  bool closed() const { return closed_; }

  // For a page, which keeps the loop to itself and must never be kept waiting.
  /// What the page's address and history stand for.
  struct Place {
    std::string lesson{};  ///< Empty for the gallery, and for a file.
    std::vector<std::string> settings{};
    bool is_file = false;
  };
  /// Does whatever is due, and says whether it has drawn the window.
  bool take_turn();
  Place place() const;
  /// Opens the lesson, or else the gallery. False if it has stayed for the sake of unsaved edits.
  bool visit(const Place& place);
  /// Says whether it has opened. If not, the user has been told why.
  bool open_file(const std::filesystem::path& file);
  bool has_unsaved_edits() const { return transport_ && transport_->session().unsaved(); }
  Notices& notices() { return notices_; }

  // For a live source.
  /// Ticks until the source is due to run on. False once the window has been closed.
  bool wait_for_retrace();
  /// Lets the source run for one retrace. False once it has ended.
  bool run_to_retrace();
  /// Shows this picture in place of the current frame's.
  void show_instead(const Image& picture);
  /// A press that is over within one retrace still counts, until the next.
  std::optional<LiveWindow::Pointer> pointer() const;
  bool key_down(int scancode) const;

 private:
  struct Shortcut;

  static constexpr int redraws_after_event = 3;
  /// In seconds. However long a frame stays up, the window keeps answering.
  static constexpr double longest_wait = 0.1;
  static const std::vector<Shortcut>& shortcuts();

  void take_events();
  void take(const SDL_Event& event);
  void press(const SDL_Keysym& key);

  /// Takes events, draws the window once, and sets the time of the next frame.
  void refresh();
  /// Whether nothing is playing.
  bool rests() const;
  void wait();
  bool next_frame_is_due() const;
  /// Lets a program run on, if its next frame is wanted. False once it has ended.
  bool run_live_source();

  /// Says whether it has. If not, the user has been told why.
  bool switch_to(const Playable& playable, const std::vector<std::string>& settings = {});
  void reload_if_changed();
  void advance();
  void prepare_frame();
  bool in_debugger() const { return settings_.debugger && has_frame(); }
  bool has_frame() const { return transport_ && transport_->has_frame(); }
  void draw();
  void show_help();
  Box picture_box() const;
  std::string title();

  /// Null unless the source can have controls.
  Lesson* lesson() const;
  bool shows_lesson() const;
  /// To the right of the picture or, in a tall window, below it. Empty if it is not shown.
  Box lesson_box() const;
  void refresh_lesson();
  /// Hands the keys and the pad to a program that has asked for them.
  void give_input();
  /// Returns the lesson that the user has just picked instead, if any.
  const Playable* show_lesson();
  void step_course(int step);

  void toggle_debugger();
  void take_screenshot();
  void go_back();
  void return_to_gallery();
  bool may_discard_edits();

  ViewerOptions settings_;
  Screen screen_;
  Gui gui_;
  Notices notices_;
  Pacer pacer_;
  std::optional<Gallery> gallery_;
  std::unique_ptr<Transport> transport_;
  Debugger debugger_;
  LessonPanel lesson_panel_;
  PictureDrag picture_drag_;
  bool lesson_wanted_ = true;
  bool in_course_ = false;  ///< Whether the source is one of the gallery's.

  Playable watched_;
  FileWatch file_watch_;
  std::optional<std::string> source_fault_;
  std::exception_ptr source_error_;    ///< The same, if a live source has ended with it.
  LiveSource* live_source_ = nullptr;  ///< The transport's source, if it is a program.

  struct Presses {
    std::set<int> keys;
    Uint32 buttons = 0;
  };
  Presses presses_;  ///< Since the last retrace.

  ScreenImage picture_;
  std::optional<u64> picture_revision_;
  bool frame_is_timed_ = false;  ///< Whether the frame on the screen has been given its time.
  int redraws_ = 0;              ///< Still due. ImGui needs a few to lay itself out after an event.
  double drawn_at_ = 0;
  bool help_ = false;
  bool closed_ = false;
  std::optional<u64> warned_of_edits_;  ///< How many there were at the last warning.
};

}  // namespace vaquita::viewer
