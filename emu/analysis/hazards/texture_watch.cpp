#include "analysis/hazards/texture_watch.hpp"

#include <utility>

#include "analysis/hazards/shared_memory.hpp"
#include "base/digest.hpp"
#include "stream/text/describe.hpp"

namespace vaquita::hazards {
namespace {

constexpr std::size_t most_pending_copies = 64;
constexpr std::size_t most_cached_textures = 1 << 16;
constexpr u32 digest_block_size = 64 << 10;

bool is_zeros(ByteSpan bytes) {
  return std::ranges::all_of(bytes, [](u8 byte) { return byte == 0; });
}

}  // namespace

TextureWatch::TextureWatch(const Gpu& gpu, Log& log) : gpu_(gpu), log_(log) {
  const ByteSpan palettes = gpu.tmem().subspan(tmem_palettes);
  for (u32 position = 0; position < loaded_palettes_.size(); ++position)
    loaded_palettes_[position] =
        !is_zeros(palettes.subspan(position * palette_position_size, palette_position_size));
  // The program has loaded some palette, but its recorder was too old to save TMEM.
  if (loaded_palettes_.none() && gpu.registers().get<bp::PaletteSource>().line != 0)
    loaded_palettes_.set();
}

void TextureWatch::on_bp_write(u32 address, u32 value) {
  switch (address) {
    case bp::TextureInvalidate::slot.base: {
      const TmemExtent dropped = invalidated_extent(unpack<bp::TextureInvalidate>(value));
      regions_.erase(regions_.lower_bound(dropped.start), regions_.lower_bound(dropped.end()));
      break;
    }
    case bp::PaletteLoad::slot.base: {
      const auto load = unpack<bp::PaletteLoad>(value);
      for (u32 step = 0; step * palette_position_size < load.lines * line_size; ++step)
        loaded_palettes_.set((load.position + step) % loaded_palettes_.size());
      break;
    }
    case bp::PixelControl::slot.base:
    case bp::DrawDone::slot.base:
    case bp::Token::slot.base:
    case bp::TokenInterrupt::slot.base:
      // Each of these waits for earlier copies, or lets the program wait for them.
      pending_copies_.clear();
      break;
    default:
      break;
  }
}

void TextureWatch::on_copy(const CopyPlan& copy) {
  // Copies finish in order, and a program waits for its display copy.
  if (copy.control.to_xfb) return pending_copies_.clear();
  if (pending_copies_.size() == most_pending_copies) pending_copies_.erase(pending_copies_.begin());
  const u32 start = gpu_.memory().physical(copy.address);
  pending_copies_.push_back({start, start + copy.extent(), log_.site(), pack(copy.control)});
}

void TextureWatch::on_sample(u32 map) {
  const Registers& registers = gpu_.registers();
  const TextureShape shape = stored_levels(TextureShape::of_map(registers, map));
  if (palette_entries(shape.format) != 0) check_palette(map);
  if (registers.get<bp::TextureEvenRegion>(map).preloaded) return;

  const u32 address = gpu_.memory().physical(texture_address(registers, map));
  if (!gpu_.memory().contains(address, shape.size())) {
    return log_.report(rules::outside_memory, {at<bp::TextureAddress>(map)},
                       fmt::format("map {} samples {} bytes at {:#010x}, outside memory", map,
                                   shape.size(), address));
  }
  check_copies(map, address, shape.size());
  check_cache(map, address, shape);
}

void TextureWatch::check_palette(u32 map) {
  const u32 position = gpu_.registers().get<bp::TexturePalette>(map).position;
  if (loaded_palettes_[position]) return;
  log_.report(
      rules::unloaded_palette, {at<bp::TexturePalette>(map)},
      fmt::format("map {} uses the palette at position {}, where none was loaded", map, position));
}

void TextureWatch::check_copies(u32 map, u32 address, u32 size) {
  for (const PendingCopy& copy : pending_copies_) {
    if (copy.start >= address + size || copy.end <= address) continue;
    return log_.report_at(
        log_.site(), rules::unsynced_copy,
        fmt::format("map {} samples the texture at {:#010x} while a copy may still be writing it",
                    map, address),
        Culprit{describe_register(Bus::bp, bp::Copy::slot.base, copy.control),
                log_.place_of(copy.site)});
  }
}

/// How the cache replaces texels is unknown. This takes it to drop the oldest first.
void TextureWatch::check_cache(u32 map, u32 address, const TextureShape& shape) {
  const TmemExtent extent = cache_region(gpu_.registers().get<bp::TextureEvenRegion>(map));
  Region& region = regions_[extent.start];
  if (region.generation == 0) region.generation = ++generations_;
  if (cached_.size() == most_cached_textures) forget_unlikely_textures();
  CachedTexture& texture = cached_[{extent.start, address}];

  const bool seen = texture.generation == region.generation;
  const bool held = seen && region.fetched - texture.fetched_before <= extent.size;
  if (refresh(texture, address, shape.size()) && seen) {
    log_.report(held ? rules::stale_texture : rules::evicted_texture, {at<bp::TextureAddress>(map)},
                fmt::format("the texture at {:#010x} has changed with no invalidation, {}", address,
                            held ? "so a console may draw the old texels"
                                 : "but its old texels have probably left the cache"));
  }
  if (held) return;
  texture.generation = region.generation;
  texture.fetched_before = region.fetched;
  region.fetched += cached_size(shape);
}

/// Halves the list, and keeps the textures that are likeliest to be in the cache still.
void TextureWatch::forget_unlikely_textures() {
  const auto fetched_since = [this](const auto& entry) {
    const auto& [place, texture] = entry;
    const auto region = regions_.find(place.first);
    const bool valid = region != regions_.end() && region->second.generation == texture.generation;
    return valid ? region->second.fetched - texture.fetched_before : UINT64_MAX;
  };
  std::vector<u64> ages(cached_.size());
  std::ranges::transform(cached_, ages.begin(), fetched_since);
  const auto middle = ages.begin() + std::ssize(ages) / 2;
  std::ranges::nth_element(ages, middle);
  std::erase_if(cached_, [&](const auto& entry) { return fetched_since(entry) >= *middle; });
}

bool TextureWatch::refresh(CachedTexture& texture, u32 address, u32 size) const {
  const Memory& memory = gpu_.memory();
  const auto block_at = [&](u32 start) {
    return memory.from(address).subspan(start, std::min(digest_block_size, texture.size - start));
  };
  const u64 version = std::exchange(texture.version, memory.version());
  bool changed = false;
  for (u32 start = 0; u64 & digest : texture.digests) {
    const ByteSpan block = block_at(start);
    if (memory.changed_since(version, address + start, block.size())) {
      const u64 now = core::digest(block);
      changed |= std::exchange(digest, now) != now;
    }
    start += digest_block_size;
  }
  if (std::exchange(texture.size, size) == size) return changed;
  texture.digests.clear();
  for (u32 start = 0; start < size; start += digest_block_size)
    texture.digests.push_back(core::digest(block_at(start)));
  return changed;
}

}  // namespace vaquita::hazards
