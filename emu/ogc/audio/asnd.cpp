// The ASND mixer, without the mixing. At each tick, every voice moves on through its samples as far
// as a console's would. Evidence: libogc's asndlib.c.
#include <asndlib.h>

#include "ogc/audio/mixing.hpp"
#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {
namespace {

constexpr u32 asnd_tick_samples = 1024;

/// It plays one buffer, and may have a second one waiting.
struct AsndVoice {
  bool is_used() const { return sample_size != 0; }
  void tick(s32 number);

  u32 sample_size = 0;  ///< In bytes.
  u32 pitch = 0;
  u32 delay = 0;  ///< In samples of the output.
  ByteSpan playing{};
  ByteSpan waiting{};
  ASNDVoiceCallback callback = nullptr;
  bool loops = false;
  bool is_paused = false;
  bool is_new = false;          ///< The mixer has not seen it yet.
  bool has_new_buffer = false;  ///< The mixer has not seen `waiting` yet.
  u64 played = 0;               ///< Samples of `playing`, times the mixer's rate.
  u32 ticks = 0;

 private:
  void take_waiting_buffer() { playing = loops ? waiting : std::exchange(waiting, {}); }
  u64 length() const {
    return u64{mixer_rate} * ((playing.size() + sample_size - 1) / sample_size);
  }
  void play();
};

void AsndVoice::play() {
  if (playing.empty()) take_waiting_buffer();
  if (is_paused || playing.empty()) return;
  played += u64{pitch} * samples_after_delay(delay, asnd_tick_samples);
  if (loops) played %= length();
  while (!playing.empty() && played >= length()) {
    played -= length();
    take_waiting_buffer();
  }
  if (playing.empty()) played = 0;
  if (delay == 0 && !playing.empty()) ++ticks;
}

void AsndVoice::tick(s32 number) {
  if (is_used() && waiting.empty() && callback) callback(number);
  if (!is_used()) return;
  // libogc forgets a pause that comes before the voice's first tick.
  if (std::exchange(is_new, false)) is_paused = false;
  has_new_buffer = false;
  play();
  // A voice with a callback stays in use when it runs dry, since that may yet give it more.
  if (!callback && playing.empty()) *this = {.ticks = ticks};
}

struct AsndMixer {
  std::array<AsndVoice, MAX_SND_VOICES> voices{};
  bool is_initialised = false;
  s32 paused = 1;
  u32 ticks = 0;
  void (*callback)() = nullptr;
};

AsndMixer& asnd() { return runtime().state<AsndMixer>(); }

void tick_asnd() {
  AsndMixer& mixer = asnd();
  if (mixer.paused != 0) return;
  if (mixer.callback) mixer.callback();
  for (s32 number = 0; number < MAX_SND_VOICES; ++number) mixer.voices[number].tick(number);
  ++mixer.ticks;
}

/// Null for a number that is out of range.
AsndVoice* asnd_voice(s32 number) {
  return number >= 0 && number < MAX_SND_VOICES ? &asnd().voices[number] : nullptr;
}

/// For the questions that a program may repeat until the answer changes.
const AsndVoice* polled_voice(s32 number) {
  scheduler().poll();
  return asnd_voice(number);
}

s32 change_voice(s32 number, auto&& change) {
  AsndVoice* voice = asnd_voice(number);
  if (voice) change(*voice);
  return voice ? SND_OK : SND_INVALID;
}

u32 limited_pitch(s32 pitch) { return std::clamp(pitch, MIN_PITCH, MAX_PITCH); }

}  // namespace

extern "C" {

void ASND_Init() {
  if (!std::exchange(asnd().is_initialised, true)) {
    asnd().voices = {};
    asnd().paused = 1;
  }
  start_mixing(tick_asnd, asnd_tick_samples);
}

void ASND_End() {
  if (std::exchange(asnd().is_initialised, false)) stop_mixing();
}

void ASND_Pause(s32 paused) { asnd().paused = paused; }
s32 ASND_Is_Paused() { return asnd().paused; }
void ASND_SetCallback(void (*callback)()) { asnd().callback = callback; }
u32 ASND_GetSamplesPerTick() { return asnd_tick_samples; }
s32 ASND_GetAudioRate() { return mixer_rate; }
u32 ASND_GetDSP_PercentUse() { return 0; }
u32 ASND_GetDSP_ProcessTime() { return 0; }

u32 ASND_GetSampleCounter() {
  scheduler().poll();
  return asnd().ticks * asnd_tick_samples;
}

u32 ASND_GetTime() { return ASND_GetSampleCounter() / samples_per_millisecond; }

// libogc stores samples where it counts ticks, so the time that it then gives is 1,024 times this.
void ASND_SetTime(u32 milliseconds) { asnd().ticks = milliseconds * samples_per_millisecond; }

s32 ASND_SetVoice(s32 voice, s32 format, s32 pitch, s32 delay, void* samples, s32 size,
                  s32 /*left_volume*/, s32 /*right_volume*/, ASNDVoiceCallback callback) {
  if (!samples || size <= 0) return SND_INVALID;
  constexpr std::array<u32, 4> sample_sizes{1, 2, 2, 4};
  return change_voice(voice, [&](AsndVoice& changed) {
    changed = {.sample_size = sample_sizes[static_cast<u32>(format) % sample_sizes.size()],
               .pitch = limited_pitch(pitch),
               .delay = static_cast<u32>(delay) * samples_per_millisecond,
               .playing = host_bytes(samples, size),
               .callback = callback,
               .is_new = true};
  });
}

s32 ASND_SetInfiniteVoice(s32 voice, s32 format, s32 pitch, s32 delay, void* samples, s32 size,
                          s32 left_volume, s32 right_volume) {
  if (ASND_SetVoice(voice, format, pitch, delay, samples, size, left_volume, right_volume,
                    nullptr) != SND_OK)
    return SND_INVALID;
  return change_voice(voice, [](AsndVoice& changed) {
    changed.loops = true;
    changed.waiting = changed.playing;
  });
}

s32 ASND_AddVoice(s32 voice, void* samples, s32 size) {
  const AsndVoice* added = polled_voice(voice);
  if (!added || !samples || size <= 0) return SND_INVALID;
  if (!added->is_used() || added->is_new || added->has_new_buffer) return SND_INVALID;
  if (!added->waiting.empty()) return SND_BUSY;
  return change_voice(voice, [&](AsndVoice& changed) {
    changed.waiting = host_bytes(samples, size);
    changed.has_new_buffer = true;
  });
}

s32 ASND_StopVoice(s32 voice) {
  return change_voice(voice, [](AsndVoice& changed) { changed = {.ticks = changed.ticks}; });
}

s32 ASND_PauseVoice(s32 voice, s32 paused) {
  return change_voice(voice, [&](AsndVoice& changed) { changed.is_paused = paused != 0; });
}

s32 ASND_ChangePitchVoice(s32 voice, s32 pitch) {
  return change_voice(voice, [&](AsndVoice& changed) { changed.pitch = limited_pitch(pitch); });
}

s32 ASND_ChangeVolumeVoice(s32 voice, s32 /*left_volume*/, s32 /*right_volume*/) {
  return asnd_voice(voice) ? SND_OK : SND_INVALID;
}

s32 ASND_StatusVoice(s32 voice) {
  const AsndVoice* asked = polled_voice(voice);
  if (!asked) return SND_INVALID;
  if (asked->is_paused) return SND_WAITING;
  return asked->is_used() ? SND_WORKING : SND_UNUSED;
}

// Voice 0 comes last, since the music players use it.
s32 ASND_GetFirstUnusedVoice() {
  scheduler().poll();
  for (s32 step = 1; step <= MAX_SND_VOICES; ++step) {
    if (!asnd_voice(step % MAX_SND_VOICES)->is_used()) return step % MAX_SND_VOICES;
  }
  return SND_INVALID;
}

u32 ASND_GetTickCounterVoice(s32 voice) {
  const AsndVoice* asked = polled_voice(voice);
  return asked ? asked->ticks * asnd_tick_samples : 0;
}

u32 ASND_GetTimerVoice(s32 voice) {
  return ASND_GetTickCounterVoice(voice) / samples_per_millisecond;
}

s32 ASND_TestPointer(s32 voice, void* samples) {
  const AsndVoice* asked = polled_voice(voice);
  if (!asked) return SND_INVALID;
  return asked->playing.data() == samples || asked->waiting.data() == samples ? SND_BUSY : SND_OK;
}

s32 ASND_TestVoiceBufferReady(s32 voice) {
  const AsndVoice* asked = polled_voice(voice);
  return asked && (asked->playing.empty() || asked->waiting.empty());
}

int ANote2Freq(int note, int base_pitch, int base_note) {
  constexpr int semitones = 12;
  // In ten-thousandths, and with libogc's semitone, which is a little flat.
  const auto ratio_within_octave = [](int of_note) {
    float ratio = 1;
    for (int step = 0; step < of_note % semitones; ++step) ratio *= 1.0594386F;
    return static_cast<s64>(10'000 * ratio);
  };
  const int octaves = std::clamp(note / semitones - base_note / semitones, -31, 31);
  const int pitch = octaves >= 0 ? base_pitch << octaves : base_pitch >> -octaves;
  return static_cast<int>(pitch * ratio_within_octave(note) / ratio_within_octave(base_note));
}

}  // extern "C"
}  // namespace vaquita::ogc
