#pragma once

#include "gpu/handoff/triangle.hpp"

namespace vaquita::core {

/// The triangles of one geometry job, listed by the tiles that they touch.
class Bins {
 public:
  static constexpr std::size_t size_with(u32 varyings) {
    return sizeof(Triangle) + varyings * sizeof(Planes);
  }

  void clear();

  /// Other cores read the bins in the last frame, and getting their lines back takes a while.
  void prefetch_start() const {
    prefetch<Intent::write>(rows_.end(), 0, lookahead);
    prefetch<Intent::write>(sorted_.begin(), 0, lookahead);
  }

  /// Room for a triangle and its planes. It stays put until the next call.
  Triangle& append(u32 varyings) {
    latest_ = rows_.size();
    Row* rows = rows_.extend(size_with(varyings) / sizeof(Row));

    prefetch<Intent::write>(rows, lookahead, size_with(varyings));
    return *new (rows) Triangle;
  }
  /// Lists the triangle that was appended last, within its bounds, and returns roughly how many
  /// pixels it can cover.
  u32 file(Rect box) {
    if (tile_at({box.left, box.top}) != tile_at({box.right - 1, box.bottom - 1}))
      return file_across_tiles(box);
    entries_.push_back({tile_at({box.left, box.top}), latest_});
    return box.width() * box.height();
  }
  /// Comes between the last file() and the first in_tile().
  void sort();

  std::span<const u32> in_tile(u32 tile) const {
    return {sorted_.begin() + starts_[tile], sorted_.begin() + starts_[tile + 1]};
  }
  const Triangle& triangle(u32 handle) const {
    return *reinterpret_cast<const Triangle*>(&rows_[handle]);
  }

 private:
  static constexpr std::size_t lookahead = 2048;

  struct Entry {
    u32 tile;
    u32 handle;
  };

  u32 file_across_tiles(Rect box);

  Buffer<Row> rows_;
  u32 latest_ = 0;
  Buffer<Entry> entries_;
  Buffer<u32> sorted_;
  std::array<u32, tile_count + 2> starts_{};
};

}  // namespace vaquita::core
