#include "console/devices/video.hpp"

#include "console/devices/bits.hpp"

namespace vaquita::console {
namespace {

/// The offset of each register, and then its fields. Evidence: libogc's video.c.
namespace vi {
constexpr u32 vertical = 0x00;
constexpr Bits equalization{0, 4};   // EQU
constexpr Bits active_lines{4, 10};  // ACV

constexpr u32 control = 0x02;
constexpr Bits enabled{0};

constexpr u32 horizontal = 0x04;
constexpr Bits half_line_samples{0, 9};
constexpr u32 horizontal_blanking = 0x08;

constexpr std::array<u32, 2> field_blanking{0x0C, 0x10};
constexpr Bits blank_before{0, 10};  // PRB
constexpr Bits blank_after{16, 10};  // PSB

constexpr std::array<u32, 2> field_xfb{0x1C, 0x24};
constexpr Bits xfb_address{0, 24};
constexpr Bits skipped_pixels{24, 4};  // These two are only in the first field's register.
constexpr Bits addresses_are_shifted{28};

constexpr u32 beam_line = 0x2C;
constexpr u32 beam_sample = 0x2E;

constexpr std::array<u32, 4> interrupts{0x30, 0x34, 0x38, 0x3C};
constexpr Bits interrupt_sample{0, 11};
constexpr Bits interrupt_line{16, 11};
constexpr Bits interrupt_enabled{28};
constexpr Bits interrupt_flag{31};

constexpr u32 xfb_shape = 0x48;
constexpr Bits line_step{0, 8};  // Both count blocks of 32 bytes.
constexpr Bits line_width{8, 8};
constexpr u32 block_size = 32;

constexpr u32 clock = 0x6C;
constexpr Bits doubled_clock{0};
constexpr u32 component_cable = 0x6E;
}  // namespace vi

/// What libogc writes for a television's usual mode.
struct VideoMode {
  u32 vertical, control, horizontal, horizontal_blanking;
  std::array<u32, 2> field_blanking;
  u32 second_field_interrupt, xfb_shape;
};

constexpr VideoMode usual_mode(Television television) {
  if (television == Television::pal)
    return {0x1205, 0x0101, 0x4B6A01B0, 0x02F85640, {0x00010021, 0x00000022}, 0x113901B1, 0x2850};
  if (television == Television::progressive)
    return {0x1E0C, 0x0005, 0x476901AD, 0x02EA5140, {0x00060030, 0x00060030}, 0x120E0001, 0x2828};
  return {0x0F06, 0x0001, 0x476901AD, 0x02EA5140, {0x00030018, 0x00020019}, 0x110701AE, 0x2850};
}

}  // namespace

VideoInterface::VideoInterface(Board& board)
    : Device(Width::bits16),
      board_(board),
      field_start_(board.clock.now()),
      unchecked_from_(field_start_ + 1),
      timer_(board.clock, [this] { advance(); }) {
  start_in_standard();
  update_timing();
  update_outputs();
}

void VideoInterface::store32(u32 offset, u32 value) {
  store16(offset, value >> 16);
  store16(offset + 2, value);
}

void VideoInterface::start_in_standard() {
  constexpr u32 first_field_interrupt = 0x1001'0001;
  const VideoMode mode = usual_mode(board_.setup.television);
  const bool is_progressive = board_.setup.television == Television::progressive;
  store16(vi::control, mode.control);
  store32(vi::horizontal, mode.horizontal);
  store32(vi::horizontal_blanking, mode.horizontal_blanking);
  store32(vi::interrupts[0], mode.second_field_interrupt);
  store32(vi::interrupts[1], first_field_interrupt);
  store16(vi::xfb_shape, mode.xfb_shape);
  store16(vi::clock, is_progressive ? 1 : 0);
  store16(vi::component_cable, is_progressive ? 1 : 0);

  // A picture is blanked by giving its lines to the blank parts round it.
  shown_lines_ = vi::active_lines.of(mode.vertical);
  store16(vi::vertical, mode.vertical & ~vi::active_lines.mask());
  for (u32 field = 0; field < 2; ++field) {
    store32(vi::field_blanking[field], mode.field_blanking[field] +
                                           vi::blank_before.holding(2 * shown_lines_ - 2) +
                                           vi::blank_after.holding(2));
  }
}

void VideoInterface::update_timing() {
  constexpr Cycles samples_per_second = 13'500'000;
  constexpr Cycles fewest_fields_per_second = 20;
  constexpr Cycles most_fields_per_second = 200;

  const Cycles hz = board_.clock.hz();
  const u32 vertical = read16(vi::vertical);
  Timing timing;
  timing.sample = hz / samples_per_second / (vi::doubled_clock.is_set(read16(vi::clock)) ? 2 : 1);
  const Cycles half_line = timing.sample * vi::half_line_samples.of(read32(vi::horizontal));
  timing.line = 2 * half_line;
  for (u32 field = 0; field < 2; ++field) {
    const u32 blanking = read32(vi::field_blanking[field]);
    const u32 before = 3 * vi::equalization.of(vertical) + vi::blank_before.of(blanking);
    const Cycles length =
        half_line * (before + 2 * vi::active_lines.of(vertical) + vi::blank_after.of(blanking));
    // No television could show such a field. The old timing stays, so that retraces keep coming.
    if (length < hz / most_fields_per_second || length > hz / fewest_fields_per_second) return;
    timing.fields[field] = {.length = length, .first_active_line = half_line * before};
  }
  timing_ = timing;
}

Cycles VideoInterface::time_into_frame() const {
  const Cycles frame_length = timing_.fields[0].length + timing_.fields[1].length;
  return (field_offset() + board_.clock.now() - field_start_) % frame_length;
}

/// When the beam reaches the place that an interrupt register names, if it has yet to do so in this
/// field. Lines and samples count from 1.
Cycles VideoInterface::interrupt_time(u32 offset) const {
  const u32 line = vi::interrupt_line.of(read32(offset));
  const u32 sample = std::max(vi::interrupt_sample.of(read32(offset)), 1U);
  if (line == 0) return never;
  const Cycles into_frame = (line - 1) * timing_.line + (sample - 1) * timing_.sample;
  if (into_frame < field_offset()) return never;
  const Cycles time = field_start_ + into_frame - field_offset();
  return time >= unchecked_from_ && time < field_end() ? time : never;
}

void VideoInterface::flag_reached_interrupts() {
  const Cycles now = board_.clock.now();
  for (const u32 offset : vi::interrupts) {
    if (interrupt_time(offset) <= now) store32(offset, read32(offset) | vi::interrupt_flag.mask());
  }
  unchecked_from_ = now + 1;
}

void VideoInterface::advance() {
  const Cycles now = board_.clock.now();
  flag_reached_interrupts();
  const bool retraces = !has_retraced_ && now >= picture_time();
  if (retraces) {
    has_retraced_ = true;
  } else if (now >= field_end()) {
    field_start_ = field_end();
    unchecked_from_ = field_start_;
    field_ ^= 1;
    has_retraced_ = false;
    on_field_end();
  }
  update_outputs();
  if (retraces) on_retrace();
}

void VideoInterface::update_outputs() {
  Cycles next_event = has_retraced_ ? field_end() : picture_time();
  bool interrupts = false;
  for (const u32 offset : vi::interrupts) {
    next_event = std::min(next_event, interrupt_time(offset));
    interrupts |=
        vi::interrupt_flag.is_set(read32(offset)) && vi::interrupt_enabled.is_set(read32(offset));
  }
  timer_.set_to(next_event);
  board_.interrupts.set(Interrupt::video, interrupts);
}

u32 VideoInterface::read(u32 offset) {
  if (offset == vi::beam_line) return static_cast<u32>(1 + time_into_frame() / timing_.line);
  if (offset == vi::beam_sample)
    return static_cast<u32>(1 + time_into_frame() % timing_.line / timing_.sample);
  return read16(offset);
}

void VideoInterface::write(u32 offset, u32 value) {
  flag_reached_interrupts();
  if (std::ranges::count(vi::interrupts, offset) != 0) {
    // Writing 0 clears the flag, and writing 1 leaves it as it is.
    constexpr u32 flag = vi::interrupt_flag.mask() >> 16;
    value &= read16(offset) | ~flag;
  }
  store16(offset, value);
  if (offset == vi::vertical && vi::active_lines.is_set(value))
    shown_lines_ = vi::active_lines.of(value);
  update_timing();
  update_outputs();
}

Cycles VideoInterface::next_change(u32 offset) {
  if (offset != vi::beam_line && offset != vi::beam_sample) return never;
  const Cycles step = offset == vi::beam_line ? timing_.line : timing_.sample;
  return board_.clock.now() + step - time_into_frame() % step;
}

std::optional<ScanOut> VideoInterface::scan_out() const {
  // The most that a television shows.
  constexpr u32 widest = 720;
  constexpr u32 tallest = 576;
  // Below this lie the exception vectors and the system's globals.
  constexpr u32 lowest_address = 0x3000;

  const u32 first = read32(vi::field_xfb[0]);
  const u32 unit = vi::addresses_are_shifted.is_set(first) ? vi::block_size : 1;
  const u32 top = unit * vi::xfb_address.of(first);
  const u32 bottom = unit * vi::xfb_address.of(read32(vi::field_xfb[1]));
  const u32 step = vi::block_size * vi::line_step.of(read16(vi::xfb_shape));
  const bool is_woven = 2 * (std::max(top, bottom) - std::min(top, bottom)) == step;

  // A picture that is panned by part of a block reads one block more than it shows.
  const u32 skipped = vi::skipped_pixels.of(first);
  const u32 blocks_read = vi::line_width.of(read16(vi::xfb_shape));
  const u32 extra_blocks = skipped != 0 ? 1 : 0;
  if (step == 0 || blocks_read <= extra_blocks) return {};
  const u32 pixels = (blocks_read - extra_blocks) * vi::block_size / ScanOut::bytes_per_pixel;
  const u32 skipped_pairs = skipped / 2;

  const ScanOut picture{
      .address =
          (is_woven ? std::min(top, bottom) : top) + skipped_pairs * 2 * ScanOut::bytes_per_pixel,
      .stride = is_woven ? step / 2 : step,
      .width = static_cast<int>(std::min(pixels, widest)),
      .lines = static_cast<int>(std::min(is_woven ? 2 * shown_lines_ : shown_lines_, tallest)),
      .blanked = !vi::active_lines.is_set(read16(vi::vertical)) ||
                 !vi::enabled.is_set(read16(vi::control))};
  if (picture.address < lowest_address || !board_.ram.contains(picture.address, picture.extent()))
    return {};
  return picture;
}

}  // namespace vaquita::console
