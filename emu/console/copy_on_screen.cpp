#include "console/copy_on_screen.hpp"

#include <utility>

#include "gx/frame_counter.hpp"

namespace vaquita::console {
namespace {

/// Half a second. A program that works on with no wait must not keep its picture from the window.
constexpr u64 most_retraces_before_shown = 30;

}  // namespace

void CopyOnScreen::note_copy(const CopyPlan& copy) {
  copied_ = player_.picture();
  stage_ = copied_ && !copied_->pixels.empty() ? Stage::copied : Stage::final;
  if (stage_ == Stage::final) return;
  const u32 address = player_.memory().physical(copy.address);
  const std::size_t frames = player_.frames().count();
  const bool is_further_pass = std::exchange(frames_, frames) == frames;
  xfb_ = {.address = is_further_pass ? std::min(xfb_.address, address) : address,
          .stride = copy.stride,
          .width = copied_->width,
          .lines = copied_->height};
  retraces_ = 0;
}

void CopyOnScreen::note_wait() {
  if (stage_ != Stage::copied) return;
  stage_ = Stage::waited;
  retouched_ = nullptr;
  if (ram_.has_changed(xfb_.address, xfb_.extent()))
    retouched_ = if_retouched(read_xfb(ram_.view(xfb_.address, xfb_.extent()), xfb_), *copied_);
}

bool CopyOnScreen::note_retrace() {
  const std::optional<ScanOut> shown = video_.scan_out();
  has_shown_picture_ |= shown && !shown->blanked;
  return stage_ == Stage::waited || ++retraces_ >= most_retraces_before_shown;
}

bool CopyOnScreen::finish() {
  if (stage_ == Stage::final) return false;
  // A program may ask for the start-up blanking to end, and make copies before its first wait. How
  // many of those the screen misses depends on the CPU's speed, so they are all shown.
  const bool heeds_blanking = stage_ == Stage::waited || has_shown_picture_;
  note_wait();
  stage_ = Stage::final;
  const std::optional<ScanOut> shown = video_.scan_out();
  if (heeds_blanking && shown && shown->blanked)
    retouched_ = if_retouched(Image(copied_->width, copied_->height), *copied_);
  return true;
}

}  // namespace vaquita::console
