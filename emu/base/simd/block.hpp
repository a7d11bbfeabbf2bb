// The units in which the pipeline handles pixels.
//
// A block is 4x4 pixels: four of the console's 2x2 quads, each in four neighbouring lanes.
//
//      0  1 |  4  5
//      2  3 |  6  7
//     ------+------
//      8  9 | 12 13
//     10 11 | 14 15
#pragma once

#include <array>
#include <vaquita/base/types.hpp>

namespace vaquita::core {

inline constexpr int block_side = 4;
inline constexpr u32 block_pixels = 16;
inline constexpr u32 quad_pixels = 4;
inline constexpr u32 block_quads = block_pixels / quad_pixels;

// Parts of a block, with a bit for each lane.
inline constexpr u32 all_lanes = 0xFFFF;
inline constexpr u32 left_quads = 0x0F0F;
inline constexpr u32 right_quads = 0xF0F0;
inline constexpr u32 top_quads = 0x00FF;
inline constexpr u32 bottom_quads = 0xFF00;
inline constexpr u32 odd_columns = 0xAAAA;
inline constexpr u32 even_rows = 0x3333;
inline constexpr u32 odd_rows = 0xCCCC;

constexpr int lane_x(u32 lane) { return static_cast<int>((lane & 1) | (lane >> 1 & 2)); }
constexpr int lane_y(u32 lane) { return static_cast<int>((lane >> 1 & 1) | (lane >> 2 & 2)); }
constexpr u32 lane_at(Point pixel) {
  return (pixel.x & 1) | (pixel.y & 1) << 1 | (pixel.x & 2) << 1 | (pixel.y & 2) << 2;
}

template <class T>
using PerLane = std::array<T, block_pixels>;

template <class T>
constexpr PerLane<T> per_lane(auto value_of) {
  PerLane<T> values{};
  for (u32 lane = 0; lane < block_pixels; ++lane) values[lane] = static_cast<T>(value_of(lane));
  return values;
}

/// A bit for each lane of a block: 16 for the first sample, then 16 for each of the other two.
using Coverage = u64;
inline constexpr u32 max_samples = 3;

constexpr u32 sample_bits(Coverage coverage, u32 sample) {
  return coverage >> (block_pixels * sample) & all_lanes;
}
/// The pixels that have any sample covered.
constexpr u32 pixel_bits(Coverage coverage) {
  return (coverage | coverage >> 16 | coverage >> 32) & all_lanes;
}
constexpr Coverage in_every_sample(u32 pixels) { return pixels * 0x1'0001'0001ULL; }

/// 0xAARRGGBB. Its low 24 bits are also the hardware's word for an RGB8 pixel or a depth.
using Argb = u32;
inline constexpr Argb alpha_bits = 0xFF00'0000;

constexpr Argb to_argb(Rgba8 c) { return u32{c.a} << 24 | u32{c.r} << 16 | u32{c.g} << 8 | c.b; }
constexpr Rgba8 to_rgba(Argb c) {
  return {static_cast<u8>(c >> 16), static_cast<u8>(c >> 8), static_cast<u8>(c),
          static_cast<u8>(c >> 24)};
}

/// Four floats that belong together, and are loaded together.
using Row = std::array<float, 4>;

}  // namespace vaquita::core
