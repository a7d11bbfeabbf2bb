#include "gpu/probes/raster_counters.hpp"

#include "gpu/probes/layers.hpp"
#include "gpu/texture/sampler.hpp"

namespace vaquita::core {
namespace {

void for_each_lane(u32 pixels, auto&& visit) {
  for (; pixels != 0; pixels &= pixels - 1) visit(std::countr_zero(pixels));
}

template <class T>
void wipe(PixelMap<T>& map, u32 tile, Rect area) {
  if (area == screen_tile_area(tile)) {
    std::fill_n(map.block(tile, 0), screen_tile_pixels, T{});
    return;
  }
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) map.at({x, y}) = T{};
  }
}

}  // namespace

void RasterCounters::begin_tile(u32 tile, const Clear* clear) {
  tile_ = tile;
  texture_tiles_.begin(records_.texture_tiles[tile]);
  if (clear == nullptr || !clear->engine.mode.color_write) return;
  const Rect area = clear->area.intersect(screen_tile_area(tile));
  wipe(records_.last_writers, tile, area);
  if (keeps_layers()) wipe(records_.layers, tile, area);
}

void RasterCounters::add_layers(Batch& batch, const Argb* colors) {
  const PixelEngine& engine = *batch.state->engine;
  if (!engine.mode.color_write) return;
  const AlphaRoles roles(engine);
  for (const CoveredBlock& slot : batch.slots) {
    PixelLayers* layers = records_.layers.block(tile_, slot.block());
    Counts& counts = counts_[slot.draw()];
    const u32 writer = writer_number(slot.draw());
    for_each_lane(pixel_bits(slot.coverage()), [&](u32 lane) {
      const u8 alpha = to_rgba(colors[lane]).a;
      if (roles.replaces(alpha)) {
        layers[lane] = {writer};
      } else if (roles.is_transparent(alpha)) {
        ++counts.pixels_transparent;
      } else if (!add_layer(layers[lane], writer)) {
        ++counts.pixels_unlisted;
      }
    });
    colors += block_pixels;
  }
}

void RasterCounters::past_alpha(Batch& batch) {
  std::ranges::transform(batch.slots, past_alpha_.begin(),
                         [](const CoveredBlock& slot) { return pixel_bits(slot.coverage()); });
}

void RasterCounters::written(Batch& batch) {
  const bool textured = batch.state->program->maps.any();
  for (u32 index = 0; index < batch.slots.size(); ++index) {
    const CoveredBlock& slot = batch.slots[index];
    const u32 pixels = pixel_bits(slot.coverage());
    counts_[slot.draw()].add_finished(QuadHistogram(past_alpha_[index]), QuadHistogram(pixels));
    if (!keeps_tallies()) continue;
    PixelTally* tally = tallies(slot.block());
    for_each_lane(past_alpha_[index] & ~pixels, [&](u32 lane) { ++tally[lane].depth_failures; });
    for_each_lane(pixels, [&](u32 lane) {
      tally[lane].lod = textured ? lods_[index * block_pixels + lane] : -1;
    });
  }
}

void RasterCounters::looked_up(const Triangle& triangle, u32 map, TexelReads& reads) {
  if (records_.lists_texture_tiles) texture_tiles_.add(triangle.origin.draw, map, reads);

  const Sampler& sampler = triangle.state->sampler(map);
  const u32 lines_per_tile = tile_shape(sampler.shape.format).bytes / line_size;
  Counts& counts = counts_[triangle.origin.draw];
  for (u32 tiles = 1; tiles <= TexelReads::widest_spread; ++tiles) {
    counts.lookups_by_lines[std::min(tiles * lines_per_tile, most_lines)] +=
        reads.quads_by_spread[tiles - 1];
  }
  // The filter reads two levels at once from the two halves of TMEM. An RGBA8 tile is two lines,
  // and takes both halves by itself, so two levels of it need two passes.
  counts.filter_passes += reads.probes * (sampler.blends_levels() ? lines_per_tile : 1);
}

void RasterCounters::add_to(std::span<DrawActivity> activities) const {
  for (std::size_t draw = 0; draw < counts_.size(); ++draw) {
    const Counts& counts = counts_[draw];
    DrawActivity& activity = activities[draw];
    for (u32 pixels = 1; pixels <= quad_pixels; ++pixels)
      activity.quads_by_coverage[pixels - 1] += counts.quads_by_coverage[pixels];
    for (u32 lines = 1; lines <= most_lines; ++lines) {
      activity.lookups_by_lines[lines - 1] += counts.lookups_by_lines[lines];
      activity.lookups += counts.lookups_by_lines[lines];
    }
    activity.quads_shaded += counts.quads_shaded;
    activity.quads_past_alpha += counts.quads_past_alpha;
    activity.quads_written += counts.quads_written;
    activity.pixels_shaded += counts.pixels_shaded;
    activity.pixels_past_alpha += counts.pixels_past_alpha;
    activity.pixels_written += counts.pixels_written;
    activity.pixels_transparent += counts.pixels_transparent;
    activity.pixels_unlisted += counts.pixels_unlisted;
    activity.filter_passes += counts.filter_passes;
  }
}

}  // namespace vaquita::core
