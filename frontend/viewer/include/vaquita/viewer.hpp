// The window: a player with the frame debugger behind one key. Link vaquita::viewer.
// Call it from the program's main thread, and open one window at a time.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vaquita/gpu.hpp>
#include <vaquita/stream/source.hpp>

namespace vaquita {

namespace viewer {
class LiveState;
}

struct ViewerOptions {
  GpuOptions gpu{};
  bool debugger = false;        ///< Open the debugger on the first frame.
  bool paused = false;          ///< Stop on the first frame.
  bool loop = true;             ///< Start again after the last frame.
  bool widescreen = false;      ///< Stretch the picture to 16:9, not 4:3.
  bool console_speed = false;   ///< Hold each frame for as many retraces as a console would need.
  std::size_t first_frame = 0;  ///< Not for a LiveWindow.
  double scale = 0;             ///< Of the text and panels; 0 follows the screen.
};

/// Whether a window can be opened.
bool has_display();

/// Plays a source in a window until the user closes it. Throws Error if there is no display, or
/// if the window is closed on a stream that has gone wrong.
void play(Source& source, const ViewerOptions& options = {});
inline void play(Source&& source, const ViewerOptions& options = {}) { play(source, options); }

/// Something that the window can open by itself, as often as it needs to.
struct Playable {
  std::function<std::unique_ptr<Source>()> open;
  std::filesystem::path file{};  ///< If given, it is opened again whenever this file changes.
  std::string name{};            ///< For the gallery.
  std::string summary{};
};

/// A .dff, a .gxs, an executable or a model. It is read whole, so it may be overwritten while it
/// plays.
Playable playable_file(const std::filesystem::path& file);

void play(const Playable& playable, const ViewerOptions& options = {});
/// Shows a picture of each, and plays the one that the user picks.
void play_gallery(const std::vector<Playable>& playables, const ViewerOptions& options = {});

/// A window for a program that owns the main loop and hands over each frame as it makes it.
///
/// The window's own keys are function keys, so every other key is the program's. It runs SDL's
/// event loop and initialises game controllers; the program opens and polls those by itself.
class LiveWindow {
 public:
  /// Throws Error if there is no display.
  LiveWindow(std::string name, const StartState& start, const ViewerOptions& options = {});
  ~LiveWindow();

  /// Draws a frame, and returns at the next retrace (60 Hz, or 50 for a PAL picture) or, if the
  /// user has paused, when they go on. False once the window has been closed.
  ///
  /// The player shows `picture`, if given, in place of what the frame draws: CPU pokes into the EFB
  /// are no part of a Frame.
  bool present(Frame frame, const Image* picture = nullptr);
  /// The same for a retrace at which the program has nothing new to show.
  bool wait_for_retrace();

  struct Pointer {
    float x = 0;  ///< From 0 to 1 across the picture, whatever the window's size.
    float y = 0;
    bool left = false;
    bool middle = false;
    bool right = false;
  };
  /// Nothing while the mouse is outside the picture.
  std::optional<Pointer> pointer() const;
  /// Takes an SDL_Scancode. False for every key while the user types into the debugger.
  bool key_down(int scancode) const;

 private:
  std::unique_ptr<viewer::LiveState> live_;
};

}  // namespace vaquita
