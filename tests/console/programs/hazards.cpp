// The cases of machine/hazards.cpp. A comment in brackets marks a line that a test looks for.
#include "support.hpp"

alignas(32) float corners[8][3];
alignas(32) u16 texels[16 * 16];

[[gnu::noipa]] void write_corners(float size) {
  for (int corner = 0; corner < 8; ++corner) {
    corners[corner][0] = corner % 4 == 1 || corner % 4 == 2 ? size : 0;
    corners[corner][1] = corner % 4 < 2 ? 0 : size;
  }
}

[[gnu::noipa]] void draw_corners() {
  set(cp::VcdLow{.position = AttributeMode::index8, .color0 = AttributeMode::direct});
  set(cp::ArrayBase{physical(corners)});
  set(cp::ArrayStride{sizeof corners[0]});
  push(u8{0x48});                 // This empties the vertex cache.
  GX_Begin(Primitive::quads, 8);  // [draw]
  for (u8 corner = 0; corner < 8; ++corner) push(corner, to_word(red));
  GX_Flush();
}

[[gnu::noipa]] void copy_texture() {
  GX_CopyTex(texels, 16, 16);  // [copy]
  GX_DrawDone();
}

[[gnu::noipa]] void misaligned() {
  GX_CopyTex(&texels[2], 8, 8);  // [misaligned]
  GX_DrawDone();
}

[[gnu::noipa]] void read_early() {
  GX_CopyTex(texels, 16, 16);  // [early]
  GX_Flush();
  report("texel", static_cast<volatile u16&>(texels[200]));
}

[[gnu::noipa]] void read_from_cache() {
  for (int copy = 0; copy < 2; ++copy) {
    GX_CopyTex(texels, 16, 16);  // [stale]
    GX_DrawDone();
    report("texel", static_cast<volatile u16&>(texels[200]));
  }
}

extern "C" [[gnu::noipa]] void* memalign(u32 /*alignment*/, u32 /*size*/) { return texels; }

[[gnu::noipa]] void overrun() {
  GX_CopyTex(memalign(32, sizeof texels - 32), 16, 16);  // [overrun]
  GX_DrawDone();
}

[[gnu::noipa]] void copy_display() {
  GX_CopyDisp(xfbs[0]);  // [display]
  GX_DrawDone();
}

namespace {

void flush_corners() { flush_cache(corners, sizeof corners); }

void unflushed() {
  write_corners(32);
  draw_corners();
}

void discarded() {
  write_corners(32);
  for (const auto& corner : corners) asm volatile("dcbi 0, %0" : : "r"(&corner) : "memory");
  flush_corners();
  draw_corners();
}

void changed_early() {
  write_corners(32);
  flush_corners();
  draw_corners();
  write_corners(64);
  flush_corners();
}

void copy_over_cached() {
  texels[40] = 1;
  copy_texture();
}

void copy_to_displayed() {
  show(xfbs[0]);
  wait_for_retrace();
  draw_rect({0, 0, 32, 32}, red);
  copy_display();
}

/// It does all that the others do, with the care that they leave out.
void clean() {
  for (const float size : {32.0F, 64.0F}) {
    write_corners(size);
    flush_corners();
    draw_corners();
    GX_DrawDone();
  }
  texels[40] = 1;
  memalign(32, sizeof texels);
  for (int copy = 0; copy < 2; ++copy) {
    flush_cache(texels, sizeof texels);
    copy_texture();
    report("texel", static_cast<volatile u16&>(texels[200]));
  }

  show(xfbs[0]);
  draw_corners();
  GX_DrawDone();
  wait_for_retrace();
  copy_display();
}

}  // namespace

int main() {
  GX_Init();
  choose({{"unflushed", unflushed},
          {"changed_early", changed_early},
          {"copy_over_cached", copy_over_cached},
          {"copy_to_displayed", copy_to_displayed},
          {"misaligned", misaligned},
          {"read_early", read_early},
          {"read_from_cache", read_from_cache},
          {"overrun", overrun},
          {"discarded", discarded},
          {"clean", clean}})();
  GX_DrawDone();
  GX_CopyDisp(xfbs[1]);
  GX_DrawDone();
}
