#pragma once

#include "console/bus/clock.hpp"

namespace vaquita::console {

/// Tells when a DMA is done. That is at once, unless the program has lately moved more bytes than
/// the bus could. Without that limit, a loop that starts huge transfers would keep the host busy
/// for hours while the console's time hardly passed.
class DmaPace {
 public:
  DmaPace(Clock& clock, u64 bytes_per_second, const std::function<void()>& done)
      : clock_(clock), bytes_per_second_(bytes_per_second), done_(done), timer_(clock, done) {}

  /// No transfer may start while this holds.
  bool is_busy() const { return timer_.is_set(); }

  void finish_after(u32 bytes) {
    const Cycles allowed_lead = clock_.hz() / 16;
    bus_free_ = std::max(bus_free_, clock_.now()) + bytes * clock_.hz() / bytes_per_second_;
    if (bus_free_ <= clock_.now() + allowed_lead) {
      done_();
    } else {
      timer_.set_to(bus_free_ - allowed_lead);
    }
  }

 private:
  Clock& clock_;
  u64 bytes_per_second_;
  std::function<void()> done_;
  Timer timer_;
  Cycles bus_free_ = 0;  ///< When a real bus would have finished all the transfers so far.
};

}  // namespace vaquita::console
