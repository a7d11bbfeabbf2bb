// Evidence for both layouts: libogc's asndlib.c and aesndlib.c, and the source of their microcode.
#include "console/devices/silent_voices.hpp"

#include "console/devices/bits.hpp"

namespace vaquita::console {
namespace {

/// Counts down a voice's delay, and returns how many of the frames are left to be played.
u32 use_up_delay(Ram& ram, u32 delay_address, u32 frames) {
  const u32 delay = ram.read32(delay_address);
  const u32 waited = std::min(delay, frames);
  ram.write32(delay_address, delay - waited);
  return frames - waited;
}

/// It plays one buffer, and may have a second one waiting. A position of 0 means that it is over.
class AsndVoice {
 public:
  AsndVoice(Ram& ram, u32 block) : ram_(ram), block_(block) {}

  void advance() {
    constexpr u32 frames_per_call = 1024;
    constexpr u32 output_rate = 48'000;
    if (paused.is_set(get(flags))) return;
    if (get(position) == 0) take_next_buffer();
    if (get(position) == 0) return;
    const u64 frames = use_up_delay(ram_, block_ + delay, frames_per_call);
    const u64 total = get(phase) + frames * get(rate);
    set(phase, static_cast<u32>(total % output_rate));
    play(total / output_rate);
  }

 private:
  // Offsets in the block.
  static constexpr u32 delay = 4;
  static constexpr u32 flags = 8;
  static constexpr u32 position = 12;
  static constexpr u32 end = 16;
  static constexpr u32 rate = 20;
  static constexpr u32 phase = 28;
  static constexpr u32 volumes = 32;
  static constexpr u32 next_start = 36;
  static constexpr u32 next_end = 40;
  static constexpr u32 next_volumes = 44;
  static constexpr u32 start = 48;

  static constexpr Bits loops{8};
  static constexpr Bits paused{9};
  static constexpr Bits sample_size{16, 16};

  u32 get(u32 offset) const { return ram_.read32(block_ + offset); }
  void set(u32 offset, u32 value) { ram_.write32(block_ + offset, value); }

  u64 bytes_per_sample() const { return std::max(sample_size.of(get(flags)), 1U); }
  u64 samples_left() const {
    if (get(position) >= get(end)) return 1;
    return (get(end) - get(position) + bytes_per_sample() - 1) / bytes_per_sample();
  }

  void take_next_buffer() {
    set(position, get(next_start));
    set(start, get(next_start));
    set(end, get(next_end));
    set(volumes, get(next_volumes));
    if (loops.is_set(get(flags))) return;
    set(next_start, 0);
    set(next_end, 0);
  }

  void play(u64 samples) {
    while (get(position) != 0 && samples >= samples_left()) {
      samples -= samples_left();
      take_next_buffer();
      if (loops.is_set(get(flags))) samples %= samples_left();
    }
    if (get(position) != 0)
      set(position, static_cast<u32>(get(position) + samples * bytes_per_sample()));
  }

  Ram& ram_;
  u32 block_;
};

constexpr u32 voice_block_size = 64;

}  // namespace

void advance_asnd_voice(Ram& ram, u32 block) {
  if (ram.contains(block, voice_block_size)) AsndVoice(ram, block).advance();
}

void advance_aesnd_voice(Ram& ram, u32 block, u32 pause_flag) {
  // The voice plays a ring, each half of which the CPU refills when the position has left it.
  constexpr u32 ring_first = 4;
  constexpr u32 ring_last = 8;
  constexpr u32 position = 12;
  constexpr u32 step = 22;  // In 16.16 fixed point.
  constexpr u32 phase = 26;
  constexpr u32 delay = 36;
  constexpr u32 flags = 40;
  constexpr Bits stereo{0};
  constexpr Bits done{20};
  constexpr Bits running{30};
  constexpr u32 frames_per_call = 96;

  if (!ram.contains(block, voice_block_size)) return;
  const u32 state = ram.read32(block + flags);
  // The CPU goes on to the next voice only when it sees this flag.
  ram.write32(block + flags, state | done.mask());
  const u32 first = ram.read32(block + ring_first);
  const u32 last = ram.read32(block + ring_last);
  if (!running.is_set(state) || (state & pause_flag) != 0 || first == 0 || last < first) return;

  const u64 frames = use_up_delay(ram, block + delay, frames_per_call);
  const u64 total = ram.read16(block + phase) + frames * ram.read32(block + step);
  const u64 samples = (total >> 16) * (stereo.is_set(state) ? 2 : 1);
  const u64 into_ring = (ram.read32(block + position) - first + samples) % (last - first + 1);
  ram.write16(block + phase, static_cast<u16>(total));
  ram.write32(block + position, first + static_cast<u32>(into_ring));
}

}  // namespace vaquita::console
