#include "stream/live/retrace_frames.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/digest.hpp"

namespace vaquita {
namespace {

// Only the retraces that the CPU waits for are counted where possible, since the number of those
// that pass while it loads or computes depends on its speed.

/// A program that uses GX may print over its pictures, and take a few retraces for each.
constexpr u64 waits_before_cpu_drawing = 8;
/// Two seconds.
constexpr u64 waits_before_stopped = 120;
/// Ten seconds, for a program that never waits.
constexpr u64 retraces_before_stopped = 600;
/// For a program that draws with the CPU and never waits.
constexpr u64 retraces_before_cpu_drawing = 120;

constexpr int blank_width = 640;
constexpr int blank_height = 480;

}  // namespace

void RetraceFrames::note_display_copy() {
  has_copied_ = true;
  gives_frames_ = false;
  retraces_ = waits_ = still_retraces_ = 0;
}

/// Empty if there is no picture, or it is blanked.
ByteSpan RetraceFrames::shown_bytes() {
  const std::optional<ScanOut> scan = screen_.scan_out();
  return scan && !scan->blanked ? screen_.bytes() : ByteSpan();
}

/// Whether the XFB on the screen has been written since any copy into it, and not merely cleared.
bool RetraceFrames::has_cpu_drawn() {
  const ByteSpan bytes = shown_bytes();
  return bytes.size() > ScanOut::bytes_per_pair &&
         !std::equal(bytes.begin() + ScanOut::bytes_per_pair, bytes.end(), bytes.begin()) &&
         screen_.is_written_by_cpu();
}

void RetraceFrames::look() {
  const std::optional<ScanOut> scan = screen_.scan_out();
  const ByteSpan bytes = shown_bytes();
  u64 now = 0;
  if (scan) {
    const std::array<u64, 4> shape{scan->stride, static_cast<u64>(scan->width),
                                   static_cast<u64>(scan->lines), scan->blanked};
    now = core::digest(bytes, core::digest(std::span<const u64>(shape)));
  }
  if (picture_ && std::exchange(digest_, now) == now) return;
  digest_ = now;
  still_retraces_ = 0;
  picture_ =
      std::make_shared<Image>(scan ? read_xfb(bytes, *scan) : Image(blank_width, blank_height));
}

std::shared_ptr<const Image> RetraceFrames::note_retrace(Activity activity) {
  const bool waited = activity != Activity::working;
  ++retraces_;
  ++still_retraces_;
  waits_ += waited ? 1 : 0;
  if (!gives_frames_) {
    const bool may_be_cpu_drawing = (has_copied_ ? waits_ >= waits_before_cpu_drawing : waited) ||
                                    retraces_ >= retraces_before_cpu_drawing;
    gives_frames_ = waits_ >= waits_before_stopped || retraces_ >= retraces_before_stopped ||
                    (may_be_cpu_drawing && has_cpu_drawn());
  }
  if (!gives_frames_) return {};
  look();
  // A title card that is held by a delay is one frame, as it would be if the GPU had drawn it.
  const bool is_held = activity == Activity::delaying && still_retraces_ != 0 &&
                       still_retraces_ < waits_before_stopped;
  return is_held ? nullptr : picture_;
}

}  // namespace vaquita
