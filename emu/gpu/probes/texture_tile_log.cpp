#include "gpu/probes/texture_tile_log.hpp"

#include <utility>

namespace vaquita::core {

void TextureTileList::drop_before(u32 end_draw) {
  u32 dropped = 0;
  auto kept = parts.begin();
  for (; kept != parts.end() && kept->draw < end_draw; ++kept) dropped += kept->size;
  if (dropped == 0) return;
  parts.erase(parts.begin(), kept);
  std::copy(tiles.begin() + dropped, tiles.end(), &tiles[0]);
  tiles.drop_back(dropped);
}

void TextureTileLog::begin(TextureTileList& list) {
  list_ = &list;
  recent_.fill(~u64{0});
}

void TextureTileLog::add(u32 draw, u32 map, TexelReads& reads) {
  u32 count = 0;
  for (const u32 word : std::span(reads.tiles).first(reads.tile_count)) {
    // Runs have a quarter of the table, so that they are forgotten as soon as their tiles would be.
    const u32 spacing = (word & TileWord::is_run) / TileWord::is_run * (TileWord::run_length - 1);
    const u32 hash = (word | map) * TileWord::hash_factor >> (32 - hash_bits) | spacing;
    const u64 key = u64{draw} << 32 | word | map;
    // Which tiles are new is too erratic to branch on.
    reads.tiles[count] = word;
    count += std::exchange(recent_[hash], key) != key ? 1 : 0;
  }
  if (count == 0) return;

  std::transform(reads.tiles.begin(), reads.tiles.begin() + count, list_->tiles.extend(count),
                 [map](u32 word) {
                   const u32 width = (word & TileWord::is_run) != 0 ? TileWord::run_length : 1;
                   return TextureTile{
                       static_cast<u8>(map), static_cast<u8>(word >> TileWord::level_shift),
                       static_cast<u8>(word >> TileWord::x_shift),
                       static_cast<u8>(word >> TileWord::y_shift), static_cast<u8>(width)};
                 });
  if (list_->parts.empty() || list_->parts.back().draw != draw) list_->parts.push_back({draw});
  list_->parts.back().size += count;
}

}  // namespace vaquita::core
