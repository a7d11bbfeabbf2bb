// Finds room in the console's main memory for textures, vertex arrays and display lists. The host
// keeps the originals, so that memory serves as a cache, and a scene may be larger than it.
#pragma once

#include <functional>
#include <map>
#include <unordered_map>

#include "api/commands/writer.hpp"

namespace vaquita::api {

// The heap starts this high because Dolphin's FIFO Player overwrites low memory when it starts.
inline constexpr u32 heap_start = 0x0020'0000;
inline constexpr u32 heap_end = 0x0160'0000;
inline constexpr std::array<u32, 2> xfb_addresses{0x0160'0000, 0x0170'0000};
/// GX clears only while it copies, so a clear needs somewhere to copy to.
inline constexpr u32 discard_address = 0x017C'0000;

/// Bytes that draws need in memory. The result of an EFB copy exists only there, so it has no
/// `data`.
struct Block {
  SharedBytes data;
  UpdateKind kind{};
  u64 version = 0;  ///< Rises whenever `data` is replaced.

  static std::shared_ptr<Block> of(std::vector<u8> bytes, UpdateKind kind) {
    return std::make_shared<Block>(Block{SharedBytes(std::move(bytes)), kind});
  }
};

/// A block is written to memory when a draw first needs it, and is dropped when its last owner is
/// gone. If memory fills up, blocks are evicted, and are written again when they are next needed.
class Heap {
 public:
  explicit Heap(CommandWriter& out) : out_(out) {}

  /// Makes sure that a block is in memory for the coming draw, and returns its address.
  u32 place(const std::shared_ptr<const Block>& block);
  /// Finds room for a block that an EFB copy is about to write.
  u32 reserve(const std::shared_ptr<const Block>& block, u32 size);

  /// Invalidates whichever of the GPU's caches may hold memory that has since changed.
  void flush_caches();
  void end_draw();
  void end_frame();

 private:
  struct Allocation {
    /// Blocks come from make_shared, so even a weak pointer keeps their storage allocated. No other
    /// block can therefore take this one's host address, which is its key in `allocations_`.
    std::weak_ptr<const Block> block;
    u32 address = 0;
    u32 size = 0;
    u64 version = 0;
    u64 last_draw = 0;
  };

  Allocation& allocate(const std::shared_ptr<const Block>& block, std::size_t bytes);
  void release(const Allocation& allocation);
  void evict_if(const std::function<bool(const Allocation&)>& unwanted);
  void wait_for_gpu();

  CommandWriter& out_;
  std::unordered_map<const Block*, Allocation> allocations_;
  std::map<u32, u32> gaps_{{heap_start, heap_end}};  ///< The free ranges, as start and end.
  u64 draw_ = 0;
  bool gpu_busy_ = false;
  bool textures_stale_ = false;
  bool arrays_stale_ = false;
};

}  // namespace vaquita::api
