// The registers of the audio DSP, which serve three things that share one interrupt:
//
// - the mailboxes to and from the program that runs on the DSP (see Microcode);
// - the DMA between RAM and ARAM;
// - the audio DMA, which plays a buffer. No sample is read, but its interrupt is the clock of all
//   audio code, so it comes when the buffer would have run out.
#pragma once

#include <array>
#include <deque>

#include "console/devices/aram.hpp"
#include "console/devices/audio.hpp"
#include "console/devices/dma_pace.hpp"
#include "console/devices/microcode.hpp"

namespace vaquita::console {

class DspInterface final : public Device {
 public:
  /// Starts halted.
  DspInterface(Board& board, const AudioInterface& audio);

  u32 read(u32 offset) override;
  void write(u32 offset, u32 value) override;
  Cycles next_change(u32 offset) override;

 private:
  u32 stored16(u32 offset) const { return stored_[offset / 2]; }
  u32 stored32(u32 offset) const { return stored16(offset) << 16 | stored16(offset + 2); }

  void write_control(u32 value);
  void raise(u32 flag);
  void update_interrupt();
  void post(Microcode::Reply reply);
  u32 take_mail();
  void transfer_aram();
  void play_buffer(Cycles start);
  u32 blocks_left() const;

  Board& board_;
  const AudioInterface& audio_;
  std::array<u16, 0x200> stored_{};  ///< What was last written to each register.
  u32 control_;
  Microcode microcode_;
  std::deque<u32> mail_for_cpu_;
  Aram aram_;
  DmaPace aram_pace_;
  Cycles buffer_end_ = 0;
  Timer buffer_timer_;
};

}  // namespace vaquita::console
