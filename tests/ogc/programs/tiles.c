/* A chequered tile that slides to the right, and one that lands where chance has it. Home quits.
   With the argument "careless" it miscounts its vertices; with "idle" it never draws. With "text"
   it first shows a line of text until an alarm rings, and it blanks the screen for its second
   picture. With "killed" it ends in its third frame, by a signal that nothing can catch. */
#include <gccore.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wiiuse/wpad.h>

#include "greeting_txt.h"
#include "sprites.h"
#include "sprites_tpl.h"

static void* framebuffers[2];
static void* fifo;

static void start_graphics(void) {
  VIDEO_Init();
  GXRModeObj* mode = VIDEO_GetPreferredMode(NULL);
  for (int side = 0; side < 2; ++side)
    framebuffers[side] = MEM_K0_TO_K1(SYS_AllocateFramebuffer(mode));
  VIDEO_Configure(mode);
  VIDEO_SetBlack(false);
  console_init(framebuffers[0], 0, 0, mode->fbWidth, mode->xfbHeight, 2 * mode->fbWidth);
  CON_EnableGecko(1, false);
  SYS_STDIO_Report(true);

  fifo = memalign(32, GX_FIFO_MINSIZE);
  GX_Init(fifo, GX_FIFO_MINSIZE);
  GX_SetCopyClear((GXColor){0, 0, 0, 255}, GX_MAX_Z24);
  Mtx44 projection;
  guOrtho(projection, 0, mode->efbHeight, 0, mode->fbWidth, -1, 1);
  GX_LoadProjectionMtx(projection, GX_ORTHOGRAPHIC);
  GX_SetVtxDesc(GX_VA_POS, GX_DIRECT);
  GX_SetVtxDesc(GX_VA_TEX0, GX_INDEX8);
  GX_SetVtxAttrFmt(GX_VTXFMT0, GX_VA_POS, GX_POS_XY, GX_S16, 0);
  GX_SetVtxAttrFmt(GX_VTXFMT0, GX_VA_TEX0, GX_TEX_ST, GX_U16, 0);
}

static void draw_tile(TPLFile* sprites, int id, int x, int y, int announced) {
  static u16 corners[4][2] ATTRIBUTE_ALIGN(32) = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  GXTexObj texture;
  TPL_GetTexture(sprites, id, &texture);
  GX_LoadTexObj(&texture, GX_TEXMAP0);
  GX_SetArray(GX_VA_TEX0, corners, sizeof corners[0]);
  GX_Begin(GX_QUADS, GX_VTXFMT0, announced);
  for (u8 corner = 0; corner < 4; ++corner) {
    GX_Position2s16((s16)(x + 64 * corners[corner][0]), (s16)(y + 64 * corners[corner][1]));
    GX_TexCoord1x8(corner);
  }
  GX_End();
}

static void ring(syswd_t alarm, void* rung) {
  SYS_RemoveAlarm(alarm);
  *(bool*)rung = true;
}

/* It waits for three retraces, in a loop that calls nothing. */
static void show_text(void) {
  static volatile bool rung;
  console_init(framebuffers[1], 0, 0, 640, 480, 2 * 640);
  printf(CONSOLE_WHITE "\x1b[7m Loading\n");
  VIDEO_SetNextFramebuffer(framebuffers[1]);
  VIDEO_Flush();
  const struct timespec delay = {0, 55000000};
  syswd_t alarm;
  SYS_CreateAlarm(&alarm);
  SYS_SetAlarm(alarm, &delay, ring, (void*)&rung);
  while (!rung) continue;
}

int main(int count, char** arguments) {
  const char* manner = count > 1 ? arguments[1] : "";
  start_graphics();
  WPAD_Init();
  SYS_Report("%.*s", (int)greeting_txt_size, (const char*)greeting_txt);
  while (strcmp(manner, "idle") == 0) VIDEO_WaitVSync();
  if (strcmp(manner, "text") == 0) show_text();

  TPLFile sprites;
  TPL_OpenTPLFromMemory(&sprites, sprites_tpl, (u32)(sprites_tpl_end - sprites_tpl));
  srand((unsigned)time(NULL));
  int y = 0;
  for (int frame = 0; SYS_MainLoop(); ++frame) {
    if (frame == 2 && strcmp(manner, "killed") == 0) raise(SIGKILL);
    WPAD_ScanPads();
    if (WPAD_ButtonsDown(0) & WPAD_BUTTON_HOME) break;
    if (WPAD_ButtonsHeld(0) & WPAD_BUTTON_DOWN) y += 100;
    draw_tile(&sprites, checks, 100 * frame % 600, y, strcmp(manner, "careless") == 0 ? 3 : 4);
    draw_tile(&sprites, grey_checks, rand() % 576, 400, 4);
    GX_DrawDone();
    GX_CopyDisp(framebuffers[frame % 2], GX_TRUE);
    VIDEO_SetNextFramebuffer(framebuffers[frame % 2]);
    VIDEO_SetBlack(frame == 1 && strcmp(manner, "text") == 0);
    VIDEO_Flush();
    VIDEO_WaitVSync();
  }
  usb_sendbuffer(1, "Goodbye\n", 8);
  usb_flush(1);
  SYS_ResetSystem(SYS_RETURNTOMENU, 0, 0);
  return 1;
}
