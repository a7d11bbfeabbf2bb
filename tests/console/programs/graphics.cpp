// The cases of machine/graphics.cpp and machine/frames.cpp, which say what each should show.
#include "support.hpp"

namespace {

constexpr Rect box{16, 8, 48, 40};
constexpr Rect other_box{64, 8, 96, 40};

u32 efb_address(int x, int y) { return 0xC800'0000 | y << 12 | x << 2; }
constexpr u32 efb_depth = 1 << 22;

void shapes() {
  draw_rect(box, red);
  GX_Begin(Primitive::triangles, 3);
  push(100.0F, 100.0F, 0.5F, to_word(green));
  push(200.5F, 100.0F, 0.5F, to_word(green));
  push(100.0F, 200.5F, 0.5F, to_word(green));
  GX_Present();
}

/// It takes 67 bytes for each of 4,800 cells, which is more than the FIFO holds.
void mosaic() {
  for (int y = 0; y < screen_height; y += 8) {
    for (int x = 0; x < screen_width; x += 8)
      draw_rect({x, y, x + 8, y + 8}, {static_cast<u8>(x / 8), static_cast<u8>(y / 8), 7});
  }
  GX_Present();
}

alignas(burst_size) u8 list[256];

/// Points the FIFO's writer at the list while `record` runs, and gives its last write pointer.
u32 record_list(auto record) {
  GX_DrawDone();
  const u32 base = io<u32>(pi_fifo_base);
  const u32 end = io<u32>(pi_fifo_end);
  const u32 place = io<u32>(pi_write_pointer);
  io<u16>(cp_control) = cp_reads;
  io<u32>(pi_fifo_base) = physical(list);
  io<u32>(pi_fifo_end) = physical(list) + sizeof list - 4;
  io<u32>(pi_write_pointer) = physical(list);
  record();
  GX_Flush();
  const u32 last = io<u32>(pi_write_pointer);
  io<u32>(pi_fifo_base) = base;
  io<u32>(pi_fifo_end) = end;
  io<u32>(pi_write_pointer) = place;
  io<u16>(cp_control) = cp_reads | cp_linked;
  return last;
}

void display_list() {
  const u32 size = record_list([] { draw_rect(box, red); }) - physical(list);
  report("size", size);
  GX_Present();
  push(u8{0x40}, physical(list), size);
  GX_Present();

  record_list([] { draw_rect(other_box, green); });
  push(u8{0x40}, physical(list), size);
  GX_Present();
}

void list_overflow() {
  constexpr u32 wrapped = 1 << 26;
  report("short", (record_list([] { draw_rect(box, red); }) & wrapped) != 0);
  const u32 last = record_list([] {
    for (int draw = 0; draw < 5; ++draw) draw_rect(box, red);
  });
  report("long", (last & wrapped) != 0);
}

void signals() {
  constexpr u32 both = token_came | draw_done_came;
  take_interrupts(both);
  set(bp::Token{0x1234});
  GX_Flush();
  while (io<u16>(pe_token) != 0x1234) continue;
  report("after_plain_token", interrupt_count());

  set(bp::TokenInterrupt{0xBEEF});
  GX_Flush();
  while (interrupt_count() < 1) continue;
  report("token", io<u16>(pe_token));
  report("first_causes", interrupt_causes() & both);

  take_interrupts(draw_done_came);
  set(bp::DrawDone{bp::DrawDone::signal});
  GX_Flush();
  while (interrupt_count() < 2) continue;
  report("second_causes", interrupt_causes() & both);
  io<u16>(pe_interrupts) = io<u16>(pe_interrupts) | pe_clear_token;
  report("token_cleared", io<u32>(pi_cause) & both);
  io<u16>(pe_interrupts) = io<u16>(pe_interrupts) | pe_clear_draw_done;
  report("both_cleared", io<u32>(pi_cause) & both);

  io<u16>(pe_interrupts) = 0;
  take_interrupts(both);
  set(bp::DrawDone{bp::DrawDone::signal});
  GX_Flush();
  wait_for_retrace();
  report("interrupts", interrupt_count());
}

void send_token(u32 token) {
  set(bp::Token{token});
  GX_Flush();
}

void breakpoint() {
  send_token(1);
  write_pair(cp_breakpoint, read_pair(cp_write_pointer) + burst_size);
  io<u16>(cp_control) = cp_reads | cp_linked | cp_stops_at_breakpoint | cp_breakpoint_interrupts;
  take_interrupts(fifo_needs_care);
  GX_Flush();
  send_token(2);
  while (interrupt_count() < 1) continue;
  report("stopped_token", io<u16>(pe_token));
  report("at_breakpoint", io<u16>(cp_status) >> 4 & 1);
  report("distance", read_pair(cp_distance));
  io<u16>(cp_control) = cp_reads | cp_linked;
  report("token", io<u16>(pe_token));
  report("distance_after", read_pair(cp_distance));
}

void high_mark() {
  io<u16>(cp_control) = cp_linked | cp_high_mark_interrupts;
  write_pair(cp_high_mark, 1024);
  take_interrupts(fifo_needs_care);
  while (interrupt_count() == 0) GX_Flush();
  report("distance", read_pair(cp_distance));
  io<u16>(cp_control) = cp_reads | cp_linked | cp_high_mark_interrupts;
  report("cause_after", io<u32>(pi_cause) & fifo_needs_care);
}

void abort_frame() {
  GX_Begin(Primitive::quads, 400);
  push_corners(box, red);
  GX_Flush();
  io<u32>(pi_abort_frame) = 1;
  io<u32>(pi_abort_frame) = 0;
  draw_rect(other_box, green);
  GX_Present();
}

void peek() {
  draw_rect(box, {0x12, 0x34, 0x56}, 0.25F);
  GX_DrawDone();
  report("inside", io<u32>(efb_address(box.left, box.top)));
  report("outside", io<u32>(efb_address(box.left - 1, box.top)));
  report("green", io<u8>(efb_address(box.left, box.top) + 2));
  report("depth", io<u32>(efb_address(box.left, box.top) | efb_depth));
  report("cleared_depth", io<u32>(efb_address(0, 0) | efb_depth));
  io<u16>(pe_peeked_alpha) = 0;
  report("without_alpha", io<u32>(efb_address(box.left, box.top)));
}

void poke() {
  io<u32>(efb_address(3, 5)) = 0xFF12'3456;
  io<u32>(efb_address(box.left, box.top) | efb_depth) = 0;
  io<u16>(pe_alpha_test) = static_cast<u16>(Compare::greater) << 8 | 0x80;
  io<u32>(efb_address(4, 5)) = 0x80FF'FFFF;
  io<u32>(efb_address(5, 5)) = 0x81FF'FFFF;
  draw_rect(box, red);
  GX_Present();
}

void bounding_box() {
  set(bp::BoundingBoxX{.left = 1023});
  set(bp::BoundingBoxY{.top = 1023});
  draw_rect(box, red);
  draw_rect({100, 20, 120, 60}, green);
  GX_DrawDone();
  report("left", io<u16>(pe_bounding_box));
  report("right", io<u16>(pe_bounding_box + 2));
  report("top", io<u16>(pe_bounding_box + 4));
  report("bottom", io<u16>(pe_bounding_box + 6));
}

void copy_to_ram() {
  alignas(32) static volatile u16 texels[8 * 8];
  draw_rect({0, 0, 4, 8}, red);
  draw_rect({4, 0, 8, 8}, green);
  GX_CopyTex(const_cast<u16*>(texels), 8, 8);
  GX_DrawDone();
  report("first_tile", texels[0]);
  report("second_tile", texels[16]);
}

void timed() {
  const u32 start = time_base();
  for (int layer = 0; layer < 8; ++layer) draw_rect({0, 0, screen_width, screen_height}, red);
  GX_DrawDone();
  report("ticks", time_base() - start);
}

/// The CPU writes small commands far faster than the GPU can fill the screen for them.
void backed_up() {
  for (int layer = 0; layer < 64; ++layer) draw_rect({0, 0, screen_width, screen_height}, red);
  report("distance", read_pair(cp_distance));
  GX_DrawDone();
  report("distance_after", read_pair(cp_distance));
}

/// A square moves 8 pixels in each frame, through a vertex array. The CPU works for about a field
/// in between, so its speed decides how many retraces a frame takes.
void animation() {
  alignas(32) static float corners[4][3];
  set(cp::VcdLow{.position = AttributeMode::index8, .color0 = AttributeMode::direct});
  set(cp::ArrayBase{physical(corners)});
  set(cp::ArrayStride{sizeof corners[0]});
  for (int frame = 0;; ++frame) {
    for (int corner = 0; corner < 4; ++corner) {
      corners[corner][0] = static_cast<float>(8 * frame + (corner == 1 || corner == 2 ? 16 : 0));
      corners[corner][1] = corner < 2 ? 0.0F : 16.0F;
    }
    flush_cache(corners, sizeof corners);
    push(u8{0x48});  // This empties the vertex cache.
    GX_Begin(Primitive::quads, 4);
    for (u8 corner = 0; corner < 4; ++corner) push(corner, to_word(red));
    u32 work = 1;
    for (int step = 0; step < 300'000; ++step) asm volatile("divwu %0, %0, %0" : "+r"(work));
    const u32 start = time_base();
    GX_Present();
    if (frame == 0) report("first_frame_ticks", start);
  }
}

/// Each field makes one more line white.
void cpu_drawn() {
  constexpr u32 black = 0x1080'1080;
  constexpr u32 white = 0xEB80'EB80;
  for (auto& line : xfbs[0].pairs) std::ranges::fill(line, black);
  show(xfbs[0]);
  wait_for_retrace();
  for (auto& line : xfbs[0].pairs) {
    std::ranges::fill(line, white);
    flush_cache(line, sizeof line);
    wait_for_retrace();
  }
}

/// A picture that the CPU has drawn is held for one second, and then another follows.
void title_card() {
  constexpr u32 ticks_per_second = 40'500'000;
  constexpr u32 black = 0x1080'1080;
  constexpr u32 white = 0xEB80'EB80;
  for (auto& line : xfbs[0].pairs) std::ranges::fill(line, black);
  std::ranges::fill(xfbs[0].pairs[0], white);
  show(xfbs[0]);
  for (const u32 start = time_base(); time_base() - start < ticks_per_second;) continue;
  std::ranges::fill(xfbs[0].pairs[1], white);
  while (true) wait_for_retrace();
}

/// After each copy the CPU whitens lines, slowly enough for retraces to come meanwhile.
void drawn_over() {
  constexpr u32 white = 0xEB80'EB80;
  show(xfbs[0]);
  for (int frame = 0;; ++frame) {
    draw_rect(box, red);
    GX_CopyDisp(xfbs[0]);
    GX_DrawDone();
    for (int line = 0; line < frame; ++line) {
      u32 work = 1;
      for (int step = 0; step < 300'000; ++step) asm volatile("divwu %0, %0, %0" : "+r"(work));
      std::ranges::fill(xfbs[0].pairs[line], white);
    }
    // Frame 2 ends at the next draw instead. What follows a wait belongs to no frame.
    if (frame == 2) continue;
    wait_for_retrace();
    std::ranges::fill(xfbs[0].pairs[100], white);
  }
}

/// Frame 0 is copied before the blanking of the start has ended, with no wait. Frame 2 is blanked
/// as libogc does it, just after the retrace's interrupt.
void blanked() {
  constexpr u16 no_lines = 0x0006;
  constexpr u16 all_lines = 0x0F06;
  show(xfbs[0]);
  io<u16>(vi_vertical) = no_lines;
  draw_rect(box, red);
  GX_CopyDisp(xfbs[0]);
  for (int frame = 1;; ++frame) {
    draw_rect(box, red);
    GX_Present();
    io<u16>(vi_vertical) = frame == 2 ? no_lines : all_lines;
  }
}

void stopped() {
  draw_rect(box, red);
  GX_Present();
  take_interrupts(0);
  while (true) wait_for_retrace();
}

/// A pixel's colour shows the pad.
void pad() {
  while (true) {
    const Pad now = read_pad();
    draw_rect(box, {static_cast<u8>(now.buttons >> 8), static_cast<u8>(100 + now.stick_x),
                    static_cast<u8>(100 + now.stick_y)});
    GX_Present();
  }
}

}  // namespace

int main() {
  GX_Init(blue);
  choose({{"shapes", shapes},
          {"mosaic", mosaic},
          {"display_list", display_list},
          {"list_overflow", list_overflow},
          {"signals", signals},
          {"breakpoint", breakpoint},
          {"high_mark", high_mark},
          {"abort_frame", abort_frame},
          {"peek", peek},
          {"poke", poke},
          {"bounding_box", bounding_box},
          {"copy_to_ram", copy_to_ram},
          {"timed", timed},
          {"backed_up", backed_up},
          {"animation", animation},
          {"cpu_drawn", cpu_drawn},
          {"title_card", title_card},
          {"drawn_over", drawn_over},
          {"blanked", blanked},
          {"stopped", stopped},
          {"pad", pad}})();
}
