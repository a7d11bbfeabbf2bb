// The expansion interface (EXI): three serial channels, each of which can select one of three
// devices.
//
//   channel 0: memory card slot A; the clock, SRAM and UART; the network adapter's port
//   channel 1: memory card slot B, which starts with a USB Gecko in it
//   channel 2: a second serial port
//
// A place with no device reads as zeros. No device here raises an interrupt of its own.
#pragma once

#include <array>
#include <memory>

#include "console/bus/board.hpp"
#include "console/devices/dma_pace.hpp"
#include "console/devices/exi_device.hpp"

namespace vaquita::console {

class ExpansionInterface final : public Device {
 public:
  explicit ExpansionInterface(Board& board);

  u32 read(u32 offset) override;
  void write(u32 offset, u32 value) override;

  /// Puts a card in slot A (channel 0) or B (1), in place of whatever is there.
  void insert(u32 channel, std::unique_ptr<ExiDevice> card);

 private:
  struct Channel {
    explicit Channel(ExpansionInterface& owner);

    ExiDevice* selected() const;
    u8 exchange(u8 sent) const;

    std::array<std::unique_ptr<ExiDevice>, 3> devices;
    u32 status = 0;
    u32 ram_address = 0;
    u32 dma_size = 0;
    u32 control = 0;
    u32 data = 0;
    DmaPace pace;
  };

  void write_status(Channel& channel, u32 value);
  static void transfer_immediate(Channel& channel);
  void transfer_by_dma(Channel& channel);
  void finish_transfer(Channel& channel);
  void update_interrupt();

  Board& board_;
  std::array<Channel, 3> channels_;
};

}  // namespace vaquita::console
