// How the embedded framebuffer (EFB) is cut up. It is 10 by 17 screen tiles, each screen tile is 16
// by 8 blocks, and each block is 2 by 2 quads (see block.hpp). Screen tiles and blocks are numbered
// row by row. Only quads exist on the console: the two larger units are this emulator's own.
//
// Where the code that draws says just "tile", it means a screen tile. A texture's tiles are another
// thing.
#pragma once

#include "base/simd/block.hpp"

namespace vaquita::core {

/// A screen tile is what one thread draws at a time. Its colour and depth fit the first-level
/// cache.
inline constexpr int screen_tile_width = 64;
inline constexpr int screen_tile_height = 32;
inline constexpr u32 screen_tile_pixels = screen_tile_width * screen_tile_height;
inline constexpr u32 screen_tile_blocks = screen_tile_pixels / block_pixels;
inline constexpr u32 blocks_across = screen_tile_width / block_side;
inline constexpr u32 screen_tiles_across = efb_width / screen_tile_width;
inline constexpr u32 screen_tile_count =
    screen_tiles_across * ((efb_height + screen_tile_height - 1) / screen_tile_height);
inline constexpr Rect efb_area{0, 0, efb_width, efb_height};

constexpr u32 screen_tile_at(Point pixel) {
  return static_cast<u32>(pixel.y) / screen_tile_height * screen_tiles_across +
         static_cast<u32>(pixel.x) / screen_tile_width;
}
constexpr Rect screen_tile_area(u32 tile) {
  const int left = static_cast<int>(tile % screen_tiles_across) * screen_tile_width;
  const int top = static_cast<int>(tile / screen_tiles_across) * screen_tile_height;
  return {left, top, left + screen_tile_width, top + screen_tile_height};
}
/// The number, within its tile, of the block that holds a pixel.
constexpr u32 block_at(Point pixel) {
  return static_cast<u32>(pixel.y) % screen_tile_height / block_side * blocks_across +
         static_cast<u32>(pixel.x) % screen_tile_width / block_side;
}
constexpr Point block_corner(Rect tile, u32 block) {
  return {tile.left + static_cast<int>(block % blocks_across) * block_side,
          tile.top + static_cast<int>(block / blocks_across) * block_side};
}
constexpr u32 index_in_tile(Point pixel) { return block_at(pixel) * block_pixels + lane_at(pixel); }

/// The lanes of the block at `corner` that lie in `area`'s columns, and those that lie in its rows.
constexpr u32 lanes_in_columns(Rect area, int corner) {
  // Entry n has the lanes that lie before line n of the block.
  constexpr std::array<u32, 5> before{0x0000, 0x0505, 0x0F0F, 0x5F5F, 0xFFFF};
  return before[std::clamp(area.right - corner, 0, block_side)] &
         ~before[std::clamp(area.left - corner, 0, block_side)];
}
constexpr u32 lanes_in_rows(Rect area, int corner) {
  constexpr std::array<u32, 5> before{0x0000, 0x0033, 0x00FF, 0x33FF, 0xFFFF};
  return before[std::clamp(area.bottom - corner, 0, block_side)] &
         ~before[std::clamp(area.top - corner, 0, block_side)];
}

}  // namespace vaquita::core
