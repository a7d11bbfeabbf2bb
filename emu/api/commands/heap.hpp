// The console's memory, run as a cache of what the host holds.
#pragma once

#include <functional>
#include <map>
#include <unordered_map>

#include "api/commands/writer.hpp"

namespace vaquita::api {

// Dolphin's player scribbles below the heap when it starts.
inline constexpr u32 heap_start = 0x0020'0000;
inline constexpr u32 heap_end = 0x0160'0000;
inline constexpr std::array<u32, 2> xfb_addresses{0x0160'0000, 0x0170'0000};
/// GX clears only while it copies, so a clear needs somewhere to copy to.
inline constexpr u32 discard_address = 0x017C'0000;

/// Bytes that draws need in memory. Those of an EFB copy exist only there, and have no `data`.
struct Block {
  SharedBytes data;
  UpdateKind kind{};
  u64 version = 0;

  static std::shared_ptr<Block> of(std::vector<u8> bytes, UpdateKind kind) {
    return std::make_shared<Block>(Block{SharedBytes(std::move(bytes)), kind});
  }
};

/// A block is written when a draw first needs it. It leaves when its owners are gone, or when its
/// room is wanted, to come back with the next draw that needs it.
class Heap {
 public:
  explicit Heap(CommandWriter& out) : out_(out) {}

  /// The address of a block that the coming draw reads.
  u32 place(const std::shared_ptr<const Block>& block);
  /// Room for a block that an EFB copy is about to write.
  u32 reserve(const std::shared_ptr<const Block>& block, u32 size);

  /// Invalidates whichever of the GPU's caches may hold memory that has since changed.
  void flush_caches();
  void end_draw();
  void end_frame();

 private:
  struct Resident {
    /// It keeps the block's address on the host, which is our key, from being used again.
    std::weak_ptr<const Block> block;
    u32 address = 0;
    u32 size = 0;
    u64 version = 0;
    u64 last_draw = 0;
  };

  Resident& allocate(const std::shared_ptr<const Block>& block, std::size_t bytes);
  void release(const Resident& resident);
  void evict_if(const std::function<bool(const Resident&)>& unwanted);
  void wait_for_gpu();

  CommandWriter& out_;
  std::unordered_map<const Block*, Resident> residents_;
  std::map<u32, u32> gaps_{{heap_start, heap_end}};  ///< From start to end.
  u64 draw_ = 0;
  bool gpu_busy_ = false;
  bool textures_stale_ = false;
  bool arrays_stale_ = false;
};

}  // namespace vaquita::api
