// libogc's text console: its functions, and the standard streams that feed it.
#include "ogc/linux/standard_streams.hpp"
#include "ogc/runtime/runtime.hpp"
#include "ogc/text/escape_sequences.hpp"
#include "ogc/text/font.hpp"

namespace vaquita::ogc {
namespace {

class TextConsole {
 public:
  /// Makes the default console the current one, clears it, and sends the standard streams to it.
  void open(void* buffer, Rect area, int stride, int xfb_stride) {
    PrintConsole& console = *(current = &default_console);
    console = {};
    console.font = {font_.data(), 0, letters_in_font};
    console.destbuffer = buffer;
    console.con_cols = console.windowWidth = std::max(area.width(), 0) / letter_width;
    console.con_rows = console.windowHeight = std::max(area.height(), 0) / letter_height;
    console.con_xres = console.con_cols * letter_width;
    console.con_yres = console.con_rows * letter_height;
    console.con_stride = stride;
    console.target_x = area.left;
    console.target_y = area.top;
    console.tgt_stride = xfb_stride;
    console.windowX = console.windowY = 1;
    console.tabSize = 3;
    console.fg = CONSOLE_COLOR_WHITE;
    clear();
    shows_output = shows_errors = true;
  }

  void clear() {
    if (current) window().clear(TextWindow::Part::whole);
  }

  /// Copies CON_InitEx's text over whichever XFB is being shown.
  void copy_overlay() {
    const VideoSetup& shown = runtime().video.shown;
    const PrintConsole& console = default_console;
    if (!shown.framebuffer || console.destbuffer != overlay.data()) return;
    const std::span<u8> target =
        area_in(shown.framebuffer, console, VIDEO_GetFrameBufferSize(&shown.mode));
    const auto line_size = static_cast<std::size_t>(console.con_stride);
    for (std::size_t line = 0; line < static_cast<std::size_t>(console.con_yres); ++line) {
      const std::size_t start = line * console.tgt_stride;
      if (start + line_size > target.size()) return;
      framebuffers().write(&target[start], ByteSpan(overlay).subspan(line * line_size, line_size));
    }
  }

  PrintConsole default_console{};
  PrintConsole* current = &default_console;
  std::vector<u8> overlay;
  bool has_own_xfb = false;
  bool shows_output = false;
  bool shows_errors = false;

 private:
  static Framebuffers& framebuffers() { return runtime().video.framebuffers; }

  /// The part of an XFB from the console's first pixel onwards.
  static std::span<u8> area_in(void* xfb, const PrintConsole& console, s64 xfb_size) {
    const s64 start =
        s64{console.target_y} * console.tgt_stride + console.target_x * VI_DISPLAY_PIX_SZ;
    if (!xfb || start < 0 || start > xfb_size) return {};
    return std::span(static_cast<u8*>(xfb), xfb_size).subspan(start);
  }

  TextWindow window() {
    const s64 xfb_size = (s64{current->target_y} + current->con_yres) * current->tgt_stride;
    const bool is_overlay = current->destbuffer == overlay.data();
    return {*current, is_overlay ? overlay : area_in(current->destbuffer, *current, xfb_size),
            framebuffers()};
  }

  void print(std::string_view text) {
    if (!current) return;
    TextWindow target = window();
    for (const char byte : text) sequences_.take(static_cast<u8>(byte), target);
  }

  Font font_ = make_font();
  EscapeSequences sequences_;
  StreamTap output_tap_{StandardStream::output, [this](std::string_view text) {
                          if (shows_output) print(text);
                        }};
  StreamTap error_tap_{StandardStream::error, [this](std::string_view text) {
                         if (shows_errors) print(text);
                       }};
};

TextConsole& text_console() { return runtime().state<TextConsole>(); }

PrintConsole& or_current(PrintConsole* console) {
  return console ? *console : *text_console().current;
}

}  // namespace

extern "C" {

// The width and the height are those of the XFB, so the margins come out of them.
void CON_Init(void* framebuffer, int x, int y, int width, int height, int stride) {
  if (framebuffer && height > 0 && stride > 0) {
    runtime().video.framebuffers.fill(
        {static_cast<u8*>(framebuffer), static_cast<std::size_t>(height) * stride}, COLOR_BLACK);
  }
  text_console().open(framebuffer, {x, y, width, height}, stride, stride);
}

s32 CON_InitEx(const GXRModeObj* mode, s32 x, s32 y, s32 width, s32 height) {
  const int columns = std::min(width, mode->fbWidth - x) / letter_width;
  const int rows = std::min(height, mode->xfbHeight - y) / letter_height;
  if (x < 0 || y < 0 || columns <= 0 || rows <= 0) return -1;
  const Rect area{x, y, x + columns * letter_width, y + rows * letter_height};
  const int stride = area.width() * VI_DISPLAY_PIX_SZ;
  TextConsole& text = text_console();
  text.overlay.resize(static_cast<std::size_t>(stride) * area.height());
  text.open(text.overlay.data(), area, stride, mode->fbWidth * VI_DISPLAY_PIX_SZ);
  VIDEO_SetPostRetraceCallback([](u32) { text_console().copy_overlay(); });
  return 0;
}

void CON_GetMetrics(int* columns, int* rows) {
  *columns = or_current(nullptr).con_cols;
  *rows = or_current(nullptr).con_rows;
}

void CON_GetPosition(int* column, int* row) {
  *column = or_current(nullptr).cursorX;
  *row = or_current(nullptr).cursorY;
}

void CON_EnableGecko(int /*channel*/, int /*safe*/) {}

void SYS_STDIO_Report(bool use_stdout) {
  text_console().shows_errors = false;
  if (use_stdout) text_console().shows_output = false;
}

PrintConsole* consoleInit(PrintConsole* console) {
  TextConsole& text = text_console();
  if (!std::exchange(text.has_own_xfb, true)) {
    const GXRModeObj* mode = VIDEO_GetPreferredMode(nullptr);
    void* xfb = SYS_AllocateFramebuffer(mode);
    CON_Init(xfb, 0, 0, mode->fbWidth, mode->xfbHeight, mode->fbWidth * VI_DISPLAY_PIX_SZ);
    VIDEO_Configure(mode);
    VIDEO_SetNextFramebuffer(xfb);
    VIDEO_SetBlack(false);
    VIDEO_Flush();
    VIDEO_WaitVSync();
  }
  text.current = &or_current(console);
  *text.current = text.default_console;
  text.current->consoleInitialised = true;
  text.clear();
  return text.current;
}

PrintConsole* consoleGetDefault() { return &text_console().default_console; }

PrintConsole* consoleSelect(PrintConsole* console) {
  return std::exchange(text_console().current, console);
}

void consoleSetFont(PrintConsole* console, ConsoleFont* font) { or_current(console).font = *font; }

void consoleSetWindow(PrintConsole* console, unsigned x, unsigned y, unsigned width,
                      unsigned height) {
  PrintConsole& changed = or_current(console);
  const s64 column = std::max(x, 1U);
  const s64 row = std::max(y, 1U);
  if (column >= changed.con_cols || row >= changed.con_rows) return;
  changed.windowX = static_cast<int>(column);
  changed.windowY = static_cast<int>(row);
  changed.windowWidth = static_cast<int>(std::min<s64>(width, changed.con_cols + 1 - column));
  changed.windowHeight = static_cast<int>(std::min<s64>(height, changed.con_rows + 1 - row));
  changed.cursorX = changed.cursorY = 1;
}

void consoleClear() { text_console().clear(); }

}  // extern "C"
}  // namespace vaquita::ogc
