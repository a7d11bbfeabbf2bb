// The registers of the Wii's Hollywood chip at 0x0D000000, which lead to IOS.
//
// IOS is the Wii's system software. It runs on a second processor and owns the SD slot, Bluetooth,
// the settings and the power switch. A program reaches it through a mailbox, called IPC:
//
//   program                                  IOS
//   writes a request's address, "execute" →
//                                          ← "acknowledged": the mailbox is free again
//                                          ← the address of an answered request, "reply ready"
//   "ready for another reply"             →
//
// The rest of the chip is closed to programs, as it is to any that IOS starts without special
// rights: those registers read as 0.
#pragma once

#include <memory>

#include "console/bus/board.hpp"

namespace vaquita::console {

class Ios;
class SdCard;

class Hollywood final : public Device {
 public:
  /// `card` is null for an empty slot. It must outlive this.
  Hollywood(Board& board, SdCard* card);
  ~Hollywood() override;

  u32 read(u32 offset) override;
  void write(u32 offset, u32 value) override;

  /// Call it once for each field, with the board's controllers up to date. The remotes report then.
  void on_retrace();
  /// Tells the program, which decides what to do about it.
  void press_power();

 private:
  void write_control(u32 value);
  u32 interrupt_flags() const;
  /// Puts the next reply in the mailbox if that is free, and sets the interrupt line.
  void update();

  Board& board_;
  std::unique_ptr<Ios> ios_;
  u32 request_ = 0;
  u32 control_ = 0;
  u32 reply_ = 0;
  bool wants_reply_ = true;
  u32 interrupt_mask_;
  u32 gpio_output_ = 0;
  u32 gpio_direction_ = 0;
};

}  // namespace vaquita::console
