// A program that runs on an emulated console, and drives the Gpu itself.
#pragma once

#include <vaquita/stream/playback.hpp>

#include "stream/live/controller.hpp"

namespace vaquita {

/// Its `run` gives a Feed that stops at every display copy and every retrace. Whoever plays it
/// hands it the player's input between two stops.
class LiveSource : public Source {
 public:
  static constexpr std::size_t controller_ports = 4;
  /// Nothing for a port with no controller in it.
  using Controllers = std::array<std::optional<Controller>, controller_ports>;

  virtual void set_controllers(const Controllers& controllers) = 0;

  /// Whether its own clock already waits for the GPU as a console's would.
  virtual bool keeps_console_time() const { return false; }

  bool is_live() const final { return true; }
  std::optional<std::size_t> frame_count() const final { return {}; }
  /// Runs the program and records it, for the tools that read commands and need no picture.
  std::optional<Frame> next() final;
  /// `run` throws Error if the program cannot be started again.
  void rewind() final { recorder_.reset(); }

 private:
  std::optional<Playback> recorder_;
};

/// Throws Error for a frame that a capture cannot hold.
void require_recordable(const Source& source, const Picture& picture);

}  // namespace vaquita
