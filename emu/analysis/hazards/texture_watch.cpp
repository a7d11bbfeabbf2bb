#include "analysis/hazards/texture_watch.hpp"

#include <utility>
#include <vaquita/base/files.hpp>

#include "stream/text/describe.hpp"

namespace vaquita::hazards {
namespace {

constexpr u32 invalidation_step = 2048;
constexpr std::size_t most_pending_copies = 64;
constexpr std::size_t most_sightings = 1 << 16;
/// Of one texture. It bounds the work for each draw, and the usual cache region holds far less.
constexpr u32 most_watched_bytes = 256 << 10;

/// No library sets a smaller region than 32 KiB, and what a smaller code means is a guess.
u32 capacity_of(const bp::TextureEvenRegion& region) {
  return 512U << std::max(region.width_code + region.height_code, 6U);
}

bool is_zeros(ByteSpan bytes) {
  return std::ranges::all_of(bytes, [](u8 byte) { return byte == 0; });
}

}  // namespace

TextureWatch::TextureWatch(const Gpu& gpu, Log& log) : gpu_(gpu), log_(log) {
  const ByteSpan palettes = gpu.tmem().subspan(tmem_palettes);
  for (u32 position = 0; position < loaded_palettes_.size(); ++position)
    loaded_palettes_[position] = !is_zeros(palettes.subspan(position * palette_step, palette_step));
  // The program has loaded some palette, but its recorder was too old to save TMEM.
  if (loaded_palettes_.none() && gpu.registers().get<bp::PaletteSource>().line != 0)
    loaded_palettes_.set();
}

void TextureWatch::on_bp_write(u32 address, u32 value) {
  switch (address) {
    case bp::TextureInvalidate::slot.base: {
      const auto range = unpack<bp::TextureInvalidate>(value);
      const u32 start = range.start * invalidation_step;
      regions_.erase(regions_.lower_bound(start),
                     regions_.lower_bound(start + (invalidation_step << range.log2_size)));
      break;
    }
    case bp::PaletteLoad::slot.base: {
      const auto load = unpack<bp::PaletteLoad>(value);
      for (u32 step = 0; step * palette_step < load.lines * line_size; ++step)
        loaded_palettes_.set((load.position + step) % loaded_palettes_.size());
      break;
    }
    case bp::PixelControl::slot.base:
    case bp::DrawDone::slot.base:
    case bp::Token::slot.base:
    case bp::TokenInterrupt::slot.base:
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
  const TextureShape shape = TextureShape::of_map(registers, map);
  if (palette_entries(shape.format) != 0) check_palette(map);
  if (registers.get<bp::TextureEvenRegion>(map).preloaded) return;

  const u32 address =
      gpu_.memory().physical(registers.get<bp::TextureAddress>(map).line * line_size);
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
  const auto setup = gpu_.registers().get<bp::TextureEvenRegion>(map);
  Region& region = regions_[setup.line * line_size];
  if (region.generation == 0) region.generation = ++generations_;
  if (sightings_.size() == most_sightings) sightings_.clear();
  Sighting& sighting = sightings_[{setup.line * line_size, address}];

  const bool seen = sighting.generation == region.generation;
  const bool held = seen && region.fetched - sighting.fetched_before <= capacity_of(setup);
  if (refresh(sighting, address, std::min(shape.size(), most_watched_bytes)) && seen) {
    log_.report(held ? rules::stale_texture : rules::evicted_texture, {at<bp::TextureAddress>(map)},
                fmt::format("the texture at {:#010x} has changed with no invalidation, {}", address,
                            held ? "so a console may draw the old texels"
                                 : "but its old texels have probably left the cache"));
  }
  if (held) return;
  sighting.generation = region.generation;
  sighting.fetched_before = region.fetched;
  // Half of each RGBA8 tile goes to the odd region.
  region.fetched += shape.format == TextureFormat::rgba8 ? shape.size() / 2 : shape.size();
}

bool TextureWatch::refresh(Sighting& sighting, u32 address, u32 size) const {
  const Memory& memory = gpu_.memory();
  const auto digest = [&](u32 bytes) {
    return std::hash<std::string_view>{}(as_text(memory.from(address).first(bytes)));
  };
  const u64 version = std::exchange(sighting.version, memory.version());
  bool changed = false;
  if (sighting.size != 0 && memory.changed_since(version, address, sighting.size)) {
    const std::size_t now = digest(sighting.size);
    changed = std::exchange(sighting.digest, now) != now;
  }
  if (std::exchange(sighting.size, size) != size) sighting.digest = digest(size);
  return changed;
}

}  // namespace vaquita::hazards
