#include "console/cpu/polled_io.hpp"

namespace vaquita::console::gekko {

std::optional<u32> PolledIo::read(u32 address, u32 size) {
  const bool same_register = address == last_.address && size == last_.size;
  if (rehearsing_) {
    if (!same_register || clock_.now() >= last_.holds_until) return std::nullopt;
    answered_ = true;
    return last_.value;
  }
  const std::optional<u32> value = devices_.read(address, size);
  const bool repeats = same_register && value == last_.value;
  last_ = {address, size, value.value_or(0), repeats ? devices_.next_change(address) : 0};
  return value;
}

bool PolledIo::write(u32 address, u32 size, u32 value) {
  forget();
  return !rehearsing_ && devices_.write(address, size, value);
}

void PolledIo::burst(std::span<const u8, burst_size> bytes) {
  forget();
  devices_.burst(bytes);
}

void PolledIo::begin_rehearsal() {
  rehearsing_ = true;
  answered_ = false;
}

}  // namespace vaquita::console::gekko
