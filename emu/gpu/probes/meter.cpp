#include "gpu/probes/meter.hpp"

#include <utility>

namespace vaquita::core {
namespace {

void for_each_lane(u32 pixels, auto&& visit) {
  for (; pixels != 0; pixels &= pixels - 1) visit(std::countr_zero(pixels));
}

/// Whether the pixels of a slot lie more than half a tile apart, along one axis of a texture.
bool strides_over_tiles(const PerPixel<s32>& per_x, const PerPixel<s32>& per_y, u32 slot,
                        u32 tile_side) {
  const s32 step =
      std::max(std::abs(per_x[slot * block_pixels]), std::abs(per_y[slot * block_pixels]));
  return static_cast<u32>(step) > tile_side * texel_unit / 2;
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

void Meter::tally_covered(const Triangle& triangle, u32 block, u32 pixels, u32 shaded) {
  PixelTally* tallies = readings_.tallies.block(tile_, block);
  for_each_lane(pixels, [&](u32 lane) { ++tallies[lane].fragments; });
  for_each_lane(pixels & ~shaded, [&](u32 lane) { ++tallies[lane].depth_failures; });
  for_each_lane(shaded,
                [&](u32 lane) { tallies[lane].stages += triangle.state->program->stage_count; });
}

void Meter::past_alpha(Batch& batch) {
  std::ranges::transform(batch.used_slots(), past_alpha_.begin(),
                         [](const BlockSlot& slot) { return pixel_bits(slot.coverage); });
}

void Meter::written(Batch& batch) {
  const bool textured = batch.state->program->maps != 0;
  for (u32 index = 0; index < batch.slot_count; ++index) {
    const BlockSlot& slot = batch.slots[index];
    const u32 pixels = pixel_bits(slot.coverage);
    counts_[slot.draw].add_finished(QuadCensus(past_alpha_[index]), QuadCensus(pixels));
    if (!keeps_tallies()) continue;
    PixelTally* tallies = readings_.tallies.block(tile_, slot.block);
    for_each_lane(past_alpha_[index] & ~pixels, [&](u32 lane) { ++tallies[lane].depth_failures; });
    for_each_lane(pixels, [&](u32 lane) {
      tallies[lane].lod = textured ? lods_[index * block_pixels + lane] : -1;
    });
  }
}

void Meter::looked_up(const Batch& batch, u32 map, const QuadDemands& demands) {
  // An RGBA8 tile is two lines, and takes both halves of TMEM, so two levels need two passes.
  const Sampler& sampler = *batch.state->samplers[map];
  const TileShape shape = tile_shape(sampler.shape.format);
  const u32 lines_per_tile = shape.bytes / line_size;
  const bool two_levels = sampler.mode.mip == MipFilter::linear && sampler.shape.levels > 1;
  const u32 passes = two_levels ? lines_per_tile : 1;

  // Which quads are live, and which tiles are new, is too erratic to branch on.
  Buffer<TileUse>& uses = readings_.texture_tiles[tile_];
  TileUse* next = uses.extend(4 * 5 * batch.slot_count);
  for (u32 index = 0; index < batch.slot_count; ++index) {
    const u32 draw = batch.slots[index].draw;
    const u32 pixels = pixel_bits(batch.slots[index].coverage);
    Counts& counts = counts_[draw];
    const u32 level = std::bit_cast<TextureTile>(demands.tiles[0][4 * index]).level;
    const Slopes& slopes = batch.slopes;
    const bool wide =
        strides_over_tiles(slopes.u_per_x, slopes.u_per_y, index, shape.width << level);
    const bool tall =
        strides_over_tiles(slopes.v_per_x, slopes.v_per_y, index, shape.height << level);
    u32 probes = 0;
    for (u32 quad = 4 * index; quad < 4 * index + 4; ++quad) {
      const u32 live = (pixels >> quad % 4 * 4 & 0xF) != 0 ? 1 : 0;
      const auto note = [&](u32 tile) {
        const u64 key = u64{draw} << 32 | tile;
        u64& recent = recent_tiles_[live * (tile * 0x9E37'79B1 >> 22 | 1)];
        *next = {draw, std::bit_cast<TextureTile>(tile)};
        next += std::exchange(recent, key) != key ? live : 0;
      };
      note(demands.tiles[0][quad] | map);
      // A quad's other tiles are some other quad's first, unless the texture is shrunk a lot.
      if (wide || tall) {
        const u32 first = demands.tiles[0][quad] | map;
        const auto at = std::bit_cast<TextureTile>(first);
        const u32 right = wide && at.x + 1U < sampler.shape.tiles_across(at.level)
                              ? std::bit_cast<u32>(TextureTile{.x = 1})
                              : 0;
        const u32 down = tall && at.y + 1U < sampler.shape.tiles_down(at.level)
                             ? std::bit_cast<u32>(TextureTile{.y = 1})
                             : 0;
        for (const u32 step : {right, down, right + down}) note(first + step);
      }
      if (two_levels) note(demands.tiles[1][quad] | map);
      counts.lookups_by_lines[std::min(8U, demands.tile_count[quad] * lines_per_tile)] += live;
      probes += demands.probes[quad] * live;
    }
    counts.filter_passes += probes * passes;
  }
  uses.drop_back(uses.end() - next);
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
