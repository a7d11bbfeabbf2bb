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

namespace vaquita::core {

/// How a TextureTile is packed into a lane. The bits below `is_run` are for its map.
struct TileWord {
  static constexpr u32 is_run = 0x80;  ///< It stands for `run_length` tiles side by side.
  static constexpr int level_shift = 8;
  static constexpr int x_shift = 16;
  static constexpr int y_shift = 24;
  static constexpr int run_bits = 2;
  static constexpr u32 run_length = 1 << run_bits;
  /// The top bits of its product with a word are the word's Fibonacci hash.
  static constexpr u32 hash_factor = 0x9E37'79B1;
};

/// What one look-up of up to a batch's worth of blocks reads from texture memory.
struct TexelReads {
  static constexpr u32 widest_spread = 8;
  /// A quad's first tile, three of its neighbours, and one tile of the coarser level.
  static constexpr u32 most_tiles_per_quad = 5;

  /// How many quads have their texels in 1 to 8 (or more) tiles, at both levels together.
  std::array<u32, widest_spread> quads_by_spread;
  u32 probes;  ///< More than one for a quad only with anisotropy.
  u32 tile_count;
  std::array<u32, batch_slots * block_quads * most_tiles_per_quad> tiles;  ///< TileWords of map 0.
};

/// One screen tile's list, draw by draw.
struct alignas(cache_line_size) TextureTileList {
  struct Part {
    u32 draw = 0;  ///< Counted from the start of the queue.
    u32 size = 0;
  };
  static constexpr u32 full_size = 16384;

  Buffer<TextureTile> tiles;
  std::vector<Part> parts;

  bool is_full() const { return tiles.size() >= full_size; }
  /// Removes the tiles of the draws before `end_draw`.
  void drop_before(u32 end_draw);
};

class TextureTileLog {
 public:
  /// Starts on a screen tile.
  void begin(TextureTileList& list);
  void add(u32 draw, u32 map, TexelReads& reads);
  bool is_full() const { return list_->is_full(); }

 private:
  static constexpr int hash_bits = 9;

  TextureTileList* list_ = nullptr;
  /// By a hash of the tile: its draw in the high half, and its TileWord in the low half.
  std::array<u64, 1 << hash_bits> recent_{};
};

}  // namespace vaquita::core
