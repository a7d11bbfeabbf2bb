#pragma once

#include <optional>

#include "console/bus/clock.hpp"

namespace vaquita::console {

/// Everything that the CPU can reach at a physical address, other than RAM and its own locked
/// cache.
class Io {
 public:
  static constexpr u32 burst_size = 32;

  virtual ~Io() = default;

  /// `size` is 1, 2 or 4 bytes. Nothing, or false, if there is no device at that address.
  virtual std::optional<u32> read(u32 address, u32 size) = 0;
  virtual bool write(u32 address, u32 size, u32 value) = 0;
  /// As Device::next_change.
  virtual Cycles next_change(u32 address) = 0;
  /// The write-gather pipe has filled.
  virtual void burst(std::span<const u8, burst_size> bytes) = 0;
};

}  // namespace vaquita::console
