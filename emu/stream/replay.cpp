#include "stream/replay.hpp"

#include "gpu/command/chip_state.hpp"
#include "gx/frame_counter.hpp"
#include "stream/feed.hpp"
#include "stream/lead_in.hpp"

namespace vaquita {
namespace {

SharedBytes copy_of(ByteSpan bytes) { return SharedBytes({bytes.begin(), bytes.end()}); }

/// Updates that turn blank memory into this memory.
std::vector<MemoryUpdate> contents_of(const Memory& memory) {
  constexpr std::size_t block_size = 0x1000;
  std::vector<MemoryUpdate> updates;
  for (const u32 bank : {0U, Memory::mem2_address}) {
    const u32 size = bank == 0 ? memory.size().mem1 : memory.size().mem2;
    for (u32 address = bank; address < bank + size; address += block_size) {
      const ByteSpan rest = memory.from(address);
      const ByteSpan block = rest.first(std::min(block_size, rest.size()));
      if (std::ranges::any_of(block, std::identity{}))
        updates.push_back({.address = address, .data = copy_of(block)});
    }
  }
  return updates;
}

/// All that can be seen after a frame.
struct FrameEffect {
  Image picture;
  Image color;
  DepthImage depth;

  friend bool operator==(const FrameEffect&, const FrameEffect&) = default;
};

FrameEffect effect_of(const Frame& frame, Player& player) {
  const std::size_t frames_before = player.frames().count();
  try {
    player.play(frame);
  } catch (const StreamError&) {
    // The debugger can save a frame that is at fault, and what it draws until then still counts.
  }
  return {player.frames().count() > frames_before ? *player.picture() : Image(),
          player.gpu().color_buffer(), player.gpu().depth_buffer()};
}

}  // namespace

Player& restore_frame_start(Player& player, const Player::Snapshot& state_before) {
  player.restore(state_before);
  // The frame's recorded commands open with what was left of a display list.
  player.gpu().abandon_list();
  return player;
}

Capture capture_from(const Player::Snapshot& state_before, StartState start, const Frame& frame) {
  const GpuOptions options{.threads = 1};
  Player original(start, options);
  Gpu& gpu = restore_frame_start(original, state_before).gpu();
  const Gpu::Snapshot chip = gpu.snapshot();
  const Frame memory{{}, contents_of(original.memory())};
  start.registers = gpu.registers();
  start.tmem = copy_of(gpu.tmem());
  const FrameEffect expected = effect_of(frame, original);

  // Few frames depend on more than the EFB. Restoring the rest takes draws, which would change the
  // numbers of the frame's own, so it is done only for those that do.
  for (const bool restores_all : {false, true}) {
    Player replayer(start, options);
    LeadIn lead_in(core::chip_in(chip));
    lead_in.restore_efb(core::chip_in(replayer.gpu().snapshot()));
    if (restores_all) {
      lead_in.restore_texture_cache();
      lead_in.restore_vertex_history();
    }
    Recording recording;
    recording.add(std::move(lead_in).finish());
    recording.add(memory);
    recording.add(frame);
    Frame whole = recording.take();
    if (effect_of(whole, replayer) == expected) return {std::move(start), {std::move(whole)}};
  }
  throw Error(
      "the first frame depends on state that a capture cannot hold, such as a depth plane that was "
      "frozen before it; start at an earlier frame");
}

}  // namespace vaquita
