// The system and its settings, and what stands in for the devices that are missing.
#include <debug.h>
#include <dvm.h>
#include <fat.h>
#include <fmt/format.h>
#include <ogc/machine/processor.h>
#include <cstdarg>
#include <cstring>

#include "ogc/linux/standard_streams.hpp"
#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {
namespace {

bool report_no_card() {
  runtime().notice("there is no SD card or USB drive; fopen reads the desktop's own files");
  return false;
}

[[noreturn]] void refuse_register(u32 address) {
  throw Error(fmt::format(
      "the program uses the hardware register at {:#010x}, which a desktop lacks", address));
}

}  // namespace

extern "C" {

void SYS_Init() { runtime(); }

bool SYS_MainLoop() {
  runtime().scheduler.poll();
  return !runtime().is_ending();
}

void SYS_ResetSystem(s32 kind, u32 /*code*/, s32 /*force_menu*/) {
  // This kind only stops the system's services, and returns.
  if (kind != SYS_SHUTDOWN) std::exit(0);
}

powercallback SYS_SetPowerCallback(powercallback callback) {
  return std::exchange(runtime().on_power, callback);
}

resetcallback SYS_SetResetCallback(resetcallback callback) {
  return std::exchange(runtime().on_reset, callback);
}

u32 SYS_ResetButtonDown() { return 0; }

void SYS_Report(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::vfprintf(terminal(StandardStream::output), format, arguments);
  va_end(arguments);
}

void kprintf(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::vfprintf(stderr, format, arguments);
  va_end(arguments);
}

u32 SYS_GetFontEncoding() { return 0; }

u32 SYS_InitFont(sys_fontheader* /*font*/) {
  runtime().notice("there is no boot ROM, so SYS_InitFont fails");
  return 0;
}

void SYS_GetFontTexture(s32 /*character*/, void** /*image*/, s32* /*x*/, s32* /*y*/,
                        s32* /*width*/) {
  throw Error("SYS_GetFontTexture needs the boot ROM's font, which a desktop lacks");
}

s32 CONF_Init() { return CONF_ERR_OK; }
s32 CONF_GetAspectRatio() {
  return runtime().settings.widescreen ? CONF_ASPECT_16_9 : CONF_ASPECT_4_3;
}
s32 CONF_GetProgressiveScan() { return VIDEO_HaveComponentCable() != 0; }
s32 CONF_GetVideo() {
  return runtime().settings.television == Television::pal ? CONF_VIDEO_PAL : CONF_VIDEO_NTSC;
}
s32 CONF_GetRegion() { return CONF_GetVideo() == CONF_VIDEO_PAL ? CONF_REGION_EU : CONF_REGION_US; }
s32 CONF_GetEuRGB60() { return 0; }
s32 CONF_GetLanguage() { return CONF_LANG_ENGLISH; }

s32 CONF_GetDisplayOffsetH(s8* offset) {
  *offset = 0;
  return CONF_ERR_OK;
}

void DEBUG_Init(s32 /*device*/, s32 /*channel*/) {
  runtime().notice("there is no remote debugger; start the program under gdb");
}

int usb_isgeckoalive(s32 /*channel*/) { return 0; }
void usb_flush(s32 /*channel*/) {}

int usb_sendbuffer(s32 /*channel*/, const void* text, int size) {
  return static_cast<int>(
      std::fwrite(text, 1, std::max(size, 0), terminal(StandardStream::output)));
}

bool fatInitDefault() { return report_no_card(); }
bool fatInit(u32 /*cache_pages*/, bool /*set_default*/) { return report_no_card(); }
void fatUnmount(const char* /*name*/) {}

u32 read32(u32 address) { refuse_register(address); }
void write32(u32 address, u32 /*value*/) { refuse_register(address); }
void mask32(u32 address, u32 /*clear*/, u32 /*set*/) { refuse_register(address); }

}  // extern "C"
}  // namespace vaquita::ogc
