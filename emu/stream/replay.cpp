#include "stream/replay.hpp"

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

}  // namespace

Player& restore_frame_start(Player& player, const Player::Snapshot& state_before) {
  player.restore(state_before);
  // The frame's recorded commands open with what was left of a display list.
  player.gpu().abandon_list();
  return player;
}

Capture capture_from(Player& player, StartState start, std::vector<Frame> frames) {
  const std::vector<MemoryUpdate> contents = contents_of(player.memory());
  std::vector<MemoryUpdate>& updates = frames.at(0).updates;
  updates.insert(updates.begin(), contents.begin(), contents.end());
  start.registers = player.gpu().registers();
  start.tmem = copy_of(player.gpu().tmem());
  return {std::move(start), std::move(frames)};
}

}  // namespace vaquita
