#include "console/devices/audio.hpp"

#include "console/devices/bits.hpp"

namespace vaquita::console {
namespace {

/// The offset of each register, and then its fields. Evidence: libogc's audio.c.
namespace ai {
constexpr u32 control = 0x00;
constexpr Bits counter_runs{0};
constexpr Bits counter_at_48_khz{1};
constexpr Bits alarm_flag{3};
constexpr Bits zero_counter{5};
constexpr Bits dma_at_32_khz{6};

constexpr u32 volume = 0x04;
constexpr u32 counter = 0x08;
constexpr u32 alarm = 0x0C;

/// A block takes a whole number of clocks at both rates on both consoles, which a sample does not.
constexpr u32 samples_per_block = 8;

constexpr Cycles block_length(Cycles hz, bool at_48_khz) {
  return samples_per_block * hz / (at_48_khz ? 48'000 : 32'000);
}
}  // namespace ai

}  // namespace

Cycles AudioInterface::dma_block_length() const {
  return ai::block_length(clock_.hz(), !ai::dma_at_32_khz.is_set(control_));
}

Cycles AudioInterface::counter_block_length() const {
  return ai::block_length(clock_.hz(), ai::counter_at_48_khz.is_set(control_));
}

u64 AudioInterface::samples_since_start() const {
  if (!ai::counter_runs.is_set(control_)) return 0;
  return (clock_.now() - start_time_) * ai::samples_per_block / counter_block_length();
}

void AudioInterface::restart_counter(u32 count) {
  start_count_ = count;
  start_time_ = clock_.now();
}

u32 AudioInterface::read(u32 offset) {
  switch (offset) {
    case ai::control:
      return control_;
    case ai::volume:
      return volume_;
    case ai::counter:
      return start_count_ + static_cast<u32>(samples_since_start());
    case ai::alarm:
      return alarm_;
    default:
      return 0;
  }
}

void AudioInterface::write(u32 offset, u32 value) {
  if (offset == ai::volume) volume_ = value;
  if (offset == ai::counter) restart_counter(value);
  if (offset == ai::alarm) alarm_ = value;
  if (offset != ai::control) return;

  const u32 changed = control_ ^ value;
  if (ai::zero_counter.is_set(value)) {
    restart_counter(0);
  } else if (ai::counter_runs.is_set(changed) || ai::counter_at_48_khz.is_set(changed)) {
    restart_counter(read(ai::counter));
  }
  control_ = value & ~(ai::alarm_flag.mask() | ai::zero_counter.mask());
}

Cycles AudioInterface::next_change(u32 offset) {
  if (offset != ai::counter || !ai::counter_runs.is_set(control_)) return never;
  const Cycles scaled_time = (samples_since_start() + 1) * counter_block_length();
  return start_time_ + (scaled_time + ai::samples_per_block - 1) / ai::samples_per_block;
}

}  // namespace vaquita::console
