#pragma once

#include <vaquita/base/types.hpp>

namespace vaquita::console {

/// The causes of the CPU's external interrupt, by their bits in the processor interface (PI).
enum class Interrupt : u8 {
  error,
  reset_button,
  drive,
  serial,
  expansion,
  audio,
  dsp,
  memory,
  video,
  token,
  draw_done,
  fifo,
  debug,
  high_speed_port,
  hollywood,
};

/// Each device holds its line up for as long as one of its own flags is both set and unmasked.
class InterruptLines {
 public:
  void set(Interrupt line, bool up) {
    const u32 bit = 1U << static_cast<u32>(line);
    causes_ = up ? causes_ | bit : causes_ & ~bit;
  }
  u32 causes() const { return causes_; }
  /// Whether the CPU is being asked to take an external interrupt.
  bool is_pending() const { return (causes_ & mask) != 0; }

  u32 mask = 0;  ///< PI's mask register.

 private:
  u32 causes_ = 0;
};

}  // namespace vaquita::console
