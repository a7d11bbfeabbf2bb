// The video interface, as libogc's functions set it up, and the picture that it shows.
#pragma once

#include <gccore.h>

#include "ogc/bridge/host_memory.hpp"
#include "ogc/runtime/framebuffers.hpp"
#include "stream/live/retrace_frames.hpp"

namespace vaquita::ogc {

enum class Blanking : u8 {
  since_start,  ///< The screen is black, as the program has yet to call VIDEO_SetBlack.
  on,
  off,
};

struct VideoSetup {
  GXRModeObj mode{};
  void* framebuffer = nullptr;
  Blanking blanking = Blanking::since_start;
};

class VideoInterface final : public Screen {
 public:
  explicit VideoInterface(HostMemory& memory) : memory_(memory) {}

  std::optional<ScanOut> scan_out() const override;
  ByteSpan bytes() override { return read(shown); }
  bool is_written_by_cpu() override;

  /// A display copy has written the bytes of its line number `row`.
  void note_copy(u32 row, const u8* destination, ByteSpan line);
  /// What the screen will show in place of the latest display copy, which gave `copied`. Null if
  /// the program has neither blanked the screen nor drawn over the copy.
  std::shared_ptr<const Image> retouched(const Image& copied);

  // Changes wait for VIDEO_Flush, and then for the retrace.
  VideoSetup wanted;
  VideoSetup flushed;
  VideoSetup shown;
  u32 retraces = 0;
  VIRetraceCallback before_retrace = nullptr;
  VIRetraceCallback after_retrace = nullptr;
  Framebuffers framebuffers;

 private:
  ByteSpan read(const VideoSetup& setup);

  HostMemory& memory_;
  const u8* copied_line_ = nullptr;  ///< The first of the latest display copy.
};

}  // namespace vaquita::ogc
