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

  bool is_live() const final { return true; }
  std::optional<std::size_t> frame_count() const final { return {}; }
  /// Runs the program and records it, for the tools that read commands and need no picture.
  std::optional<Frame> next() final;
  /// Throws Error once next() has started the program.
  void rewind() final;

 private:
  std::optional<Playback> recorder_;
};

}  // namespace vaquita
