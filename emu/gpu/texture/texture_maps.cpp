#include "gpu/texture/texture_maps.hpp"

#include <utility>

namespace vaquita::core {
namespace {

using Pending = Binding::Pending;

void for_each_map(MapSet maps, auto&& visit) {
  for (auto rest = maps.to_ulong(); rest != 0; rest &= rest - 1)
    visit(static_cast<u32>(std::countr_zero(rest)));
}

}  // namespace

TextureMaps::TextureMaps(Chip chip, const Memory& memory, const Kernels& kernels, Workers& workers,
                         u64 side_work_limit)
    : chip_(chip),
      memory_(memory),
      cache_(memory, kernels, workers),
      side_cache_(memory, kernels, workers),
      black_({}, {Wrap::clamp, Wrap::clamp}),
      side_work_limit_(side_work_limit) {
  black_.fill(std::array<u8, line_size>{}, {}, kernels, workers);
}

void TextureMaps::require(u32 map, Pending work) {
  chip_.bindings[map].require(work);
  samplers_[map] = nullptr;
  changed_ = true;
}

void TextureMaps::drop(u32 map) {
  chip_.bindings[map].texture.reset();
  require(map, Pending::fetch);
}

void TextureMaps::registers_changed(u32 map) { require(map, Pending::decode); }

void TextureMaps::tmem_changed() {
  cache_.tmem_changed();
  side_cache_.tmem_changed();
  for (u32 map = 0; map < map_count; ++map)
    require(map, chip_.bindings[map].source.preloaded ? Pending::fetch : Pending::decode);
}

void TextureMaps::invalidate() {
  for (u32 map = 0; map < map_count; ++map) {
    if (chip_.bindings[map].texture || samplers_[map] != nullptr) drop(map);
  }
}

void TextureMaps::memory_may_have_changed() {
  if (std::exchange(memory_version_, memory_.version()) == memory_.version()) return;
  for (u32 map = 0; map < map_count; ++map) {
    const Binding& binding = chip_.bindings[map];
    if (binding.texture && !binding.resident) require(map, Pending::fetch);
    // A look-up on the side may have read memory, though it has no binding to say so.
    if (on_the_side_[map] && samplers_[map] != nullptr) require(map, Pending::nothing);
  }
}

void TextureMaps::restart() {
  release();
  cache_.tmem_changed();
  side_cache_.tmem_changed();
  // Memory has snapshots of its own, so it may not be what the bindings last saw.
  memory_version_ = ~u64{0};
}

void TextureMaps::release() {
  samplers_ = {};
  changed_ = true;
  recent_samplers_.clear();
  recent_sets_.clear();
  held_.clear();
  held_bytes_ = 0;
}

const Samplers* TextureMaps::prepare(MapSet sampled, MapSet looked_up, Arena& arena,
                                     BindingReport& report) {
  if (changed_ || sampled != last_sampled_) bind(sampled, report);
  for_each_map(looked_up, [&](u32 map) {
    const bool right_kind = on_the_side_[map] == !sampled[map];
    if (samplers_[map] != nullptr && right_kind) return;
    on_the_side_[map] = !sampled[map];
    samplers_[map] = sampled[map] ? make_sampler(map, chip_.bindings[map].texture, arena)
                                  : make_side_sampler(map, arena);
  });
  changed_ = false;
  last_sampled_ = sampled;
  decltype(recent_sets_)::Key key;
  for (u32 map = 0; map < map_count; ++map) key[map] = key_word(samplers_[map]);
  return recent_sets_.find(key, [&] { return arena.make<Samplers>(samplers_); });
}

/// A second call with nothing changed does nothing, so extra calls leave no mark.
void TextureMaps::bind(MapSet sampled, BindingReport& report) {
  Bindings& bindings = chip_.bindings;
  for_each_map(sampled, [&](u32 map) {
    if (bindings[map].pending == Pending::nothing) return;
    const TextureSource source = TextureSource::of_map(chip_.registers, map);
    if (bindings[map].source == source) return;
    bindings[map].source = source;
    drop(map);
  });

  for_each_map(sampled, [&](u32 map) {
    Binding& binding = bindings[map];
    bool resident = binding.source.preloaded ||
                    cached_size(binding.source.shape) <= binding.source.even_region.size;
    for (u32 other = 0; other < map_count; ++other) {
      const bool in_use = other != map && (sampled[other] || bindings[other].texture);
      if (!in_use || !binding.source.competes_with(bindings[other].source)) continue;
      if (sampled[other]) {
        resident = false;
      } else {
        drop(other);
      }
    }
    // A texture that is not resident must never be stale.
    if (binding.resident && !resident) require(map, Pending::fetch);
    binding.resident = resident;
    if (binding.pending != Pending::nothing) load(map, report);
  });
}

void TextureMaps::load(u32 map, BindingReport& report) {
  Binding& binding = chip_.bindings[map];
  if (binding.pending == Pending::decode) {
    binding.texture =
        cache_.decode_again(*binding.texture, chip_.registers, chip_.tmem, map, report.work);
  } else {
    const MemoryRange range{binding.source.address, binding.source.shape.size()};
    if (!binding.source.preloaded && !memory_.contains(range.address, range.size))
      report.outside_memory.push_back(range);
    // The cache can decode into the old texture's storage if nothing else holds it.
    binding.texture.reset();
    binding.texture = cache_.find(chip_.registers, chip_.tmem, map, report.work);
  }
  binding.pending = Pending::nothing;
  samplers_[map] = nullptr;
}

const Sampler* TextureMaps::make_sampler(u32 map,
                                         const std::shared_ptr<const DecodedTexture>& texture,
                                         Arena& arena) {
  const Registers& registers = chip_.registers;
  return recent_samplers_.find(Sampler::key_of(*texture, registers, map), [&] {
    if (held_.insert(texture).second) held_bytes_ += texture->size_in_bytes();
    return arena.make<Sampler>(*texture, registers, map);
  });
}

const Sampler* TextureMaps::make_side_sampler(u32 map, Arena& arena) {
  if (side_work_ > side_work_limit_) return arena.make<Sampler>(black_, chip_.registers, map);
  const Binding& binding = chip_.bindings[map];
  const bool is_cached = binding.pending != Pending::fetch &&
                         binding.source == TextureSource::of_map(chip_.registers, map);
  const Registers& registers = chip_.registers;
  const auto texture =
      is_cached ? side_cache_.decode_again(*binding.texture, registers, chip_.tmem, map, side_work_)
                : side_cache_.find(registers, chip_.tmem, map, side_work_);
  return make_sampler(map, texture, arena);
}

std::vector<u8> TextureMaps::visible_bytes(u32 map) const {
  const Binding& binding = chip_.bindings[map];
  if (binding.texture && binding.source == TextureSource::of_map(chip_.registers, map))
    return binding.texture->encoded();
  std::vector<u8> staging;
  const ByteSpan bytes = read_texture(memory_, chip_.registers, chip_.tmem, map, staging);
  return {bytes.begin(), bytes.end()};
}

}  // namespace vaquita::core
