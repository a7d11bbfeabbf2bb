// The GameCube's disc drive (DI), with no disc in it. Each command ends at once: a read fails, and
// anything else succeeds and moves no data.
#pragma once

#include <array>

#include "console/bus/board.hpp"

namespace vaquita::console {

class DriveInterface final : public Device {
 public:
  explicit DriveInterface(Board& board) : Device(Width::bits32), interrupts_(board.interrupts) {}

  u32 read(u32 offset) override { return registers_[offset / 4]; }
  void write(u32 offset, u32 value) override;

 private:
  u32& at(u32 offset) { return registers_[offset / 4]; }
  void run_command();

  InterruptLines& interrupts_;
  std::array<u32, 0x100> registers_{};
  bool has_failed_ = false;  ///< Since the program last asked for the error.
};

}  // namespace vaquita::console
