// The video interface.
#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {
namespace {

VideoInterface& video() { return runtime().video; }

const GXRModeObj& configured_mode() {
  return video().wanted.mode.fbWidth > 0 ? video().wanted.mode : *VIDEO_GetPreferredMode(nullptr);
}

}  // namespace

extern "C" {

void VIDEO_Init() {
  video().wanted.mode = *VIDEO_GetPreferredMode(nullptr);
  video().before_retrace = video().after_retrace = nullptr;
  video().retraces = 0;
}

GXRModeObj* VIDEO_GetPreferredMode(GXRModeObj* copy) {
  const std::array modes{&TVNtsc480IntDf, &TVNtsc480Prog, &TVPal576IntDfScale};
  GXRModeObj* mode = modes[static_cast<u32>(runtime().settings.television)];
  if (!copy) return mode;
  *copy = *mode;
  return copy;
}

u32 VIDEO_HaveComponentCable() { return runtime().settings.television == Television::progressive; }

void VIDEO_Configure(const GXRModeObj* mode) { video().wanted.mode = *mode; }

u32 VIDEO_GetCurrentTvMode() {
  const u32 standard = configured_mode().viTVMode / VI_TVMODE(1, 0);
  if (standard == VI_DEBUG) return VI_NTSC;
  return standard == VI_DEBUG_PAL ? VI_PAL : standard;
}

u32 VIDEO_GetVideoScanMode() { return configured_mode().viTVMode % VI_TVMODE(1, 0); }

u32 VIDEO_GetFrameBufferSize(const GXRModeObj* mode) {
  constexpr u32 overlap_of_passes = 4;
  return VIDEO_PadFramebufferWidth(mode->fbWidth) * VI_DISPLAY_PIX_SZ *
         (mode->xfbHeight + (mode->aa ? overlap_of_passes : 0));
}

void* SYS_AllocateFramebuffer(const GXRModeObj* mode) {
  const u32 size = VIDEO_GetFrameBufferSize(mode);
  void* framebuffer = std::aligned_alloc(line_size, size);
  if (!framebuffer) return nullptr;
  // What the heap held before would show in the picture, and differ from run to run.
  video().framebuffers.fill({static_cast<u8*>(framebuffer), size}, 0);
  runtime().gx.bridge.declare_framebuffer(host_bytes(framebuffer, size));
  return framebuffer;
}

void VIDEO_ClearFrameBuffer(const GXRModeObj* mode, void* framebuffer, u32 color) {
  video().framebuffers.fill({static_cast<u8*>(framebuffer), VIDEO_GetFrameBufferSize(mode)}, color);
}

void VIDEO_SetNextFramebuffer(void* framebuffer) {
  Bridge& bridge = runtime().gx.bridge;
  if (framebuffer && !bridge.framebuffer_of(framebuffer)) {
    bridge.checks().rules.check_alignment(
        access_of(BufferUse::framebuffer, host_bytes(framebuffer, 0), runtime().gx.site));
    bridge.declare_framebuffer(
        host_bytes(framebuffer, VIDEO_GetFrameBufferSize(&configured_mode())));
  }
  video().wanted.framebuffer = framebuffer;
}

// Only the stereoscopic modes, which no console has, read a second picture.
void VIDEO_SetNextRightFramebuffer(void* /*framebuffer*/) {}

void* VIDEO_GetNextFramebuffer() { return video().wanted.framebuffer; }
void* VIDEO_GetCurrentFramebuffer() { return video().shown.framebuffer; }

void VIDEO_SetBlack(bool black) { video().wanted.blanking = black ? Blanking::on : Blanking::off; }

void VIDEO_Flush() { video().flushed = video().wanted; }

void VIDEO_WaitVSync() {
  runtime().scheduler.wait([count = video().retraces] { return video().retraces != count; });
}

u32 VIDEO_GetNextField() {
  runtime().scheduler.poll();
  return video().retraces % 2 == 0 ? VI_FIELD_ABOVE : VI_FIELD_BELOW;
}

u32 VIDEO_GetCurrentLine() {
  Scheduler& scheduler = runtime().scheduler;
  scheduler.poll();
  constexpr u32 ntsc_lines_per_second = 15'734;
  constexpr Ticks ticks_per_line = ticks_per_second / ntsc_lines_per_second;
  return static_cast<u32>((scheduler.now() - scheduler.last_retrace()) / ticks_per_line);
}

VIRetraceCallback VIDEO_SetPreRetraceCallback(VIRetraceCallback callback) {
  return std::exchange(video().before_retrace, callback);
}

VIRetraceCallback VIDEO_SetPostRetraceCallback(VIRetraceCallback callback) {
  return std::exchange(video().after_retrace, callback);
}

}  // extern "C"
}  // namespace vaquita::ogc
