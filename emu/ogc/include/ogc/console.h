/* The text console. What the program prints is drawn into an XFB, and reaches the terminal too. */
#pragma once

#include <ogc/gx_struct.h>

/* Colours by number, and the escape sequences that choose them. */
#define CONSOLE_COLOR_BLACK 0
#define CONSOLE_COLOR_RED 1
#define CONSOLE_COLOR_GREEN 2
#define CONSOLE_COLOR_YELLOW 3
#define CONSOLE_COLOR_BLUE 4
#define CONSOLE_COLOR_MAGENTA 5
#define CONSOLE_COLOR_CYAN 6
#define CONSOLE_COLOR_WHITE 7
#define CONSOLE_ESC(sequence) "\x1b[" #sequence
#define CONSOLE_RESET "\x1b[0m"
#define CONSOLE_BLACK "\x1b[30m"
#define CONSOLE_RED "\x1b[31;1m"
#define CONSOLE_GREEN "\x1b[32;1m"
#define CONSOLE_YELLOW "\x1b[33;1m"
#define CONSOLE_BLUE "\x1b[34;1m"
#define CONSOLE_MAGENTA "\x1b[35;1m"
#define CONSOLE_CYAN "\x1b[36;1m"
#define CONSOLE_WHITE "\x1b[37;1m"
#define CONSOLE_BG_BLACK "\x1b[40m"
#define CONSOLE_BG_RED "\x1b[41;1m"
#define CONSOLE_BG_GREEN "\x1b[42;1m"
#define CONSOLE_BG_YELLOW "\x1b[43;1m"
#define CONSOLE_BG_BLUE "\x1b[44;1m"
#define CONSOLE_BG_MAGENTA "\x1b[45;1m"
#define CONSOLE_BG_CYAN "\x1b[46;1m"
#define CONSOLE_BG_WHITE "\x1b[47;1m"

/* Each letter is 16 bytes, one for each row, with the leftmost dot in the top bit. */
typedef struct ConsoleFont {
  u8* gfx;
  u16 asciiOffset, numChars;
} ConsoleFont;

typedef bool (*ConsolePrint)(void* console, int letter);

typedef struct PrintConsole {
  ConsoleFont font;
  void* destbuffer;
  int con_xres, con_yres, con_stride; /* The text's area in pixels, and the bytes in its line. */
  int target_x, target_y, tgt_stride; /* Its place in the XFB. */
  /* The rest count letters, from 1. The cursor's place is in the window. */
  int cursorX, cursorY, prevCursorX, prevCursorY;
  int con_cols, con_rows;
  int windowX, windowY, windowWidth, windowHeight;
  int tabSize;
  unsigned int fg, bg, flags;
  ConsolePrint PrintChar; /* libogc never calls it. */
  bool consoleInitialised;
} PrintConsole;

VAQUITA_C_BEGIN

void CON_Init(void* framebuffer, int x, int y, int width, int height, int stride);
s32 CON_InitEx(const GXRModeObj* mode, s32 x, s32 y, s32 width, s32 height);
void CON_GetMetrics(int* columns, int* rows);
void CON_GetPosition(int* column, int* row);
void CON_EnableGecko(int channel, int safe);

PrintConsole* consoleInit(PrintConsole* console);
PrintConsole* consoleGetDefault(void);
PrintConsole* consoleSelect(PrintConsole* console);
void consoleSetFont(PrintConsole* console, ConsoleFont* font);
void consoleSetWindow(PrintConsole* console, unsigned int x, unsigned int y, unsigned int width,
                      unsigned int height);
void consoleClear(void);

VAQUITA_C_END

#define console_init CON_Init
#define SYS_ConsoleInit CON_InitEx

/* The console's C library also has these, which leave out floating point. */
#define iprintf printf
#define fiprintf fprintf
#define siprintf sprintf
#define sniprintf snprintf
