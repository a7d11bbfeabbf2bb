#include <aesndlib.h>
#include <asndlib.h>
#include <gcmodplay.h>
#include <mp3player.h>
#include <unistd.h>

#include "ogc/bench.hpp"

namespace vaquita::test {
namespace {

/// Milliseconds until something stops holding, or ten seconds.
u32 time_while(const std::function<bool()>& holds) {
  const u64 start = gettime();
  while (holds() && diff_sec(start, gettime()) < 10) usleep(250);
  return diff_msec(start, gettime());
}

/// Frames of zeros behind one header.
std::vector<u8> mpeg_file(u32 header, std::size_t frame_size, std::size_t frames) {
  std::vector<u8> file(frame_size * frames);
  for (std::size_t start = 0; start < file.size(); start += frame_size) {
    for (u32 byte = 0; byte < 4; ++byte)
      file[start + byte] = static_cast<u8>(header >> (24 - 8 * byte));
  }
  return file;
}

}  // namespace

TEST_CASE_METHOD(Bench, "the audio DMA interrupts as it starts on each buffer") {
  static std::vector<u32> times;
  times.clear();
  AUDIO_Init(nullptr);
  AUDIO_RegisterDMACallback([] { times.push_back(diff_msec(0, gettime())); });
  AUDIO_InitDMA(0x8000'1000, 1280);  // 10 ms at 32 kHz.
  AUDIO_StartDMA();
  usleep(24'900);
  CHECK(std::vector{AUDIO_GetDMABytesLeft(), AUDIO_GetDMALength(), AUDIO_GetDMAStartAddr()} ==
        std::vector<u32>{640, 1280, 0x1000});
  AUDIO_SetDSPSampleRate(AI_SAMPLERATE_48KHZ);
  usleep(20'000);
  AUDIO_StopDMA();
  usleep(20'000);
  CHECK(times == std::vector<u32>{0, 10, 20, 30, 36, 43});
}

TEST_CASE_METHOD(Bench, "an ASND voice lasts as long as its samples") {
  static std::array<u8, 32'000> samples;
  const auto is_playing = [] { return ASND_StatusVoice(1) == SND_WORKING; };
  ASND_Init();
  ASND_SetVoice(1, VOICE_MONO_8BIT, 48'000, 0, samples.data(), 100, 0, 0, nullptr);
  sleep(1);
  CHECK(std::vector<s64>{is_playing(), ASND_GetFirstUnusedVoice(), ASND_GetTime()} ==
        std::vector<s64>{true, 2, 0});
  ASND_Pause(0);
  for (const auto& [format, pitch, delay, milliseconds] :
       {std::array{VOICE_MONO_8BIT, 32'000, 0, 1000},
        {VOICE_STEREO_16BIT_LE, 16'000, 200, 700},
        {VOICE_STEREO_8BIT, 999'999, 0, 111}}) {
    ASND_SetVoice(1, format, pitch, delay, samples.data(), samples.size(), 0, 0, nullptr);
    CHECK(time_while(is_playing) == Approx(milliseconds).margin(22));  // One tick.
  }
  ASND_SetInfiniteVoice(1, VOICE_MONO_8BIT, 48'000, 0, samples.data(), 1, 0, 0);
  CHECK(time_while(is_playing) == 10'000);
  ASND_PauseVoice(1, 1);
  CHECK(std::vector{ASND_StatusVoice(1), ASND_StatusVoice(16),
                    ANote2Freq(NOTE(NOTE_A, 5), 440, NOTE(NOTE_LA, 4))} ==
        std::vector{SND_WAITING, SND_INVALID, 880});

  // A stream of buffers of 100 ms has one playing and one waiting.
  static int added;
  added = 0;
  ASND_SetVoice(0, VOICE_MONO_8BIT, 48'000, 0, samples.data(), 4800, 0, 0,
                [](s32 voice) { added += ASND_AddVoice(voice, &samples[1], 4800) == SND_OK; });
  usleep(1'050'000);
  CHECK(std::vector{added, ASND_TestPointer(0, samples.data()), ASND_TestPointer(0, &samples[1])} ==
        std::vector{11, SND_OK, SND_BUSY});
}

TEST_CASE_METHOD(Bench, "an AESND voice calls back when its buffer is used up") {
  std::array<u32, 3> calls{};
  const auto count = [](AESNDPB* voice, u32 state, void* counts) {
    ++static_cast<u32*>(counts)[state];
    if (state == VOICE_STATE_STREAM) AESND_SetVoiceBuffer(voice, nullptr, 10 * 1152);
  };
  AESND_Init();
  AESNDPB* voice = AESND_AllocateVoiceWithArg(count, calls.data());
  // Its last half of a ring is taken when two halves, of 18 ms each, are still to be heard.
  AESND_PlayVoice(voice, VOICE_MONO16, nullptr, 50 * 1152, 32'000, 100, false);
  CHECK(time_while([&] { return calls[VOICE_STATE_STOPPED] == 0; }) ==
        Approx(100 + 48 * 18).margin(4));

  calls = {};
  voice = AESND_AllocateVoiceWithArg(count, calls.data());
  AESND_SetVoiceFormat(voice, VOICE_STEREO16);
  AESND_SetVoiceStream(voice, true);
  AESND_SetVoiceStop(voice, false);
  usleep(600'000);  // Ten buffers, and one more to fill the ring.
  CHECK(calls == std::array<u32, 3>{0, 300, 11});
}

TEST_CASE_METHOD(Bench, "an MP3 file plays for as long as its frames last") {
  ASND_Init();
  MP3Player_Init();
  std::vector<u8> tagged{'I', 'D', '3', 3, 0, 0, 0, 2, 0, 0};  // A tag of 32 KiB, full of frames.
  for (const auto& part :
       {mpeg_file(0xFFFB'9000, 417, 78), std::vector<u8>(300), mpeg_file(0xFFFB'9000, 417, 100)})
    tagged.insert(tagged.end(), part.begin(), part.end());
  const std::vector<std::pair<std::vector<u8>, int>> files{
      {tagged, 100 * 1'152'000 / 44'100},
      {mpeg_file(0xFFF3'8400, 192, 50), 50 * 576'000 / 24'000},    // MPEG-2, layer III.
      {mpeg_file(0xFFFD'A400, 576, 50), 50 * 1'152'000 / 48'000},  // MPEG-1, layer II.
      {std::vector<u8>(100'000, 0xFF), 0}};
  for (const auto& [file, milliseconds] : files) {
    CHECK(MP3Player_PlayBuffer(file.data(), static_cast<s32>(file.size()), nullptr) == 0);
    CHECK(time_while(MP3Player_IsPlaying) == Approx(milliseconds).margin(64));  // Three ticks.
  }
  MP3Player_PlayBuffer(tagged.data(), static_cast<s32>(tagged.size()), nullptr);
  sleep(1);
  CHECK(MP3Player_PlayBuffer(tagged.data(), 1, nullptr) == -1);
  MP3Player_Stop();
  CHECK(std::vector<int>{MP3Player_IsPlaying(), ASND_StatusVoice(0)} == std::vector{0, SND_UNUSED});
}

TEST_CASE("a MOD tune starts only once it is loaded") {
  MODPlay player;
  MODPlay_Init(&player);
  CHECK(std::vector{MODPlay_Start(&player), MODPlay_SetMOD(&player, "tune"), MODPlay_Start(&player),
                    MODPlay_Start(&player), MODPlay_Stop(&player),
                    MODPlay_Pause(&player, TRUE)} == std::vector{-1, 0, 0, -1, 0, -1});
}

}  // namespace vaquita::test
