// The audio interface (AI). It sets the rate at which sound is played, and counts the samples of a
// disc's audio stream. libogc times that counter when it starts its audio. The counter's alarm
// serves only discs, and never rings.
#pragma once

#include "console/bus/board.hpp"

namespace vaquita::console {

class AudioInterface final : public Device {
 public:
  explicit AudioInterface(Board& board) : Device(Width::bits32), clock_(board.clock) {}

  u32 read(u32 offset) override;
  void write(u32 offset, u32 value) override;
  Cycles next_change(u32 offset) override;

  /// How long the audio DMA takes to play a block of 32 bytes.
  Cycles dma_block_length() const;

 private:
  Cycles counter_block_length() const;
  u64 samples_since_start() const;
  void restart_counter(u32 count);

  Clock& clock_;
  u32 control_ = 0;
  u32 volume_ = 0;
  u32 alarm_ = 0;
  // The counter is worked out from the time, and from what it was when it was last set going.
  u32 start_count_ = 0;
  Cycles start_time_ = 0;
};

}  // namespace vaquita::console
