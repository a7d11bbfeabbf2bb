#include "gpu/probes/texture_tile_log.hpp"

#include <utility>

#include "gpu/handoff/varyings.hpp"
#include "gpu/probes/quad_histogram.hpp"

namespace vaquita::core {
namespace {

// A tile is handled as the word that has its bytes, so these can be added to one.
constexpr u32 one_tile_right = std::bit_cast<u32>(TextureTile{.x = 1});
constexpr u32 one_tile_down = std::bit_cast<u32>(TextureTile{.y = 1});

/// Whether the pixels of a slot lie more than half a tile apart, along one axis of a texture.
bool strides_over_tiles(const PerPixel<s32>& per_x, const PerPixel<s32>& per_y, u32 slot,
                        u32 tile_side) {
  const s32 step =
      std::max(std::abs(per_x[slot * block_pixels]), std::abs(per_y[slot * block_pixels]));
  return static_cast<u32>(step) > tile_side * texel_unit / 2;
}

}  // namespace

void TextureTileLog::begin(Buffer<TextureTileUse>& uses) {
  uses_ = &uses;
  recent_.fill(~u64{0});
}

/// Which quads are covered and which tiles are new is too erratic to branch on. So the tile is
/// always written at `next`, and the result is past it only if it is to stay.
inline TextureTileUse* TextureTileLog::append_if_new(TextureTileUse* next, u32 draw, u32 tile,
                                                     bool covered) {
  // Fibonacci hashing. Covered quads use the odd entries, and entry 0 takes all the others.
  constexpr u32 golden_ratio = 0x9E37'79B1;
  const u32 hash = tile * golden_ratio >> (32 - hash_bits) | 1;
  const u64 key = u64{draw} << 32 | tile;
  const bool is_new = std::exchange(recent_[hash * u32{covered}], key) != key;
  *next = {draw, std::bit_cast<TextureTile>(tile)};
  return next + (u32{is_new} & u32{covered});
}

void TextureTileLog::add(const Batch& batch, u32 map, const TexelReads& reads) {
  const Sampler& sampler = *batch.state->samplers[map];
  const TileShape shape = tile_shape(sampler.shape.format);
  const bool two_levels = sampler.blends_levels();
  const u32 of_map = std::bit_cast<u32>(TextureTile{.map = static_cast<u8>(map)});
  const Slopes& slopes = batch.slopes;

  TextureTileUse* next = uses_->extend(batch.slot_count * block_quads * most_tiles_per_quad);
  for (u32 slot = 0; slot < batch.slot_count; ++slot) {
    const u32 draw = batch.slots[slot].draw();
    const u32 pixels = pixel_bits(batch.slots[slot].coverage);
    const u32 first_quad = slot * block_quads;
    // A quad's other tiles are some other quad's first, unless the texture is shrunk a lot.
    const u32 level = std::bit_cast<TextureTile>(reads.first_tile[0][first_quad]).level;
    const bool wide =
        strides_over_tiles(slopes.u_per_x, slopes.u_per_y, slot, shape.width << level);
    const bool tall =
        strides_over_tiles(slopes.v_per_x, slopes.v_per_y, slot, shape.height << level);

    for (u32 quad = 0; quad < block_quads; ++quad) {
      const auto append = [&](u32 tile) {
        next = append_if_new(next, draw, tile | of_map, covers_quad(pixels, quad));
      };
      const u32 first = reads.first_tile[0][first_quad + quad];
      append(first);
      if (wide || tall) {
        const auto at = std::bit_cast<TextureTile>(first);
        const u32 right =
            wide && at.x + 1U < sampler.shape.tiles_across(at.level) ? one_tile_right : 0;
        const u32 down = tall && at.y + 1U < sampler.shape.tiles_down(at.level) ? one_tile_down : 0;
        for (const u32 step : {right, down, right + down}) append(first + step);
      }
      if (two_levels) append(reads.first_tile[1][first_quad + quad]);
    }
  }
  uses_->drop_back(uses_->end() - next);
}

}  // namespace vaquita::core
