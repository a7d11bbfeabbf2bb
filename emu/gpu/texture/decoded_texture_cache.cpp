#include "gpu/texture/decoded_texture_cache.hpp"

#include <utility>

#include "base/digest.hpp"
#include "gx/tmem_layout.hpp"

namespace vaquita::core {
DecodedTexture::BuiltInWraps DecodedTextureCache::built_in_wraps(const Registers& registers,
                                                                 u32 map) {
  const auto mode = registers.get<bp::TextureMode>(map);
  const auto image = registers.get<bp::TextureImage>(map);
  const auto built_in = [](Wrap wrap, u32 size) {
    return wrap > Wrap::mirror || std::has_single_bit(size) ? Wrap::clamp : wrap;
  };
  return {built_in(mode.wrap_s, image.width_minus_1 + 1),
          built_in(mode.wrap_t, image.height_minus_1 + 1)};
}

DecodedTextureCache::Key DecodedTextureCache::key_of(const Registers& registers, const Tmem& tmem,
                                                     u32 map) {
  const auto even = registers.get<bp::TextureEvenRegion>(map);
  const u64 place = even.preloaded
                        ? u64{pack(even)} << 32 | registers.get<bp::TextureOddRegion>(map).line
                        : texture_address(registers, map);
  const auto wraps = built_in_wraps(registers, map);
  const u32 variant = TextureShape::of_map(registers, map).levels << 4 |
                      static_cast<u32>(wraps[0]) << 2 | static_cast<u32>(wraps[1]);
  const PaletteView palette = tmem.palette(registers, map);
  return {place, u64{variant} << 32 | pack(registers.get<bp::TextureImage>(map)),
          palette.entries.empty() ? 0 : digest(palette.entries, static_cast<u64>(palette.format))};
}

ByteSpan DecodedTextureCache::read(const Registers& registers, const Tmem& tmem, u32 map) {
  const u32 address = texture_address(registers, map);
  const u32 size = TextureShape::of_map(registers, map).size();
  if (registers.get<bp::TextureEvenRegion>(map).preloaded) {
    tmem.gather(registers, map, staging_);
  } else if (memory_.contains(address, size)) {
    return memory_.from(address).first(size);
  } else {
    staging_.resize(size);
    memory_.read(address, staging_);
  }
  return staging_;
}

std::shared_ptr<const DecodedTexture> DecodedTextureCache::find(const Registers& registers,
                                                                const Tmem& tmem, u32 map,
                                                                u64& work) {
  const Key key = key_of(registers, tmem, map);
  const auto [place, is_new] = index_.try_emplace(key);
  if (is_new) place->second = entries_.insert(entries_.begin(), {key, 0, 0, nullptr});
  entries_.splice(entries_.begin(), entries_, place->second);
  Entry& entry = entries_.front();

  const TextureShape shape = TextureShape::of_map(registers, map);
  const bool preloaded = registers.get<bp::TextureEvenRegion>(map).preloaded;
  const u64 seen = std::exchange(entry.version, preloaded ? tmem_version_ : memory_.version());
  if (entry.texture && (seen == entry.version ||
                        (!preloaded && !memory_.changed_since(seen, texture_address(registers, map),
                                                              shape.size())))) {
    return entry.texture;
  }

  const ByteSpan bytes = read(registers, tmem, map);
  work += bytes.size() / 4;
  const u64 contents = digest(bytes);
  if (std::exchange(entry.digest, contents) == contents && entry.texture) return entry.texture;

  // Queued draws and snapshots keep the texels that they were given.
  if (entry.texture.use_count() != 1) {
    if (entry.texture) size_ -= cost_of(*entry.texture);
    entry.texture = std::make_shared<DecodedTexture>(shape, built_in_wraps(registers, map));
    size_ += cost_of(*entry.texture);
  }
  entry.texture->fill(bytes.data(), tmem.palette(registers, map), kernels_, workers_);
  work += entry.texture->size_in_bytes() / 2 + 4 * palette_entries(shape.format);

  while (size_ > capacity && entries_.size() > 1) {
    size_ -= cost_of(*entries_.back().texture);
    index_.erase(entries_.back().key);
    entries_.pop_back();
  }
  return entry.texture;
}

}  // namespace vaquita::core
