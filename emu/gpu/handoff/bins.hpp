// The triangles of one geometry job, listed by the screen tiles that they touch.
//
// One thread fills the bins, with append() and then bin_latest() for each triangle, and calls
// sort() at the end. After that any number of threads may read them. Each tile's list keeps the
// order in which the triangles came, and jobs are read in the order of the stream, so every pixel
// sees its triangles in the order of submission.
//
// Triangles differ in size with their varyings, so they lie end to end in one buffer. The buffer
// moves as it grows, and the lists therefore hold handles and not pointers.
#pragma once

#include <cstddef>

#include "gpu/handoff/triangle.hpp"

namespace vaquita::core {

class Bins {
 public:
  static constexpr std::size_t size_with(u32 varyings) {
    return sizeof(Triangle) + varyings * sizeof(AttributePlanes);
  }

  void clear();

  /// Call it before filling. Other cores read this memory during the last frame, and this core
  /// takes a while to get it back for writing.
  [[gnu::always_inline]] void prefetch_start() const {
    prefetch<Intent::write>(chunks_.end(), 0, lookahead);
    prefetch<Intent::write>(sorted_.begin(), 0, lookahead);
  }

  /// Room for a triangle and its planes. It stays put until the next call.
  Triangle& append(u32 varyings) {
    latest_ = chunks_.size();
    Chunk* chunks = chunks_.extend(size_with(varyings) / sizeof(Chunk));
    prefetch<Intent::write>(chunks, lookahead, size_with(varyings));
    return *new (chunks) Triangle;
  }
  /// Lists the triangle that was appended last, within its bounds, and returns roughly how many
  /// pixels it can cover.
  u32 bin_latest(Rect box) {
    if (screen_tile_at({box.left, box.top}) != screen_tile_at({box.right - 1, box.bottom - 1}))
      return bin_across_tiles(box);
    list_latest_in(screen_tile_at({box.left, box.top}));
    return box.width() * box.height();
  }
  /// Comes between the last bin_latest() and the first in_tile().
  void sort();

  std::span<const u32> in_tile(u32 tile) const {
    return {sorted_.begin() + starts_[tile], sorted_.begin() + starts_[tile + 1]};
  }
  const Triangle& triangle(u32 handle) const {
    return *reinterpret_cast<const Triangle*>(&chunks_[handle]);
  }

 private:
  static constexpr std::size_t lookahead = 2048;

  /// The unit of storage. A handle is the index of a triangle's first.
  struct alignas(Triangle) Chunk {
    std::array<std::byte, sizeof(Row)> bytes;
  };
  static_assert(sizeof(Triangle) % sizeof(Chunk) == 0 &&
                    sizeof(AttributePlanes) % sizeof(Chunk) == 0,
                "a triangle must not overlap the next");
  static_assert(std::is_trivially_copyable_v<Triangle> && std::is_standard_layout_v<Triangle>);

  struct Entry {
    u32 tile;
    u32 handle;
  };

  void list_latest_in(u32 tile) {
    entries_.push_back({tile, latest_});
    ++starts_[tile + 2];
  }
  u32 bin_across_tiles(Rect box);

  Buffer<Chunk> chunks_;
  u32 latest_ = 0;
  Buffer<Entry> entries_;
  Buffer<u32> sorted_;
  /// Of each tile's list in `sorted_`. Until sort(), it holds their lengths, two places further on.
  std::array<u32, screen_tile_count + 2> starts_{};
};

}  // namespace vaquita::core
