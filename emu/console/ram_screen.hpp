// The XFB that the video interface shows, as it lies in the emulated RAM.
#pragma once

#include "console/devices/video.hpp"
#include "stream/live/retrace_frames.hpp"

namespace vaquita::console {

class RamScreen final : public Screen {
 public:
  RamScreen(Ram& ram, const VideoInterface& video) : ram_(ram), video_(video) {}

  std::optional<ScanOut> scan_out() const override { return video_.scan_out(); }

  ByteSpan bytes() override {
    const ScanOut scan = scan_out().value();
    return ram_.view(scan.address, scan.extent());
  }

  bool is_written_by_cpu() override {
    const ScanOut scan = scan_out().value();
    return ram_.has_changed(scan.address, scan.extent());
  }

 private:
  Ram& ram_;
  const VideoInterface& video_;
};

}  // namespace vaquita::console
