#include "raster/meter.hpp"

#include <utility>

namespace vaquita::core {
namespace {

/// How many pixels each quad has, in its own four bits.
constexpr u32 pixels_by_quad(u32 pixels) {
  const u32 pairs = (pixels & 0x5555) + (pixels >> 1 & 0x5555);
  return (pairs & 0x3333) + (pairs >> 2 & 0x3333);
}
constexpr u32 count_pixels(u32 pixels) {
  const u32 quads = pixels_by_quad(pixels);
  const u32 halves = (quads & 0x0F0F) + (quads >> 4 & 0x0F0F);
  return (halves + (halves >> 8)) & 0xFF;
}
/// The first lane of each quad that has a pixel.
constexpr u32 live_quads(u32 pixels) {
  return (pixels | pixels >> 1 | pixels >> 2 | pixels >> 3) & 0x1111;
}
constexpr u32 count_quads(u32 pixels) { return live_quads(pixels) * 0x1111 >> 12 & 0xF; }

void for_each_lane(u32 pixels, auto&& visit) {
  for (; pixels != 0; pixels &= pixels - 1) visit(std::countr_zero(pixels));
}

}  // namespace

void Meter::begin_tile(u32 tile, const Clear* clear) {
  tile_ = tile;
  recent_tiles_.fill(~u64{0});
  if (clear == nullptr || !clear->engine.mode.color_write) return;
  const Rect area = clear->area.intersect(tile_area(tile));
  if (area == tile_area(tile)) {
    std::fill_n(readings_.last_writers.block(tile, 0), tile_pixels, 0);
    return;
  }
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) readings_.last_writers.at({x, y}) = 0;
  }
}

void Meter::covered(const Triangle& triangle, u32 block, u32 pixels, u32 shaded) {
  const DrawState& state = *triangle.state;
  Counts& counts = counts_[triangle.origin.draw];
  if (pixels == 0xFFFF) {
    counts.quads_by_coverage[4] += 4;
  } else {
    for (u32 quad = 0; quad < 4; ++quad)
      ++counts.quads_by_coverage[pixels_by_quad(pixels) >> 4 * quad & 7];
  }
  counts.quads_shaded += count_quads(shaded);
  counts.pixels_shaded += count_pixels(shaded);
  if (!state.counted_when_shaded) finished(state, triangle.origin.draw, block, shaded, shaded);
  if (readings_.tallies.values.empty()) return;
  PixelTally* tallies = readings_.tallies.block(tile_, block);
  for_each_lane(pixels, [&](u32 lane) { ++tallies[lane].fragments; });
  for_each_lane(pixels & ~shaded, [&](u32 lane) { ++tallies[lane].depth_failures; });
  for_each_lane(shaded, [&](u32 lane) { tallies[lane].stages += state.program->stage_count; });
}

void Meter::finished(const DrawState& state, u32 draw, u32 block, u32 tested, u32 written) {
  Counts& counts = counts_[draw];
  counts.quads_past_alpha += count_quads(tested);
  counts.quads_written += count_quads(written);
  counts.pixels_written += count_pixels(written);
  if (state.engine->mode.color_write) {
    // Some blocks are noted before earlier ones are shaded, hence the maximum.
    static constexpr auto lane_bits = per_lane<u32>([](u32 lane) { return 1U << lane; });
    const auto writer = static_cast<u32>(readings_.first_draw + draw + 1);
    u32* writers = readings_.last_writers.block(tile_, block);
    for (u32 lane = 0; lane < block_pixels; ++lane)
      writers[lane] = std::max(writers[lane], (written & lane_bits[lane]) != 0 ? writer : 0);
  }
}

void Meter::past_alpha(Batch& batch) {
  std::ranges::transform(batch.used_slots(), past_alpha_.begin(),
                         [](const BlockSlot& slot) { return pixel_bits(slot.coverage); });
}

void Meter::written(Batch& batch) {
  for (u32 index = 0; index < batch.slot_count; ++index) {
    const BlockSlot& slot = batch.slots[index];
    const u32 pixels = pixel_bits(slot.coverage);
    finished(*batch.state, slot.draw, slot.block, past_alpha_[index], pixels);
    if (readings_.tallies.values.empty()) continue;
    PixelTally* tallies = readings_.tallies.block(tile_, slot.block);
    for_each_lane(past_alpha_[index] & ~pixels, [&](u32 lane) { ++tallies[lane].depth_failures; });
    for_each_lane(pixels, [&](u32 lane) {
      tallies[lane].lod = has_first_lods_ ? first_lods_[index * block_pixels + lane] : -1;
    });
  }
}

void Meter::note_tile(u32 draw, u32 tile) {
  const u64 key = u64{draw} << 32 | tile;
  if (std::exchange(recent_tiles_[tile * 0x9E37'79B1 >> 24], key) == key) return;
  const Rgba8 packed = to_rgba(tile);
  readings_.texture_tiles[tile_].push_back({draw, {packed.b, packed.g, packed.r, packed.a}});
}

void Meter::sampled(Batch& batch, u32 map) {
  if (!readings_.tallies.values.empty() && !std::exchange(has_first_lods_, true))
    first_lods_ = lookups_.lods;
  // An RGBA8 tile is two lines, and takes both halves of TMEM, so two levels need two passes.
  const Sampler& sampler = *batch.state->samplers[map];
  const u32 lines_per_tile = tile_shape(sampler.shape.format).bytes / line_size;
  const u32 passes =
      sampler.mode.mip == MipFilter::linear && sampler.shape.levels > 1 ? lines_per_tile : 1;
  for (u32 index = 0; index < batch.slot_count; ++index) {
    const BlockSlot& slot = batch.slots[index];
    Counts& counts = counts_[slot.draw];
    const u32 first = index * block_pixels;
    const u32 quads = live_quads(pixel_bits(slot.coverage));
    // A tile counts once for each quad that touches it.
    const u32 finer = lookups_.new_tiles[0][index] & quads * 0xF;
    const u32 coarser = sampler.shape.levels > 1 ? lookups_.new_tiles[1][index] & quads * 0xF : 0;
    const u32 lines = pixels_by_quad(finer) + pixels_by_quad(coarser);
    for_each_lane(quads, [&](u32 lane) {
      ++counts.lookups_by_lines[std::min(8U, (lines >> lane & 0xF) * lines_per_tile)];
      counts.filter_passes += lookups_.probes[first + lane] * passes;
    });
    for_each_lane(finer,
                  [&](u32 lane) { note_tile(slot.draw, lookups_.tiles[0][first + lane] | map); });
    for_each_lane(coarser,
                  [&](u32 lane) { note_tile(slot.draw, lookups_.tiles[1][first + lane] | map); });
  }
}

void Meter::add_to(std::span<DrawActivity> activities) const {
  for (std::size_t draw = 0; draw < counts_.size(); ++draw) {
    const Counts& counts = counts_[draw];
    DrawActivity& activity = activities[draw];
    for (u32 pixels = 1; pixels <= 4; ++pixels)
      activity.quads_by_coverage[pixels - 1] += counts.quads_by_coverage[pixels];
    for (u32 lines = 1; lines <= 8; ++lines) {
      activity.lookups_by_lines[lines - 1] += counts.lookups_by_lines[lines];
      activity.lookups += counts.lookups_by_lines[lines];
    }
    activity.quads_shaded += counts.quads_shaded;
    activity.quads_past_alpha += counts.quads_past_alpha;
    activity.quads_written += counts.quads_written;
    activity.pixels_shaded += counts.pixels_shaded;
    activity.pixels_written += counts.pixels_written;
    activity.filter_passes += counts.filter_passes;
  }
}

}  // namespace vaquita::core
