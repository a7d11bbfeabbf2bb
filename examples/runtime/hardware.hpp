// The registers of the console's devices, at their uncached addresses.
#pragma once

#include <cstdint>

template <class T>
volatile T& io(std::uint32_t address) {
  return *reinterpret_cast<volatile T*>(address);
}

namespace hardware {

/// The command processor (CP), which reads the FIFO. Its registers have 16 bits, so each address or
/// size is a pair, with the low half first.
enum Cp : std::uint32_t {
  cp_status = 0xCC00'0000,
  cp_control = 0xCC00'0002,
  cp_clear = 0xCC00'0004,
  cp_fifo_base = 0xCC00'0020,
  cp_fifo_end = 0xCC00'0024,
  cp_high_mark = 0xCC00'0028,
  cp_low_mark = 0xCC00'002C,
  cp_distance = 0xCC00'0030,
  cp_write_pointer = 0xCC00'0034,
  cp_read_pointer = 0xCC00'0038,
  cp_breakpoint = 0xCC00'003C,
};
enum CpControl : std::uint16_t {
  cp_reads = 1 << 0,
  cp_stops_at_breakpoint = 1 << 1,
  cp_high_mark_interrupts = 1 << 2,
  cp_linked = 1 << 4,
  cp_breakpoint_interrupts = 1 << 5,
};

inline void write_pair(Cp pair, std::uint32_t value) {
  io<std::uint16_t>(pair) = static_cast<std::uint16_t>(value);
  io<std::uint16_t>(pair + 2) = static_cast<std::uint16_t>(value >> 16);
}
inline std::uint32_t read_pair(Cp pair) {
  return io<std::uint16_t>(pair) | std::uint32_t{io<std::uint16_t>(pair + 2)} << 16;
}

/// The pixel engine (PE), with registers of 16 bits.
enum Pe : std::uint32_t {
  pe_alpha_test = 0xCC00'1006,
  pe_peeked_alpha = 0xCC00'1008,
  pe_interrupts = 0xCC00'100A,
  pe_token = 0xCC00'100E,
  pe_bounding_box = 0xCC00'1010,
};
enum PeInterrupts : std::uint16_t {
  pe_enable_both = 3,
  pe_clear_token = 1 << 2,
  pe_clear_draw_done = 1 << 3,
};

/// The video interface (VI).
enum Vi : std::uint32_t {
  vi_vertical = 0xCC00'2000,
  vi_control = 0xCC00'2002,
  vi_horizontal = 0xCC00'2004,
  vi_horizontal_blanking = 0xCC00'2008,
  vi_odd_blanking = 0xCC00'200C,
  vi_even_blanking = 0xCC00'2010,
  vi_top_xfb = 0xCC00'201C,
  vi_bottom_xfb = 0xCC00'2024,
  vi_interrupt0 = 0xCC00'2030,
  vi_interrupt1 = 0xCC00'2034,
  vi_xfb_shape = 0xCC00'2048,
  vi_clock = 0xCC00'206C,
};

/// The processor interface (PI), which gathers the interrupts and writes the FIFO.
enum Pi : std::uint32_t {
  pi_cause = 0xCC00'3000,
  pi_mask = 0xCC00'3004,
  pi_fifo_base = 0xCC00'300C,
  pi_fifo_end = 0xCC00'3010,
  pi_write_pointer = 0xCC00'3014,
  pi_abort_frame = 0xCC00'3018,
};
enum PiCause : std::uint32_t {
  retrace_came = 1 << 8,
  token_came = 1 << 9,
  draw_done_came = 1 << 10,
  fifo_needs_care = 1 << 11,
};

/// The serial interface (SI), for the first pad.
enum Si : std::uint32_t {
  si_command = 0xCC00'6400,
  si_answer_high = 0xCC00'6404,
  si_answer_low = 0xCC00'6408,
  si_polling = 0xCC00'6430,
  si_status = 0xCC00'6438,
};

inline constexpr std::uint32_t gather_pipe = 0xCC00'8000;
inline constexpr std::uint32_t burst_size = 32;

}  // namespace hardware
