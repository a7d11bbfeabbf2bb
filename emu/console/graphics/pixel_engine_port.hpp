#pragma once

#include "console/graphics/gpu_link.hpp"

namespace vaquita::console {

/// The pixel engine (PE) as the CPU sees it: tokens, draw-done, the bounding box, the counters, and
/// a window on the EFB.
class PixelEnginePort final : public Device {
 public:
  PixelEnginePort(Board& board, GpuLink& link);

  u32 read(u32 offset) override;
  void write(u32 offset, u32 value) override;

  /// `offset` counts from the start of the EFB's window.
  u32 peek(u32 offset);
  void poke(u32 offset, u32 value);
  bool has_been_poked() const { return poked_; }

 private:
  /// The registers that pokes and peeks obey, in the order of their addresses.
  enum Setting : u8 {
    depth_mode,
    blend_mode,
    constant_alpha,
    alpha_test,
    peeked_alpha,
    setting_count
  };

  void take(const Signal& signal);
  void update_interrupts();

  Board& board_;
  GpuLink& link_;
  std::array<u32, setting_count> settings_{};
  u32 interrupt_enables_ = 0;
  bool token_came_ = false;
  bool draw_done_came_ = false;
  u16 token_ = 0;
  bool poked_ = false;
};

}  // namespace vaquita::console
