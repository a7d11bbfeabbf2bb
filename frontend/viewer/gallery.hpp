// A grid of pictures to pick from, numbered as a course.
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
  /// The arrows, Home and End move the selection. Enter and Space pick it, and then it is returned.
  const Playable* press(SDL_Keycode key);

  /// Null if there is none of that name.
  const Playable* find(std::string_view name) const;
  /// Says whether it is one of the gallery's own.
  bool select(const Playable& playable);
  /// The one that is `step` on from the selection. Null past either end.
  const Playable* neighbour(int step) const;
  /// Such as "3 of 14".
  std::string progress() const;

 private:
  void show_heading() const;
  bool show_card(std::size_t index, ImVec2 size);

  const Screen& screen_;
  std::vector<Playable> playables_;
  GpuOptions gpu_;
  std::vector<ScreenImage> pictures_;
  std::size_t selected_ = 0;
  int columns_ = 1;
  bool reveal_ = false;  ///< Whether the selection has moved, and must be scrolled into view.
};

}  // namespace vaquita::viewer
