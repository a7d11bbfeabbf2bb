// Lists the texture tiles that look-ups read, for Observer::on_texture_tiles.
//
// Neighbouring quads mostly read the same tile, so a full list would be many times longer and tell
// no more. A small table of recent tiles keeps most of the repeats out. It starts empty in each
// screen tile, so the list does not depend on which thread draws what.
//
// Layers of a shrunken texture would still make the lists take gigabytes. So a screen tile whose
// list is full is paused, until the draw queue has handed the list to the observers.
#pragma once

#include <vaquita/gpu/traces.hpp>

#include "gpu/handoff/batch.hpp"
#include "gpu/texture/sampler.hpp"

namespace vaquita::core {

struct TextureTileUse {
  u32 draw = 0;  ///< Counted from the start of the queue.
  TextureTile tile;
};

class TextureTileLog {
 public:
  static bool is_full(const Buffer<TextureTileUse>& uses) { return uses.size() >= full_size; }

  /// Starts on a screen tile, whose list is `uses`.
  void begin(Buffer<TextureTileUse>& uses);
  /// Adds what one look-up of a batch reads.
  void add(const Batch& batch, u32 map, const TexelReads& reads);
  bool is_full() const { return is_full(*uses_); }
  /// Whether so many look-ups, each of a block, could take the list far past being full.
  bool may_overflow(u32 lookups) const {
    return uses_->size() + lookups * block_quads * most_tiles_per_quad > 2 * full_size;
  }

 private:
  static constexpr u32 full_size = 8192;
  /// A quad's first tile, three of its neighbours, and one tile of the coarser level.
  static constexpr u32 most_tiles_per_quad = 5;
  static constexpr int hash_bits = 10;

  TextureTileUse* append_if_new(TextureTileUse* next, u32 draw, u32 tile, bool covered);

  Buffer<TextureTileUse>* uses_ = nullptr;
  /// By a hash of the tile: its draw in the high half, and the tile in the low half.
  std::array<u64, 1 << hash_bits> recent_{};
};

}  // namespace vaquita::core
