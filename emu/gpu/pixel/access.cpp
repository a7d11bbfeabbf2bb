// Reading and writing the EFB by position, for everything but triangles.
#include <utility>

#include "gpu/pixel/blending.hpp"
#include "gpu/pixel/copy_kernels.hpp"
#include "gpu/pixel/depth_test.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

/// One row of as many blocks as a vector has quads. `quads` points at the first block's two quads
/// that the row crosses.
HWY_INLINE Words row_of_blocks(const u32* quads, bool odd_row) {
  constexpr ScalableTag<u64> pairs;
  const auto quad = [quads](u32 lane) { return quads + lane / 4 * block_pixels + lane % 4 * 4; };
  const auto left = BitCast(pairs, load_rows(quad, 0));
  const auto right = BitCast(pairs, load_rows(quad, 1));
  return BitCast(
      words, odd_row ? InterleaveUpper(pairs, left, right) : InterleaveLower(pairs, left, right));
}

}  // namespace

void read_samples(const Efb& efb, PixelFormat format, bool is_depth, u32 sample, Point from,
                  u32 count, Argb* row) {
  const int y = std::clamp(from.y, 0, efb_height - 1);
  const int end = from.x + static_cast<int>(count);
  const int start = from.x / static_cast<int>(lanes) * static_cast<int>(lanes);
  if (is_depth) format = PixelFormat::z24;
  int x = start;
  while (x < std::min(end, efb_width)) {
    const TileSamples& tile = efb.at(screen_tile_at({x, y}), sample);
    const u32* quads = &(is_depth ? tile.depth : tile.color)[index_in_tile({x, y & ~1})];
    const int tile_end = std::min(end, (x / screen_tile_width + 1) * screen_tile_width);
    for (; x < tile_end; x += lanes, quads += lanes / block_side * block_pixels)
      store(decode_color(format, row_of_blocks(quads, y % 2 != 0)), row + (x - start));
  }
  for (; x < end; x += lanes) store(splat(alpha_bits), row + (x - start));
  // Vectors are read from aligned columns, so the first may start left of what was asked for.
  if (start < from.x) std::copy(row + (from.x - start), row + (end - start), row);
}

void read_row(const Efb& efb, const PixelEngine& engine, bool is_depth, Point pixel,
              std::span<Argb> row) {
  const auto count = static_cast<u32>(row.size());
  const u32 samples = is_depth ? 1 : std::min(engine.samples, efb.samples());
  std::array<std::array<Argb, copy_row_capacity>, max_samples> read;
  for (u32 sample = 0; sample < samples; ++sample)
    read_samples(efb, engine.format, is_depth, sample, pixel, count, read[sample].data());
  for (u32 x = 0; x < count && samples > 1; x += lanes) {
    const auto mean = [](Halves a, Halves b, Halves c) VAQUITA_INLINE {
      // The high half of the product is a division by 3.
      return MulHigh(a + b + c + splat16(1), splat16(0x10000 / 3 + 1));
    };
    store(per_channel(mean, load(&read[0][x]), load(&read[1][x]), load(&read[2][x])), &read[0][x]);
  }
  std::copy_n(read[0].begin(), count, row.begin());
}

void poke(Efb& efb, const PixelEngine& engine, Point pixel, u32 value, bool is_depth) {
  const u32 first = block_at(pixel) * block_pixels;
  const u32 covered = 1U << lane_at(pixel);
  for (u32 sample = 0; sample < engine.samples; ++sample) {
    TileSamples& tile = efb.at(screen_tile_at(pixel), sample);
    if (is_depth) {
      tile.depth_range.reset();
      test_depths(engine.depth, covered, splat_block(static_cast<s32>(value)), &tile.depth[first]);
    } else {
      write_colors(engine, covered, splat_block(value), &tile.color[first]);
    }
  }
}

void clear_tile(Efb& efb, u32 tile, const Clear& clear) {
  const Rect area = screen_tile_area(tile);
  const Rect part = clear.area.intersect(area);
  if (part.empty()) return;
  const PixelEngine engine = clear.engine;
  const Words color = splat(clear.color);
  const Ints depth = BitCast(ints, splat(clear.depth));
  for (u32 sample = 0; sample < efb.samples(); ++sample) {
    TileSamples& samples = efb.at(tile, sample);
    if (part == area && engine.depth.write && engine.writes_whole_color()) {
      // Nothing is kept, so nothing has to be read.
      const auto fill = [](std::array<u32, screen_tile_pixels>& stored, Words word) VAQUITA_INLINE {
        for (u32 index = 0; index < screen_tile_pixels; index += lanes) store(word, &stored[index]);
      };
      fill(samples.color, encode_color(engine.format, color));
      const Ints stored = engine.depth.narrow ? narrowed_depth(engine.depth.codec, depth) : depth;
      const DepthRange flat{GetLane(stored), GetLane(stored), true};
      // A flat picture seldom writes depth, which then stays as the last clear left it.
      if (sample > 0 || std::exchange(samples.depth_range, flat) != flat)
        fill(samples.depth, BitCast(words, stored));
      continue;
    }
    if (engine.depth.write) samples.depth_range.reset();
    for (int y = part.top & -block_side; y < part.bottom; y += block_side) {
      for (int x = part.left & -block_side; x < part.right; x += block_side) {
        const u32 inside = lanes_in_columns(part, x) & lanes_in_rows(part, y);
        const u32 first = index_in_tile({x, y});
        test_depths(engine.depth, inside, splat_block(static_cast<s32>(clear.depth)),
                    &samples.depth[first]);
        write_colors(engine, inside, splat_block(clear.color), &samples.color[first]);
      }
    }
  }
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
