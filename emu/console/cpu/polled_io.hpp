// Stands between the CPU and the devices, and notices the registers that are being polled.
#pragma once

#include <vector>

#include "console/bus/io.hpp"

namespace vaquita::console::gekko {

class PolledIo final : public Io {
 public:
  PolledIo(Io& devices, const Clock& clock) : devices_(devices), clock_(clock) {}

  std::optional<u32> read(u32 address, u32 size) override;
  bool write(u32 address, u32 size, u32 value) override;
  Cycles next_change(u32 address) override { return devices_.next_change(address); }
  void burst(std::span<const u8, burst_size> bytes) override;

  /// A timer, or anything else but the CPU, may have changed the devices.
  void forget() { reads_.clear(); }

  /// Until `end_rehearsal`, nothing reaches the devices. A read of a polled register gives the
  /// value that it is known to hold, and any other access fails.
  void begin_rehearsal();
  void end_rehearsal() { rehearsing_ = false; }
  /// Until when all that was read in the rehearsal holds good.
  Cycles answers_hold_until() const { return answers_hold_until_; }

 private:
  struct Read {
    u32 address = 0;
    u32 size = 0;
    u32 value = 0;
    /// 0 until a second read has given the same value, since a first may have cleared something.
    Cycles holds_until = 0;
  };

  Io& devices_;
  const Clock& clock_;
  std::vector<Read> reads_;  ///< The latest of each register, since anything last changed.
  bool rehearsing_ = false;
  Cycles answers_hold_until_ = never;
};

}  // namespace vaquita::console::gekko
