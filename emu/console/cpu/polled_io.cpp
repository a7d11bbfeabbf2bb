#include "console/cpu/polled_io.hpp"

#include <algorithm>

namespace vaquita::console::gekko {
namespace {

constexpr std::size_t most_polled_registers = 4;

}  // namespace

std::optional<u32> PolledIo::read(u32 address, u32 size) {
  const auto earlier = std::ranges::find_if(
      reads_, [&](const Read& read) { return read.address == address && read.size == size; });
  if (rehearsing_) {
    if (earlier == reads_.end() || clock_.now() >= earlier->holds_until) return std::nullopt;
    answers_hold_until_ = std::min(answers_hold_until_, earlier->holds_until);
    return earlier->value;
  }
  const std::optional<u32> value = devices_.read(address, size);
  if (earlier != reads_.end() && value == earlier->value) {
    earlier->holds_until = devices_.next_change(address);
    return value;
  }
  if (earlier != reads_.end() || reads_.size() == most_polled_registers) forget();
  // A first read of one register may have changed another.
  for (Read& other : reads_) other.holds_until = 0;
  reads_.push_back({address, size, value.value_or(0)});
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
  answers_hold_until_ = never;
}

}  // namespace vaquita::console::gekko
