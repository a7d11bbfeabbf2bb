// The viewer's window, with the keyboard, the mouse and the game controllers.
#pragma once

#include <array>
#include <vaquita/viewer.hpp>

#include "controller.hpp"

namespace vaquita::homebrew {

class Window {
 public:
  Window(std::string name, const ViewerOptions& options);

  /// Keeps a frame for the next retrace, with its picture if the commands alone do not make that.
  void queue(const Frame& frame, const Image* picture);
  /// Shows what has been queued, and returns on time. False once the user has closed the window.
  bool retrace();
  /// Game controller number `channel`; the keyboard and the mouse join number 0.
  std::optional<Controller> controller(int channel) const;

 private:
  LiveWindow window_;
  // A television shows only the last of several copies between two retraces, so they go as one.
  std::vector<u8> commands_;
  std::vector<MemoryUpdate> updates_;
  std::optional<Image> picture_;
};

}  // namespace vaquita::homebrew
