// The chip that holds the boot ROM, the real-time clock and the 64 bytes of settings (SRAM).
// Development consoles have a serial port (UART) at the same place on the bus.
//
// It takes a command of four bytes, which gives a direction and an address, and then reads or
// writes bytes from there on. The ROM is Nintendo's, so it reads as zeros, and its fonts are
// missing.
#pragma once

#include <array>

#include "console/bus/board.hpp"
#include "console/devices/exi_device.hpp"

namespace vaquita::console {

class SystemChip final : public ExiDevice {
 public:
  explicit SystemChip(Board& board);

  void select() override { command_bytes_ = 0; }
  u8 exchange(u8 sent) override;

 private:
  void begin_command();
  u8 read(u32 address) const;
  void write(u32 address, u8 value);

  Board& board_;
  u32 command_ = 0;
  u32 command_bytes_ = 0;  ///< How many have arrived.
  u32 address_ = 0;
  u32 seconds_ = 0;  ///< The clock when the command began, so that its bytes belong together.
  std::array<u8, 64> sram_{};
};

}  // namespace vaquita::console
