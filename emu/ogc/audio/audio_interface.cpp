// The audio interface's DMA, which is the clock of all sound. It interrupts as it starts on each
// buffer, so that the program can give it the next. Evidence: libogc's audio.c.
#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {
namespace {

class AudioInterface {
 public:
  /// The DMA moves blocks of eight stereo samples.
  static constexpr u32 block_size = 32;
  static constexpr u32 most_blocks = 0x7FFF;

  bool is_playing() const { return is_playing_; }

  void start() {
    if (!std::exchange(is_playing_, true)) timer_.due = scheduler().now();
  }

  void stop() {
    is_playing_ = false;
    timer_.due = forever;
  }

  /// The block that is playing does not count.
  u32 blocks_left() const {
    if (!is_playing_ || timer_.due <= scheduler().now()) return 0;
    return static_cast<u32>((timer_.due - scheduler().now() - 1) / duration(1));
  }

  u32 address = 0;
  u32 blocks = 0;
  bool at_48_khz = false;
  bool is_initialised = false;
  AIDCallback callback = nullptr;
  struct {
    u8 left = 0;
    u8 right = 0;
    bool at_48_khz = false;
    bool is_playing = false;
  } disc_stream;

 private:
  Ticks duration(u32 count) const {
    constexpr u32 samples_per_block = 8;
    return Ticks{count} * samples_per_block * ticks_per_second / (at_48_khz ? 48'000 : 32'000);
  }

  void begin_buffer(Ticks now) {
    timer_.due = now + duration(std::max(blocks, 1U));
    if (callback) callback();
  }

  bool is_playing_ = false;
  Scheduler::Timer& timer_ = scheduler().add_timer([this](Ticks due) { begin_buffer(due); });
};

AudioInterface& audio() { return runtime().state<AudioInterface>(); }

}  // namespace

extern "C" {

void AUDIO_Init(u8* /*stack*/) {
  if (std::exchange(audio().is_initialised, true)) return;
  audio().at_48_khz = false;
  audio().callback = nullptr;
}

void AUDIO_SetDSPSampleRate(u8 rate) { audio().at_48_khz = rate != AI_SAMPLERATE_32KHZ; }
u32 AUDIO_GetDSPSampleRate() { return audio().at_48_khz; }

AIDCallback AUDIO_RegisterDMACallback(AIDCallback callback) {
  return std::exchange(audio().callback, callback);
}

void AUDIO_InitDMA(u32 address, u32 size) {
  audio().address = address & low_bits(29) & ~(AudioInterface::block_size - 1);
  audio().blocks = size / AudioInterface::block_size & AudioInterface::most_blocks;
}

void AUDIO_StartDMA() { audio().start(); }
void AUDIO_StopDMA() { audio().stop(); }
u16 AUDIO_GetDMAEnableFlag() { return audio().is_playing(); }
u32 AUDIO_GetDMALength() { return audio().blocks * AudioInterface::block_size; }
u32 AUDIO_GetDMAStartAddr() { return audio().address; }

u32 AUDIO_GetDMABytesLeft() {
  scheduler().poll();
  return audio().blocks_left() * AudioInterface::block_size;
}

void AUDIO_SetStreamVolLeft(u8 volume) { audio().disc_stream.left = volume; }
u8 AUDIO_GetStreamVolLeft() { return audio().disc_stream.left; }
void AUDIO_SetStreamVolRight(u8 volume) { audio().disc_stream.right = volume; }
u8 AUDIO_GetStreamVolRight() { return audio().disc_stream.right; }
void AUDIO_SetStreamSampleRate(u32 rate) { audio().disc_stream.at_48_khz = rate % 2 != 0; }
u32 AUDIO_GetStreamSampleRate() { return audio().disc_stream.at_48_khz; }
void AUDIO_SetStreamPlayState(u32 state) { audio().disc_stream.is_playing = state % 2 != 0; }
u32 AUDIO_GetStreamPlayState() { return audio().disc_stream.is_playing; }

}  // extern "C"
}  // namespace vaquita::ogc
