#include "gpu/timing/caches.hpp"

#include <utility>

#include "base/overloaded.hpp"

namespace vaquita::timing {
namespace {

constexpr u32 all_attributes = 15;  ///< As a value of cp::PerfSelect::attribute.
constexpr u32 patch_side = 4;       ///< In texture tiles.
/// Not every x86-64 has an instruction for this, so std::popcount would be a call.
constexpr std::array<u8, 1 << patch_side> bits_set{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

}  // namespace

struct VertexCache::ArrayReader {
  u32 array = 0;
  u32 base = 0;
  u32 stride = 0;
  u32 size = 0;
  u32 checks = 0;
  u32 misses = 0;

  ArrayReader() = default;
  ArrayReader(const Registers& registers, const Memory& memory, u32 number, u32 skip, u32 bytes)
      : array(number),
        base(memory.physical(registers.get<cp::ArrayBase>(number).address) + skip),
        stride(registers.get<cp::ArrayStride>(number).bytes),
        size(bytes) {}

  void add_to(VertexCacheUse& use, const Registers& registers) const {
    use.checks += checks;
    use.misses.add(base, misses);
    const u32 selected = registers.get<cp::PerfSelect>().attribute;
    if (selected != array && selected != all_attributes) return;
    use.selected_checks += checks;
    use.selected_misses += misses;
  }
};

VertexCache::VertexCache(const TimingConstants& constants)
    : ways_(static_cast<u32>(std::min(constants.vertex_cache_ways.value,
                                      constants.vertex_cache_bytes.value / line_size))),
      sets_(
          std::bit_floor(static_cast<u32>(constants.vertex_cache_bytes.value) / line_size / ways_)),
      tags_(std::size_t{sets_} * ways_, no_line) {}

/// Puts the line at the front of its set, and moves the others back until its old place is filled.
inline bool VertexCache::hits(u32 line) {
  u32 displaced = line;
  for (u32& tag : std::span(&tags_[(line & (sets_ - 1)) * ways_], ways_)) {
    std::swap(displaced, tag);
    if (displaced == line) return true;
  }
  return false;
}

inline void VertexCache::read(ArrayReader& array, u32 index) {
  const u32 start = array.base + index * array.stride;
  for (u32 line = start / line_size; line * line_size < start + array.size; ++line) {
    ++array.checks;
    array.misses += hits(line) ? 0 : 1;
  }
}

void VertexCache::read(const command::Draw& draw, const Registers& registers, const Memory& memory,
                       VertexCacheUse& use) {
  const auto is_indexed = [](const AttributeLayout& attribute) { return attribute.indexed(); };
  if (std::ranges::none_of(draw.layout->attributes, is_indexed)) return;
  struct Fetch {
    ArrayReader array;
    const AttributeLayout* attribute;
    u32 which;
  };
  // The normal may have three indices.
  std::array<Fetch, attribute_count + 2> storage;
  std::size_t count = 0;
  for (u32 number = 0; number < attribute_count; ++number) {
    const AttributeLayout& attribute = draw.layout->attributes[number];
    for (u32 which = 0; attribute.indexed() && which < attribute.indices; ++which) {
      const u32 size = attribute.data_size / attribute.indices;
      storage[count++] = {{registers, memory, number, which * size, size}, &attribute, which};
    }
  }
  const std::span fetches(storage.data(), count);
  for (u32 number = 0; number < draw.count; ++number) {
    const u8* vertex = draw.vertex(number);
    if (draw.layout->skips(vertex)) continue;
    for (Fetch& fetch : fetches) read(fetch.array, fetch.attribute->index(vertex, fetch.which));
  }
  for (const Fetch& fetch : fetches) fetch.array.add_to(use, registers);
}

void VertexCache::read(const command::LoadIndexed& load, const Registers& registers,
                       const Memory& memory, VertexCacheUse& use) {
  ArrayReader array(registers, memory, load.array, 0, 4 * load.words);
  read(array, load.index);
  array.add_to(use, registers);
}

std::pair<u32, u32> TextureCache::tags_of(bp::TextureInvalidate range) {
  const TmemExtent dropped = invalidated_extent(range);
  const u32 first = dropped.start / tmem_tag_size;
  return {first, std::min(dropped.size / tmem_tag_size, tag_count - first)};
}

void TextureCache::place_maps(u64 draw, const Registers& registers, const Memory& memory) {
  for (u32 map = 0; map < map_count; ++map) {
    const MapPlace place{registers.bp[bp::TextureImage::slot.address(map)],
                         registers.bp[bp::TextureEvenRegion::slot.address(map)],
                         registers.bp[bp::TextureOddRegion::slot.address(map)],
                         memory.physical(texture_address(registers, map))};
    if (coming_places_[map] == place) continue;
    coming_places_[map] = place;
    changes_.push_back(draw, Move{map, place});
  }
}

void TextureCache::drop(bp::TextureInvalidate range) {
  const auto [first, count] = tags_of(range);
  for (u32 groups = used_groups_; groups != 0; groups &= groups - 1) {
    const u32 group = std::countr_zero(groups);
    const u32 from = std::max(first, group * tags_per_group);
    const u32 to = std::min(first + count, (group + 1) * tags_per_group);
    if (from >= to) continue;
    std::fill(&tags_[from], &tags_[from] + (to - from), Tag{});
    if (to - from == tags_per_group) used_groups_ &= ~(1U << group);
  }
}

void TextureCache::catch_up(u64 draw) {
  for (; !changes_.empty() && changes_.front().draw <= draw; changes_.pop_front()) {
    std::visit(Overloaded{[this](bp::TextureInvalidate range) { drop(range); },
                          [this](const Move& move) {
                            places_[move.map] = move.place;
                            known_levels_[move.map] = 0;
                          }},
               changes_.front().action);
  }
}

Reads TextureCache::take_misses(u64 draw) {
  catch_up(draw);
  Reads reads;
  for (; !misses_.empty() && misses_.front().draw <= draw; misses_.pop_front()) {
    if (misses_.front().draw == draw) reads = misses_.front().reads;
  }
  return reads;
}

TextureCache::LevelPlace::LevelPlace(const MapPlace& map, u32 level) {
  const auto image = unpack<bp::TextureImage>(map.image);
  const auto even = unpack<bp::TextureEvenRegion>(map.even_region);
  const auto odd = unpack<bp::TextureEvenRegion>(map.odd_region);
  if (even.preloaded) return;
  const TextureShape shape{image.format, image.width_minus_1 + 1, image.height_minus_1 + 1};
  address = map.address + shape.offset_of(level);
  tiles_across = shape.tiles_across(level);
  tile_bytes = tile_shape(shape.format).bytes;

  // Levels alternate between the regions, if there is an odd one. Every level of RGBA8 lies in
  // both, so the even region's tags are enough for it.
  const bool alternates = tile_bytes == line_size && odd.width_code + odd.height_code != 0;
  const auto region = alternates && level % 2 == 1 ? odd : even;
  first_tag = cache_region(region).start / tmem_tag_size;
  tags = cache_region(region).size / tmem_tag_size;

  const auto patches = [](u32 tiles) { return (tiles + patch_side - 1) / patch_side; };
  const auto patches_at = [&](u32 which) {
    return patches(shape.tiles_across(which)) * patches(shape.tiles_down(which));
  };
  for (u32 earlier = alternates ? level % 2 : 0; earlier < level; earlier += alternates ? 2 : 1)
    first_patch += patches_at(earlier);
  const bool fits = patches_at(level) <= tags;
  pitch = fits ? patches(tiles_across) : 1U << region.width_code;
  column_mask = fits ? ~0U : pitch - 1;
}

void TextureCache::read(u64 draw, std::span<const TextureTile> tiles) {
  if (misses_.empty() || misses_.back().draw != draw) {
    catch_up(draw);
    misses_.push_back(draw, Reads{});
  }
  Reads misses = misses_.back().reads;
  u32 used_groups = used_groups_;
  for (const TextureTile tile : tiles) {
    LevelPlace& level = levels_[tile.map][tile.level];
    if ((known_levels_[tile.map] >> tile.level & 1) == 0) [[unlikely]] {
      level = {places_[tile.map], tile.level};
      known_levels_[tile.map] |= 1U << tile.level;
    }
    if (level.tags == 0) continue;

    const u32 column = tile.x / patch_side;
    const u32 row = tile.y / patch_side;
    const u32 patch =
        level.address + (row * level.tiles_across + column) * patch_side * level.tile_bytes;
    const u32 place = level.first_patch + row * level.pitch + (column & level.column_mask);
    const u32 index = (level.first_tag + (place & (level.tags - 1))) % tag_count;
    const u32 bit = tile.y % patch_side * patch_side + tile.x % patch_side;
    const u32 in_row = (1U << tile.width) - 1;
    // Hits and misses come in no pattern, so they are told apart without a branch.
    Tag& tag = tags_[index];
    const u32 valid = tag.valid * static_cast<u32>(tag.patch == patch);
    misses.add(patch, bits_set[~valid >> bit & in_row] * level.tile_bytes / line_size);
    tag = {patch, valid | in_row << bit};
    used_groups |= 1U << index / tags_per_group;
  }
  misses_.back().reads = misses;
  used_groups_ = used_groups;
}

}  // namespace vaquita::timing
