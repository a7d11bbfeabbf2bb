// What libogc's two mixers share.
#pragma once

#include <ogc/audio.h>

#include <algorithm>

namespace vaquita::ogc {

inline constexpr u32 mixer_rate = 48'000;
inline constexpr u32 samples_per_millisecond = mixer_rate / 1000;
/// Of the mixers' output, which is stereo and 16 bits.
inline constexpr u32 mixed_sample_size = 4;

/// Has `mix` called once for each `samples` of output. This takes the DMA from any other mixer.
inline void start_mixing(AIDCallback mix, u32 samples) {
  AUDIO_Init(nullptr);
  AUDIO_StopDMA();
  AUDIO_SetDSPSampleRate(AI_SAMPLERATE_48KHZ);
  AUDIO_RegisterDMACallback(mix);
  AUDIO_InitDMA(0, samples * mixed_sample_size);
  AUDIO_StartDMA();
}

inline void stop_mixing() {
  AUDIO_StopDMA();
  AUDIO_RegisterDMACallback(nullptr);
}

/// Counts down a voice's delay, and returns how many of the samples are left to be played.
inline u32 samples_after_delay(u32& delay, u32 samples) {
  const u32 waited = std::min(delay, samples);
  delay -= waited;
  return samples - waited;
}

}  // namespace vaquita::ogc
