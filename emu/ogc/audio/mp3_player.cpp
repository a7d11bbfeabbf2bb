// The MP3 player, without the decoder. As in libogc, a thread works through the file and queues
// samples, and ASND's voice 0 takes them in blocks. Here the queue is only a count. Evidence:
// libogc's mp3player.c.
#include <asndlib.h>
#include <mp3player.h>

#include "ogc/audio/mixing.hpp"
#include "ogc/audio/mpeg_frames.hpp"
#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {
namespace {

class Mp3Player {
 public:
  s32 play(MpegFrames::Read read, bool has_filter) {
    if (is_playing_) return -1;
    if (has_filter) runtime().notice("MP3 files are not decoded, so their filter is never called");
    read_ = std::move(read);
    constexpr u8 priority = 80;
    const auto body = [](void* player) -> void* {
      static_cast<Mp3Player*>(player)->play_file();
      return nullptr;
    };
    return LWP_CreateThread(&thread_, body, this, nullptr, 0, priority);
  }

  /// It returns when the queue has run out.
  void stop() {
    if (std::exchange(is_playing_, false)) LWP_JoinThread(thread_, nullptr);
  }

  bool is_playing() const { return is_playing_; }

  bool is_initialised = false;

 private:
  static constexpr s32 voice = 0;
  // These count samples.
  static constexpr u32 block_samples = 2048;
  static constexpr u32 queued_at_start = 4096;
  static constexpr u32 most_queued = 8191;

  void play_file() {
    is_playing_ = true;
    has_started_ = has_sound_ = has_block_ = false;
    queued_ = 0;
    MpegFrames frames(read_);
    for (std::optional<MpegFrame> frame = frames.next(); frame && is_playing_;
         frame = frames.next())
      queue(resampled_length(*frame));
    scheduler().wait([this] { return !has_sound_; });
    ASND_StopVoice(voice);
    is_playing_ = false;
  }

  /// Each frame is resampled by itself, in steps of a 65,536th of a sample.
  static u32 resampled_length(const MpegFrame& frame) {
    const u64 step = (u64{frame.rate} << 16) / mixer_rate;
    return static_cast<u32>(((u64{frame.samples} << 16) + step - 1) / step);
  }

  void queue(u32 samples) {
    while (samples > 0) {
      scheduler().wait([this] { return queued_ < most_queued; });
      const u32 added = std::min(samples, most_queued - queued_);
      queued_ += added;
      samples -= added;
      if (queued_ < queued_at_start || std::exchange(has_started_, true)) continue;
      ASND_SetVoice(voice, VOICE_STEREO_16BIT, mixer_rate, 0, block_.data(), sizeof block_,
                    MAX_VOLUME, MAX_VOLUME, [](s32) { runtime().state<Mp3Player>().feed_voice(); });
    }
  }

  void feed_voice() {
    // After a stop, the queue is emptied without being played.
    if (has_block_ && is_playing_ && ASND_AddVoice(voice, block_.data(), sizeof block_) != SND_OK)
      return;
    has_block_ = true;
    has_sound_ = queued_ > 0;
    queued_ -= std::min(queued_, block_samples);
  }

  MpegFrames::Read read_;
  lwp_t thread_ = LWP_THREAD_NULL;
  bool is_playing_ = false;
  bool has_started_ = false;  ///< The voice has been set going.
  bool has_block_ = false;    ///< One has been taken from the queue, for the voice's next call.
  bool has_sound_ = false;    ///< That block is not all padding.
  u32 queued_ = 0;
  std::array<u8, block_samples * mixed_sample_size> block_{};
};

Mp3Player& mp3_player() { return runtime().state<Mp3Player>(); }

}  // namespace

extern "C" {

void MP3Player_Init() {
  if (std::exchange(mp3_player().is_initialised, true)) return;
  ASND_Pause(0);
  ASND_StopVoice(0);
}

s32 MP3Player_PlayBuffer(const void* file, s32 size, void (*filter)(mad_stream*, mad_frame*)) {
  const auto read = [rest = host_bytes(file, std::max(size, 0))](std::span<u8> buffer) mutable {
    const std::size_t count = std::min(buffer.size(), rest.size());
    std::ranges::copy(rest.first(count), buffer.begin());
    rest = rest.subspan(count);
    return count;
  };
  return mp3_player().play(read, filter != nullptr);
}

s32 MP3Player_PlayFile(void* argument, s32 (*read)(void*, void*, s32),
                       void (*filter)(mad_stream*, mad_frame*)) {
  const auto read_file = [=](std::span<u8> buffer) -> std::size_t {
    return std::max(read(argument, buffer.data(), static_cast<s32>(buffer.size())), 0);
  };
  return mp3_player().play(read_file, filter != nullptr);
}

void MP3Player_Stop() { mp3_player().stop(); }

bool MP3Player_IsPlaying() {
  scheduler().poll();
  return mp3_player().is_playing();
}

void MP3Player_Volume(u32 /*volume*/) {}

}  // extern "C"
}  // namespace vaquita::ogc
