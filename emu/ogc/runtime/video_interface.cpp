#include "ogc/runtime/video_interface.hpp"

namespace vaquita::ogc {
namespace {

ScanOut shape_of(const VideoSetup& setup) {
  const int width = std::min<int>(VIDEO_PadFramebufferWidth(setup.mode.fbWidth), VI_MAX_WIDTH_PAL);
  return {.stride = VIDEO_PadFramebufferWidth(setup.mode.fbWidth) * ScanOut::bytes_per_pixel,
          .width = width,
          .lines = std::min<int>(setup.mode.xfbHeight, VI_MAX_HEIGHT_PAL)};
}

/// Empty if there is no XFB, or no mode to give it a size.
ByteSpan memory_of(const VideoSetup& setup) {
  const ScanOut shape = shape_of(setup);
  if (setup.framebuffer == nullptr || shape.width == 0 || shape.lines == 0) return {};
  return host_bytes(setup.framebuffer, shape.extent());
}

}  // namespace

std::optional<ScanOut> VideoInterface::scan_out() const {
  if (memory_of(shown).empty()) return {};
  ScanOut scan = shape_of(shown);
  scan.blanked = shown.blanking != Blanking::off;
  return scan;
}

bool VideoInterface::is_written_by_cpu() {
  return framebuffers.is_written_by_cpu(memory_of(shown));
}

ByteSpan VideoInterface::read(const VideoSetup& setup) {
  const ByteSpan xfb = memory_of(setup);
  return framebuffers.read(xfb, memory_.declared_word(xfb.data()).value_or(0));
}

void VideoInterface::note_copy(u32 row, const u8* destination, ByteSpan line) {
  framebuffers.note_copy(destination, line);
  if (row == 0) copied_line_ = destination;
}

std::shared_ptr<const Image> VideoInterface::retouched(const Image& copied) {
  const u8* line = std::exchange(copied_line_, nullptr);
  if (flushed.blanking == Blanking::on && wanted.blanking == Blanking::on)
    return if_retouched(Image(copied.width, copied.height), copied);
  for (const VideoSetup* setup : {&wanted, &flushed, &shown}) {
    const ByteSpan xfb = memory_of(*setup);
    if (xfb.empty() || line < xfb.data() || line >= xfb.data() + xfb.size()) continue;
    if (!framebuffers.is_written_by_cpu(xfb)) return {};
    return if_retouched(read_xfb(read(*setup), shape_of(*setup)), copied);
  }
  return {};
}

}  // namespace vaquita::ogc
