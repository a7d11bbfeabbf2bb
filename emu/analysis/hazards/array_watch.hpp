// The vertex cache, which holds what indexed attributes have fetched.
#pragma once

#include <vaquita/gx/texture_layout.hpp>

#include "analysis/hazards/log.hpp"

namespace vaquita::hazards {

/// Models the cache's contents, to find draws that may get values which memory no longer holds.
class ArrayWatch {
 public:
  ArrayWatch(const Gpu& gpu, Log& log) : gpu_(gpu), log_(log) {}

  void invalidate() { ++generation_; }
  void on_draw(const command::Draw& draw);

 private:
  /// Only the bytes that were really used are compared: a recorder logs no others.
  struct Line {
    u32 used = 0;  ///< One bit for each byte.
    std::array<u8, line_size> bytes{};
  };
  /// 32 of these make the documented 8 KiB of 8 ways.
  struct Set {
    static constexpr u32 ways = 8;

    u64 generation = 0;  ///< The set is empty if an invalidation has come since.
    u64 fills = 0;
    std::array<u32, ways> tags{};
    std::array<Line, ways> lines{};
  };

  void check_array(const command::Draw& draw, u32 array);
  /// Whether the cache gives what memory now holds.
  bool fetch(u32 address, ByteSpan bytes);
  Line& line_at(u32 address);

  const Gpu& gpu_;
  Log& log_;
  std::array<Set, 32> sets_{};
  u64 generation_ = 0;
};

}  // namespace vaquita::hazards
