// A grid of pictures to pick from.
#pragma once

#include <vaquita/viewer.hpp>

#include "viewer/window/screen.hpp"

namespace vaquita::viewer {

class Gallery {
 public:
  Gallery(const Screen& screen, std::vector<Playable> playables, GpuOptions gpu)
      : screen_(screen), playables_(std::move(playables)), gpu_(std::move(gpu)) {}

  /// Draws one more of the pictures, if any is missing, and says whether it did.
  bool prepare();
  /// Returns what the user has just picked, if anything.
  const Playable* show();

 private:
  bool show_card(std::size_t index, ImVec2 size);

  const Screen& screen_;
  std::vector<Playable> playables_;
  GpuOptions gpu_;
  std::vector<ScreenImage> pictures_;
};

}  // namespace vaquita::viewer
