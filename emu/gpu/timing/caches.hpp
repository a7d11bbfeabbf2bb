// The chip's vertex cache and texture cache, as tags only: they say what would miss, and never
// supply a byte.
#pragma once

#include <vaquita/gpu/timing_options.hpp>
#include <vaquita/gpu/traces.hpp>
#include <vaquita/gx/commands.hpp>
#include <vaquita/gx/memory.hpp>
#include <vaquita/gx/texture_layout.hpp>
#include <variant>

#include "gpu/timing/fifo.hpp"
#include "gx/sampled_maps.hpp"
#include "gx/tmem_layout.hpp"

namespace vaquita::timing {

/// Lines read from main memory.
struct Reads {
  u64 lines = 0;
  u64 from_mem2 = 0;  ///< Of those.

  void add(u32 physical_address, u64 count) {
    lines += count;
    if (physical_address >= Memory::mem2_address) from_mem2 += count;
  }
};

struct VertexCacheUse {
  u64 checks = 0;
  Reads misses;
  // Those of the attribute that cp::PerfSelect names.
  u64 selected_checks = 0;
  u64 selected_misses = 0;
};

/// Holds the lines of indexed attributes and matrices. A full set drops the line that was least
/// recently used.
class VertexCache {
 public:
  explicit VertexCache(const TimingConstants& constants);

  void invalidate() { std::ranges::fill(tags_, no_line); }
  void read(const command::Draw& draw, const Registers& registers, const Memory& memory,
            VertexCacheUse& use);
  void read(const command::LoadIndexed& load, const Registers& registers, const Memory& memory,
            VertexCacheUse& use);

 private:
  static constexpr u32 no_line = ~0U;

  struct ArrayReader;

  bool hits(u32 line);
  void read(ArrayReader& array, u32 index);

  u32 ways_;
  u32 sets_;
  std::vector<u32> tags_;  ///< Set by set, each with its newest line first.
};

/// The registers that say where one map's texels are cached.
struct MapPlace {
  u32 image = 0;
  u32 even_region = 0;
  u32 odd_region = 0;
  u32 address = 0;  ///< Physical.

  friend bool operator==(MapPlace, MapPlace) = default;
};

/// There is one tag for each 512 bytes of TMEM. It stands for a patch of 4x4 texture tiles, and has
/// a valid bit for each. How patches map to tags is a guess: directly, and so that a texture which
/// fits never evicts itself.
///
/// The Gpu reports a draw's tiles long after its command, so what commands do to the cache waits
/// here for its turn. `draw` is always a draw's number in the stream.
class TextureCache {
 public:
  static constexpr u32 tag_count = tmem_size / tmem_tag_size;

  /// The tags that an invalidation drops: the first, and how many.
  static std::pair<u32, u32> tags_of(bp::TextureInvalidate range);

  // These two happen before `draw`.
  void invalidate(u64 draw, bp::TextureInvalidate range) { changes_.push_back(draw, range); }
  void place_maps(u64 draw, const Registers& registers, const Memory& memory);

  /// Makes the changes that come before a draw. No earlier draw may read after that.
  void catch_up(u64 draw);
  void read(u64 draw, std::span<const TextureTile> tiles);
  /// Call it for each draw, once it has read all its tiles.
  Reads take_misses(u64 draw);

 private:
  struct Move {
    u32 map = 0;
    MapPlace place;
  };
  struct Change {
    u64 draw = 0;
    std::variant<bp::TextureInvalidate, Move> action;
  };
  struct Misses {
    u64 draw = 0;
    Reads reads;
  };

  struct Tag {
    u32 patch = 0;  ///< The address of its first tile.
    u32 valid = 0;
  };

  /// Where the patches of one mip level go among the tags.
  struct LevelPlace {
    u32 address = 0;
    u32 tiles_across = 0;
    u32 tile_bytes = 0;
    u32 first_tag = 0;  ///< Of the region.
    u32 tags = 0;       ///< In the region; 0 if the texture is preloaded.
    u32 first_patch = 0;
    u32 pitch = 0;        ///< Tags from one row of patches to the next.
    u32 column_mask = 0;  ///< Folds a level that is too large onto the region's grid.

    LevelPlace() = default;
    LevelPlace(const MapPlace& map, u32 level);
  };

  /// The highest LOD that the registers can hold lies between levels 15 and 16.
  static constexpr u32 most_levels = 17;

  static constexpr u32 tags_per_group = tag_count / 32;

  void drop(bp::TextureInvalidate range);

  std::vector<Tag> tags_{tag_count};
  /// A bit for each group of tags that may hold something. Programs invalidate all of TMEM often.
  u32 used_groups_ = 0;
  Fifo<Change> changes_;
  Fifo<Misses> misses_;
  std::array<MapPlace, map_count> places_;
  std::array<MapPlace, map_count> coming_places_;  ///< After all the changes.
  // Worked out when they are first needed, and kept while a map's registers stay the same.
  std::array<u32, map_count> known_levels_{};
  std::array<std::array<LevelPlace, most_levels>, map_count> levels_;
};

}  // namespace vaquita::timing
