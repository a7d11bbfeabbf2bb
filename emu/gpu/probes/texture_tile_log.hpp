// Lists the texture tiles that look-ups read, for DrawActivity::texture_tiles.
//
// Neighbouring quads mostly read the same tile, so a full list would be many times longer and tell
// no more. A small table of recent tiles keeps most of the repeats out. It starts empty in each
// screen tile, so the list does not depend on which thread draws what.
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
  /// Starts on a screen tile, whose list is `uses`.
  void begin(Buffer<TextureTileUse>& uses);
  /// Adds what one look-up of a batch reads.
  void add(const Batch& batch, u32 map, const TexelReads& reads);

 private:
  static constexpr int hash_bits = 10;

  TextureTileUse* append_if_new(TextureTileUse* next, u32 draw, u32 tile, bool covered);

  Buffer<TextureTileUse>* uses_ = nullptr;
  /// By a hash of the tile: its draw in the high half, and the tile in the low half.
  std::array<u64, 1 << hash_bits> recent_{};
};

}  // namespace vaquita::core
