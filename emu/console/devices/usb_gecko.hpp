#pragma once

#include <optional>

#include "console/bus/board.hpp"
#include "console/devices/exi_device.hpp"

namespace vaquita::console {

/// A serial adapter for a memory card slot, which developers print through. What it is sent goes to
/// Board::print, and it never has anything to receive.
class UsbGecko final : public ExiDevice {
 public:
  explicit UsbGecko(Board& board) : board_(board) {}

  void select() override { first_byte_.reset(); }
  u8 exchange(u8 sent) override;

 private:
  Board& board_;
  std::optional<u8> first_byte_;  ///< Of a command, which has two.
};

}  // namespace vaquita::console
