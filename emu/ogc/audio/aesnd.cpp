// The AESND mixer, without the mixing. A voice plays from a ring of two halves, and each half is
// refilled from the program's buffer as soon as it has been played. So a voice calls back when its
// buffer has gone into the ring, which is a little before all of it is heard. Evidence: libogc's
// aesndlib.c.
#include <aesndlib.h>

#include <cmath>

#include "ogc/audio/mixing.hpp"
#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {

/// A callback that the program has given with or without an argument of its own.
template <class... Parameters>
struct AesndCallback {
  void (*plain)(Parameters...) = nullptr;
  void (*with_argument)(Parameters..., void*) = nullptr;
  void* argument = nullptr;

  void operator()(Parameters... parameters) const {
    if (with_argument) return with_argument(parameters..., argument);
    if (plain) plain(parameters...);
  }
};

}  // namespace vaquita::ogc

struct aesndpb_t {
  /// Rates and places within a sample are counted in this many parts.
  static constexpr u32 one_sample = 0x1'0000;

  bool is_used = false;
  bool is_stopped = true;
  bool is_muted = false;
  bool loops = false;
  bool plays_once = false;
  bool streams = false;
  u32 sample_size = 1;
  u32 step = one_sample;  ///< For each sample of the output.
  u32 phase = 0;
  u32 delay = 0;  ///< In samples of the output.
  u32 buffer_size = 0;
  u32 bytes_taken = 0;  ///< From the buffer into the ring.
  bool has_ring = false;
  u32 ring_position = 0;
  vaquita::ogc::AesndCallback<AESNDPB*, u32> callback{};
};

namespace vaquita::ogc {
namespace {

constexpr u32 aesnd_tick_samples = SND_BUFFERSIZE / mixed_sample_size;
constexpr u32 ring_half = DSP_STREAMBUFFER_SIZE;

struct AesndMixer {
  std::array<AESNDPB, MAX_VOICES> voices{};
  bool is_initialised = false;
  bool is_paused = false;
  AesndCallback<void*, u32> callback;
  alignas(32) std::array<u8, SND_BUFFERSIZE> output{};
};

AesndMixer& aesnd() { return runtime().state<AesndMixer>(); }

/// Says whether the voice has passed into the other half of its ring.
bool play_ring(AESNDPB& voice) {
  if (!voice.has_ring || voice.is_muted) return false;
  const u64 parts =
      voice.phase + u64{voice.step} * samples_after_delay(voice.delay, aesnd_tick_samples);
  const u64 bytes = parts / AESNDPB::one_sample * voice.sample_size;
  const u32 half_before = voice.ring_position / ring_half;
  voice.phase = parts % AESNDPB::one_sample;
  voice.ring_position = static_cast<u32>((voice.ring_position + bytes) % (2 * ring_half));
  return voice.ring_position / ring_half != half_before;
}

void refill_ring(AESNDPB& voice, bool has_free_half) {
  if (voice.bytes_taken >= voice.buffer_size) {
    if (voice.streams) voice.callback(&voice, VOICE_STATE_STREAM);
    if (voice.plays_once) {
      voice.has_ring = false;
      voice.is_stopped = true;
      return;
    }
    if (voice.loops) voice.bytes_taken = 0;
  }
  u32 room = has_free_half ? ring_half : 0;
  if (!std::exchange(voice.has_ring, true)) {
    voice.ring_position = 0;
    room = 2 * ring_half;
  }
  voice.bytes_taken += std::min(room, voice.buffer_size - voice.bytes_taken);
}

void tick_aesnd() {
  AesndMixer& mixer = aesnd();
  mixer.output = {};
  mixer.callback(mixer.output.data(), SND_BUFFERSIZE);
  if (mixer.is_paused) return;
  for (AESNDPB& voice : mixer.voices) {
    if (!voice.is_used || voice.is_stopped) continue;
    voice.callback(&voice, VOICE_STATE_RUNNING);
    refill_ring(voice, play_ring(voice));
    if (voice.is_stopped) voice.callback(&voice, VOICE_STATE_STOPPED);
  }
}

AESNDPB* allocate_voice(const AesndCallback<AESNDPB*, u32>& callback) {
  for (AESNDPB& voice : aesnd().voices) {
    if (!voice.is_used) return &(voice = {.is_used = true, .callback = callback});
  }
  return nullptr;
}

}  // namespace

extern "C" {

void AESND_Init() {
  if (!aesnd().is_initialised) aesnd() = {.is_initialised = true, .callback = {}};
  start_mixing(tick_aesnd, aesnd_tick_samples);
}

void AESND_Reset() {
  if (std::exchange(aesnd().is_initialised, false)) stop_mixing();
}

void AESND_Pause(bool paused) { aesnd().is_paused = paused; }
u32 AESND_GetDSPProcessTime() { return 0; }
f32 AESND_GetDSPProcessUsage() { return 0; }

AESNDAudioCallback AESND_RegisterAudioCallback(AESNDAudioCallback callback) {
  return std::exchange(aesnd().callback, {.plain = callback}).plain;
}

AESNDAudioCallbackArg AESND_RegisterAudioCallbackWithArg(AESNDAudioCallbackArg callback,
                                                         void* argument) {
  return std::exchange(aesnd().callback, {nullptr, callback, argument}).with_argument;
}

AESNDPB* AESND_AllocateVoice(AESNDVoiceCallback callback) {
  return allocate_voice({.plain = callback});
}

AESNDPB* AESND_AllocateVoiceWithArg(AESNDVoiceCallbackArg callback, void* argument) {
  return allocate_voice({nullptr, callback, argument});
}

void AESND_FreeVoice(AESNDPB* voice) {
  if (voice) *voice = {};
}

AESNDVoiceCallback AESND_RegisterVoiceCallback(AESNDPB* voice, AESNDVoiceCallback callback) {
  return std::exchange(voice->callback, {.plain = callback}).plain;
}

AESNDVoiceCallbackArg AESND_RegisterVoiceCallbackWithArg(AESNDPB* voice,
                                                         AESNDVoiceCallbackArg callback,
                                                         void* argument) {
  return std::exchange(voice->callback, {nullptr, callback, argument}).with_argument;
}

void AESND_PlayVoice(AESNDPB* voice, u32 format, const void* samples, u32 size, f32 rate, u32 delay,
                     bool loops) {
  AESND_SetVoiceFormat(voice, format);
  AESND_SetVoiceFrequency(voice, rate);
  AESND_SetVoiceBuffer(voice, samples, size);
  AESND_SetVoiceDelay(voice, delay);
  voice->loops = loops;
  voice->plays_once = !loops;
  voice->is_stopped = voice->has_ring = false;
  voice->phase = 0;
}

void AESND_SetVoiceBuffer(AESNDPB* voice, const void* /*samples*/, u32 size) {
  voice->buffer_size = size;
  voice->bytes_taken = 0;
}

void AESND_SetVoiceFormat(AESNDPB* voice, u32 format) {
  const u32 channels = (format & VOICE_STEREO8) != 0 ? 2 : 1;
  voice->sample_size = (format & VOICE_MONO16) != 0 ? 2 * channels : channels;
}

void AESND_SetVoiceFrequency(AESNDPB* voice, f32 rate) {
  constexpr float fastest = 0x7FFF;
  const float ratio = rate > 0 ? std::min(rate / mixer_rate, fastest) : 0;
  voice->step = static_cast<u32>(std::lround(AESNDPB::one_sample * ratio));
}

void AESND_SetVoiceDelay(AESNDPB* voice, u32 delay) {
  voice->delay = delay * samples_per_millisecond;
}

void AESND_SetVoiceVolume(AESNDPB* /*voice*/, u16 /*left*/, u16 /*right*/) {}
void AESND_SetVoiceStop(AESNDPB* voice, bool stopped) { voice->is_stopped = stopped; }
void AESND_SetVoiceMute(AESNDPB* voice, bool muted) { voice->is_muted = muted; }
void AESND_SetVoiceLoop(AESNDPB* voice, bool loops) { voice->loops = loops; }
void AESND_SetVoiceStream(AESNDPB* voice, bool streams) { voice->streams = streams; }

}  // extern "C"
}  // namespace vaquita::ogc
