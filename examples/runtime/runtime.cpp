#include "runtime/runtime.hpp"

using namespace hardware;

Xfb xfbs[2];

struct LoaderArguments {
  u32 mark;
  const char* text;
  u32 size;
};
extern "C" LoaderArguments loader_arguments;

namespace {

constexpr u32 cache_line = 32;
constexpr u32 max_depth = 0xFF'FFFF;
/// By convention, screen coordinates are this far from the EFB's.
constexpr u32 screen_origin = 342;

alignas(burst_size) u8 fifo[256 << 10];
u32 hidden_xfb;
bool has_video_mode;

void start_fifo() {
  const u32 base = physical(fifo);
  const u32 end = base + sizeof fifo - 4;
  io<u16>(cp_control) = 0;
  write_pair(cp_fifo_base, base);
  write_pair(cp_fifo_end, end);
  write_pair(cp_high_mark, sizeof fifo * 3 / 4);
  write_pair(cp_low_mark, sizeof fifo / 2);
  write_pair(cp_distance, 0);
  write_pair(cp_write_pointer, base);
  write_pair(cp_read_pointer, base);
  io<u32>(pi_fifo_base) = base;
  io<u32>(pi_fifo_end) = end;
  io<u32>(pi_write_pointer) = base;

  // WPAR says which address is gathered, and a bit of HID2 switches the pipe on.
  u32 hid2 = 0;
  asm volatile("mtspr 921, %0" : : "r"(gather_pipe & 0x0FFF'FFFF));
  asm volatile("mfspr %0, 920" : "=r"(hid2));
  asm volatile("mtspr 920, %0; sync" : : "r"(hid2 | 1 << 30));
  io<u16>(cp_control) = cp_reads | cp_linked;
  io<u16>(pe_interrupts) = pe_enable_both | pe_clear_token | pe_clear_draw_done;
}

void start_transform() {
  set(cp::VcdLow{.position = AttributeMode::direct, .color0 = AttributeMode::direct});
  set(cp::VcdHigh{});
  set(cp::VatA{.position_xyz = true,
               .position_type = ComponentType::float32,
               .normal_type = ComponentType::float32,
               .color0_alpha = true,
               .color0_type = ColorType::rgba8,
               .dequantize = true});
  set(cp::VatB{.cache_mode = true});
  set(cp::MatrixIndexA{});
  set(xf::MatrixIndexA{});
  set(xf::InputCounts{.colors = 1});
  set(xf::ClipDisable{});
  set(xf::TexGenCount{0});
  set(xf::ChannelCount{1});
  for (u32 control = 0; control < 4; ++control)
    set(xf::ChannelControl{.material = ColorSource::vertex}, control);
  GX_LoadFloats(xf::ViewportScale::slot.base,
                {screen_width / 2, -screen_height / 2, max_depth, screen_origin + screen_width / 2,
                 screen_origin + screen_height / 2, max_depth});
  GX_UsePixelSpace();
}

void start_pixels(Rgba8 background) {
  set(bp::GenMode{.channels = 1});
  for (u32 pixel = 0; pixel < 4; ++pixel) set(bp::SamplePositions{{6, 6, 6}, {6, 6, 6}}, pixel);
  set(bp::ScissorTopLeft{screen_origin, screen_origin});
  set(bp::ScissorBottomRight{screen_origin + screen_width - 1, screen_origin + screen_height - 1});
  set(bp::ScissorOffset{screen_origin / 2, screen_origin / 2});

  set(bp::TevOrder{});
  set(bp::TevColor{.d = ColorInput::ras, .clamp = true});
  set(bp::TevAlpha{.d = AlphaInput::ras, .clamp = true});
  set(bp::TevKonstSelect{.swap = {Component::r, Component::g}}, 0);
  set(bp::TevKonstSelect{.swap = {Component::b, Component::a}}, 1);
  set(bp::AlphaTest{});

  set(bp::PixelControl{.format = PixelFormat::rgb8_z24, .early_z = true});
  set(bp::ZMode{.test = true, .func = Compare::less_equal, .write = true});
  set(bp::BlendMode{.color_write = true, .alpha_write = true});
  set(bp::FieldMask{true, true});
  set(bp::CopyYScale{bp::CopyYScale::unscaled});
  set(bp::CopyFilterA{0, 0, 21, 22});
  set(bp::CopyFilterB{21, 0, 0});
  set(bp::ClearRedAlpha{background.r, background.a});
  set(bp::ClearBlueGreen{background.b, background.g});
  set(bp::ClearDepth{max_depth});
}

/// NTSC, interlaced. The two interrupts mark the ends of the fields.
void set_video_mode() {
  io<u16>(vi_vertical) = 0x0F06;
  io<u32>(vi_horizontal) = 0x4769'01AD;
  io<u32>(vi_horizontal_blanking) = 0x02EA'5140;
  io<u32>(vi_odd_blanking) = 0x0003'0018;
  io<u32>(vi_even_blanking) = 0x0002'0019;
  io<u32>(vi_interrupt0) = 0x1107'01AE;
  io<u32>(vi_interrupt1) = 0x1001'0001;
  io<u16>(vi_xfb_shape) = 0x2850;
  io<u16>(vi_clock) = 0;
  io<u16>(vi_control) = 1;
}

}  // namespace

// The compiler calls these by itself.
extern "C" {
void* memset(void* target, int byte, std::size_t size) noexcept {
  for (std::size_t at = 0; at < size; ++at) static_cast<u8*>(target)[at] = static_cast<u8>(byte);
  return target;
}
void* memcpy(void* target, const void* source, std::size_t size) noexcept {
  for (std::size_t at = 0; at < size; ++at)
    static_cast<u8*>(target)[at] = static_cast<const u8*>(source)[at];
  return target;
}
}

void exit(int) noexcept {
  constexpr u32 reload_stub = 0x8000'1800;
  reinterpret_cast<void (*)()>(reload_stub)();
  __builtin_unreachable();
}

std::string_view arguments() { return {loader_arguments.text, loader_arguments.size}; }

void flush_cache(const void* start, u32 size) {
  const auto first = reinterpret_cast<u32>(start);
  for (u32 line = first - first % cache_line; line < first + size; line += cache_line)
    asm volatile("dcbf 0, %0" : : "r"(line) : "memory");
  asm volatile("sync");
}

void show(const Xfb& xfb) {
  constexpr u32 counts_in_lines = 1 << 28;
  io<u32>(vi_top_xfb) = counts_in_lines | physical(xfb.pairs[0]) / cache_line;
  io<u32>(vi_bottom_xfb) = counts_in_lines | physical(xfb.pairs[1]) / cache_line;
  if (!std::exchange(has_video_mode, true)) set_video_mode();
}

void wait_for_retrace() {
  constexpr u16 flag = 0x8000;
  for (const u32 interrupt : {vi_interrupt0, vi_interrupt1})
    io<u16>(interrupt) = io<u16>(interrupt) & ~flag;
  while ((io<u32>(pi_cause) & retrace_came) == 0) continue;
}

Pad read_pad() {
  constexpr u32 ask_for_report = 0x40'0300;
  constexpr u32 send_commands = 1U << 31;
  constexpr u32 first_pad_twice_a_field = 0x00F6'0280;
  if (io<u32>(si_polling) != first_pad_twice_a_field) {
    io<u32>(si_command) = ask_for_report;
    io<u32>(si_status) = send_commands;
    io<u32>(si_polling) = first_pad_twice_a_field;
  }

  constexpr u32 failed = 1U << 31;
  constexpr u32 always_set = 0x80'0000;
  constexpr int center = 128;
  const u32 report = io<u32>(si_answer_high);
  // Reading the second half lets the next report in.
  [[maybe_unused]] const u32 rest = io<u32>(si_answer_low);
  if ((report & failed) != 0 || (report & always_set) == 0) return {};
  return {(report & ~always_set) >> 16, static_cast<u8>(report >> 8) - center,
          static_cast<u8>(report) - center};
}

void GX_Init(Rgba8 background) {
  start_fifo();
  start_transform();
  start_pixels(background);
  // Only a copy can clear the EFB, and a display copy would count as a frame.
  GX_CopyTex(&xfbs[1], screen_width, screen_height);
  GX_DrawDone();
}

void GX_Load(Bus bus, u32 address, u32 word) {
  if (bus == Bus::cp) push(u8{0x08}, static_cast<u8>(address), word);
  if (bus == Bus::xf) push(u8{0x10}, address, word);
  if (bus == Bus::bp) push(u8{0x61}, address << 24 | word);
}

void GX_LoadFloats(u32 xf_address, std::initializer_list<float> values) {
  push(u8{0x10}, (values.size() - 1) << 16 | xf_address);
  for (const float value : values) push(value);
}

void GX_UsePixelSpace() {
  GX_LoadFloats(xf::matrices, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0});
  GX_LoadFloats(xf::Projection::slot.base,
                {2.0F / screen_width, -1, -2.0F / screen_height, 1, 1, -1});
  set(xf::ProjectionMode{ProjectionKind::orthographic});
}

void GX_Begin(Primitive primitive, u32 vertices) {
  push(static_cast<u8>(0x80 | static_cast<u32>(primitive) << 3), static_cast<u16>(vertices));
}

void GX_Flush() {
  for (u32 word = 0; word < burst_size / 4; ++word) push(u32{0});
  asm volatile("sync" : : : "memory");
}

void GX_DrawDone() {
  set(bp::DrawDone{bp::DrawDone::signal});
  GX_Flush();
  while ((io<u32>(pi_cause) & draw_done_came) == 0) continue;
  io<u16>(pe_interrupts) = pe_enable_both | pe_clear_draw_done;
}

void GX_CopyDisp(Xfb& xfb) {
  set(bp::CopySource{});
  set(bp::CopySize{screen_width - 1, screen_height - 1});
  set(bp::CopyDestination{physical(&xfb) / cache_line});
  set(bp::CopyStride{sizeof xfb.pairs[0] / cache_line});
  set(bp::Copy{.clamp_top = true, .clamp_bottom = true, .clear = true, .to_xfb = true});
}

void GX_CopyTex(void* texture, u32 width, u32 height) {
  constexpr u32 tile_width = 4;
  bp::Copy copy{.clamp_top = true, .clamp_bottom = true, .clear = true};
  copy.set_format(CopyFormat::rgb565);
  set(bp::CopySource{});
  set(bp::CopySize{width - 1, height - 1});
  set(bp::CopyDestination{physical(texture) / cache_line});
  set(bp::CopyStride{width / tile_width});
  set(copy);
}

void GX_Present() {
  GX_CopyDisp(xfbs[hidden_xfb]);
  GX_DrawDone();
  show(xfbs[hidden_xfb]);
  hidden_xfb ^= 1;
  wait_for_retrace();
}
