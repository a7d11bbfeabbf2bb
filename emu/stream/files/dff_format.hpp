// The records of a .dff file. They are little-endian and packed, and offsets count from its start.
#pragma once

#include <bit>
#include <vaquita/stream/source.hpp>

namespace vaquita::dff {

static_assert(std::endian::native == std::endian::little, "records are copied as they lie");

inline constexpr u32 magic = 0x0D01'F1F0;
inline constexpr u32 newest_version = 6;
// The first version with each feature. Version 1 logged stale memory over the results of EFB
// copies.
inline constexpr u32 first_with_clean_copies = 2;
inline constexpr u32 first_with_tmem = 4;
inline constexpr u32 first_with_memory_size = 5;
inline constexpr u32 first_with_game_id = 6;
inline constexpr u32 wii_flag = 1;

#pragma pack(push, 1)

/// Where an array lies, and how many elements it has.
struct Section {
  u64 offset = 0;
  u32 count = 0;
};

/// What Vaquita adds, in bytes that Dolphin leaves reserved.
struct Extension {
  static constexpr std::array<char, 8> expected_tag{'v', 'a', 'q', 'u', 'i', 't', 'a', '1'};

  std::array<char, 8> tag{};
  Section exact_tmem;    ///< TMEM as a console lays it out, which Dolphin does not.
  u32 prelude_size = 0;  ///< How many bytes at the start of the first frame belong to the snapshot.
};

struct Header {
  u32 magic = 0;
  u32 version = 0;
  u32 oldest_reader = 0;
  Section bp;
  Section cp;
  Section xf_memory;
  Section xf_registers;
  Section frames;
  u32 flags = 0;
  Section tmem;
  u32 mem1_size = 0;
  u32 mem2_size = 0;
  std::array<char, 8> game_id{};
  Extension extension;
};

struct FrameRecord {
  Section commands;
  u32 fifo_start = 0;  ///< The ring in main memory through which Dolphin feeds the commands.
  u32 fifo_end = 0;
  Section updates;
  Section additions{};  ///< Of Addition records. These bytes are reserved, as Extension's are.
  std::array<u8, 20> reserved{};
};

/// Bytes among a record's commands that are there only for Dolphin's player, and are no part of the
/// stream. See DolphinFixes.
struct Addition {
  u32 position = 0;
  u32 size = 0;
};

struct UpdateRecord {
  u32 position = 0;
  u32 address = 0;
  Section data;
  UpdateKind kind{};
  std::array<u8, 3> reserved{};
};

#pragma pack(pop)

static_assert(sizeof(Header) == 128 && sizeof(FrameRecord) == 64 && sizeof(UpdateRecord) == 24);

/// A file starts with a snapshot of the registers, which a player writes to the GPU word by word.
/// It must skip some of them, so this gives the state that it really reaches.
Registers replay_snapshot(const Registers& snapshot);
/// The commands that restore what replay_snapshot loses. They go at the start of the first frame.
std::vector<u8> make_prelude(const Registers& registers);

/// Dolphin keeps palettes in the lower half of TMEM, where a console has them in the upper. These
/// copy them across, into whatever room is free.
std::vector<u8> tmem_for_console(ByteSpan tmem, const Registers& registers);
std::vector<u8> tmem_for_dolphin(ByteSpan tmem, const Registers& registers);

inline bool is_blank(ByteSpan bytes) {
  return std::ranges::all_of(bytes, [](u8 byte) { return byte == 0; });
}

}  // namespace vaquita::dff
