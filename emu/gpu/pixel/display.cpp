#include "gpu/pixel/display.hpp"

namespace vaquita::core {

bool Display::continues(const CopyPlan& copy) const {
  constexpr s64 tallest_picture = 576;
  if (!open_ || stride_ == 0 || copy.stride != stride_ || copy.width != picture_.width)
    return false;
  if ((s64{copy.address} - address_) % stride_ != 0) return false;
  const s64 top = first_line_of(copy);
  const s64 bottom = top + copy.height;
  const bool extends_down = top > 0 && top <= picture_.height && bottom > picture_.height;
  const bool extends_up = top < 0 && bottom >= 0 && bottom < picture_.height;
  return (extends_down && bottom <= tallest_picture) ||
         (extends_up && picture_.height - top <= tallest_picture);
}

Rgba8* Display::admit(const CopyPlan& copy) {
  int top = 0;
  if (continues(copy)) {
    top = static_cast<int>(first_line_of(copy));
  } else {
    picture_.width = copy.width;
    picture_.height = 0;
    stride_ = copy.stride;
  }
  if (top <= 0) address_ = copy.address;
  if (top < 0) {
    picture_.pixels.insert(picture_.pixels.begin(), static_cast<std::size_t>(-top) * picture_.width,
                           {});
    picture_.height -= std::exchange(top, 0);
  }
  picture_.height = std::max(picture_.height, top + copy.height);
  picture_.pixels.resize(static_cast<std::size_t>(picture_.width) * picture_.height);
  open_ = true;
  return &picture_.at(0, top);
}

}  // namespace vaquita::core
