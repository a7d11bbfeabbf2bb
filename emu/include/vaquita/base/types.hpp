// The small value types that every part of Vaquita shares.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vaquita/base/windows_macros.hpp>

namespace vaquita {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using s8 = std::int8_t;
using s16 = std::int16_t;
using s32 = std::int32_t;
using s64 = std::int64_t;

using ByteSpan = std::span<const u8>;

enum class Console : u8 { gamecube, wii };

/// The size of the embedded framebuffer (EFB). Antialiasing leaves half its height.
inline constexpr int efb_width = 640;
inline constexpr int efb_height = 528;

struct Rgba8 {
  u8 r = 0;
  u8 g = 0;
  u8 b = 0;
  u8 a = 255;

  friend constexpr bool operator==(Rgba8, Rgba8) = default;
};

struct Point {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Point, Point) = default;
};

/// The pixels with left <= x < right and top <= y < bottom.
struct Rect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  constexpr int width() const { return right - left; }
  constexpr int height() const { return bottom - top; }
  constexpr bool empty() const { return right <= left || bottom <= top; }
  constexpr bool contains(Point p) const {
    return p.x >= left && p.x < right && p.y >= top && p.y < bottom;
  }
  constexpr Rect intersect(Rect other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }

  friend constexpr bool operator==(Rect, Rect) = default;
};

/// Reads `Size` bytes in the console's byte order.
template <int Size>
constexpr u32 read_big_endian(const u8* bytes) {
  if constexpr (Size == 1) {
    return bytes[0];
  } else {
    return read_big_endian<Size - 1>(bytes) << 8 | bytes[Size - 1];
  }
}

}  // namespace vaquita
