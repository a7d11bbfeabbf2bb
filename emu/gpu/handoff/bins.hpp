// The triangles of one geometry job, listed by the screen tiles that they touch.
//
// One thread fills the bins, with append() and then bin() for each triangle, and calls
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

  /// Call it while filling `size` bytes of triangles, for the same reason.
  [[gnu::always_inline]] static void prefetch_after(const Triangle* first, std::size_t size) {
    prefetch<Intent::write>(first, lookahead, size);
  }

  /// From one triangle's handle to the next's.
  static constexpr u32 handle_step(u32 varyings) {
    return static_cast<u32>(size_with(varyings) / sizeof(Row));
  }
  /// Makes room for triangles with their planes, and returns the handle of the first. After them,
  /// `spare` more may be written. They all stay put until the next call.
  u32 append(std::size_t count, u32 varyings, u32 spare) {
    const u32 first = chunks_.size();
    chunks_.extend((count + spare) * handle_step(varyings));
    chunks_.drop_back(std::size_t{spare} * handle_step(varyings));
    return first;
  }
  /// Lists a triangle in the tiles that it may touch.
  void bin(u32 handle) {
    const Rect box = triangle(handle).bounds();
    const u32 tile = screen_tile_at({box.left, box.top});
    if (tile != screen_tile_at({box.right - 1, box.bottom - 1})) return bin_across_tiles(handle);
    list_in(tile, handle);
  }
  /// Comes between the last bin() and the first in_tile().
  void sort();

  std::span<const u32> in_tile(u32 tile) const {
    return {sorted_.begin() + starts_[tile], sorted_.begin() + starts_[tile + 1]};
  }
  const Triangle& triangle(u32 handle) const {
    return *reinterpret_cast<const Triangle*>(&chunks_[handle]);
  }
  Triangle& triangle(u32 handle) { return *reinterpret_cast<Triangle*>(&chunks_[handle]); }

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

  void list_in(u32 tile, u32 handle) {
    entries_.push_back({tile, handle});
    ++starts_[tile + 2];
  }
  void bin_across_tiles(u32 handle);

  Buffer<Chunk> chunks_;
  Buffer<Entry> entries_;
  Buffer<u32> sorted_;
  /// Of each tile's list in `sorted_`. Until sort(), it holds their lengths, two places further on.
  std::array<u32, screen_tile_count + 2> starts_{};
};

}  // namespace vaquita::core
