#include "gpu/texture/decoded_texture_cache.hpp"

#include <utility>

#include "base/digest.hpp"
#include "gx/tmem_layout.hpp"

namespace vaquita::core {
namespace {

/// The sampler can wrap a size that is a power of two by itself, and can clamp any size.
DecodedTexture::BuiltInWraps built_in_wraps(bp::TextureMode mode, TextureShape shape) {
  const auto built_in = [](Wrap wrap, u32 size) {
    return wrap > Wrap::mirror || std::has_single_bit(size) ? Wrap::clamp : wrap;
  };
  return {built_in(mode.wrap_s, shape.width), built_in(mode.wrap_t, shape.height)};
}

/// Roughly the host memory that a texture and its entry take.
std::size_t cost_of(const DecodedTexture& texture) {
  constexpr std::size_t overhead = 512;
  return texture.size_in_bytes() + overhead;
}

bool holds(const std::shared_ptr<DecodedTexture>& texture, ByteSpan bytes) {
  return texture &&
         std::equal(bytes.data(), bytes.data() + bytes.size(), texture->encoded().data());
}

/// Comparing a texture's bytes, in the units of GpuOptions::work_limit.
u64 work_to_compare(ByteSpan bytes) { return bytes.size() / 4; }

}  // namespace

ByteSpan read_texture(const Memory& memory, const Registers& registers, const Tmem& tmem, u32 map,
                      std::vector<u8>& staging) {
  const u32 address = texture_address(registers, map);
  const u32 size = TextureShape::of_map(registers, map).size();
  if (registers.get<bp::TextureEvenRegion>(map).preloaded) {
    tmem.gather(registers, map, staging);
  } else if (memory.contains(address, size)) {
    return memory.from(address).first(size);
  } else {
    staging.resize(size);
    memory.read(address, staging);
  }
  return staging;
}

DecodedTextureCache::Entry& DecodedTextureCache::entry_of(const Registers& registers,
                                                          const Tmem& tmem, u32 map,
                                                          TextureShape shape) {
  const auto even = registers.get<bp::TextureEvenRegion>(map);
  const PaletteView palette = tmem.palette(registers, map);
  const DecodedTexture::BuiltInWraps wraps =
      built_in_wraps(registers.get<bp::TextureMode>(map), shape);
  const u64 place = even.preloaded
                        ? u64{pack(even)} << 32 | registers.get<bp::TextureOddRegion>(map).line
                        : texture_address(registers, map);
  const u64 form = u64{pack(registers.get<bp::TextureImage>(map))} << 32 | shape.levels << 16 |
                   static_cast<u32>(wraps[0]) << 8 | static_cast<u32>(wraps[1]);
  const Key key{
      place, form,
      palette.entries.empty() ? 0 : digest(palette.entries, static_cast<u64>(palette.format))};
  const auto entry = recent_.find(key, [&] {
    const auto [found, is_new] = index_.try_emplace(key);
    if (is_new) found->second = entries_.insert(entries_.begin(), {key, wraps, {}, nullptr});
    return found->second;
  });
  entries_.splice(entries_.begin(), entries_, entry);
  return entries_.front();
}

std::shared_ptr<const DecodedTexture> DecodedTextureCache::find(const Registers& registers,
                                                                const Tmem& tmem, u32 map,
                                                                u64& work) {
  const TextureShape shape = TextureShape::of_map(registers, map);
  const bool preloaded = registers.get<bp::TextureEvenRegion>(map).preloaded;
  const u64 now = preloaded ? tmem_version_ : memory_.version();
  Entry& entry = entry_of(registers, tmem, map, shape);
  const bool unchanged =
      entry.version == now || (entry.version && !preloaded &&
                               memory_.still_holds(*entry.version, texture_address(registers, map),
                                                   entry.texture->encoded()));
  if (!unchanged) {
    const ByteSpan bytes = read_texture(memory_, registers, tmem, map, staging_);
    work += work_to_compare(bytes);
    if (!holds(entry.texture, bytes))
      decode(entry, shape, bytes, tmem.palette(registers, map), work);
  }
  entry.version = now;
  return entry.texture;
}

std::shared_ptr<const DecodedTexture> DecodedTextureCache::decode_again(
    const DecodedTexture& earlier, const Registers& registers, const Tmem& tmem, u32 map,
    u64& work) {
  Entry& entry = entry_of(registers, tmem, map, earlier.shape());
  if (entry.texture.get() == &earlier) return entry.texture;
  work += work_to_compare(earlier.encoded());
  if (!holds(entry.texture, earlier.encoded())) {
    entry.version.reset();
    decode(entry, earlier.shape(), earlier.encoded(), tmem.palette(registers, map), work);
  }
  return entry.texture;
}

void DecodedTextureCache::decode(Entry& entry, TextureShape shape, ByteSpan bytes,
                                 PaletteView palette, u64& work) {
  // Bindings, queued draws and snapshots keep the texels that they were given.
  if (entry.texture.use_count() != 1) {
    if (entry.texture) size_ -= cost_of(*entry.texture);
    entry.texture = std::make_shared<DecodedTexture>(shape, entry.wraps);
    size_ += cost_of(*entry.texture);
  }
  entry.texture->fill(bytes, palette, kernels_, workers_);
  constexpr u64 work_per_texel = 4;
  work += work_per_texel * (entry.texture->entry_count() + palette_entries(shape.format));

  while (size_ > capacity && entries_.size() > 1) {
    size_ -= cost_of(*entries_.back().texture);
    index_.erase(entries_.back().key);
    recent_.clear();
    entries_.pop_back();
  }
}

}  // namespace vaquita::core
