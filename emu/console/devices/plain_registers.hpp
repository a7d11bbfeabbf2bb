#pragma once

#include <array>

#include "console/bus/board.hpp"

namespace vaquita::console {

/// Registers that only keep what is written to them. That is all that programs need of the memory
/// interface (MI).
class PlainRegisters final : public Device {
 public:
  explicit PlainRegisters(Width register_width) : Device(register_width) {}

  u32 read(u32 offset) override { return values_[offset / 2]; }
  void write(u32 offset, u32 value) override { values_[offset / 2] = value; }

 private:
  std::array<u32, 0x200> values_{};
};

}  // namespace vaquita::console
