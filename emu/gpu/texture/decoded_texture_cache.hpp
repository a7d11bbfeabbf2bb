// Saves decoding the same texture twice. This is not the chip's cache (see binding.hpp), and has no
// effect on any pixel.
#pragma once

#include <list>
#include <map>
#include <optional>

#include "base/recent.hpp"
#include "gpu/texture/decoded_texture.hpp"
#include "gpu/texture/tmem.hpp"

namespace vaquita::core {

/// The bytes of the mip chain that a map names now, in main memory or in TMEM. They lie in
/// `staging` if they had to be put together.
ByteSpan read_texture(const Memory& memory, const Registers& registers, const Tmem& tmem, u32 map,
                      std::vector<u8>& staging);

/// Keeps decoded textures for as long as their bytes stay the same. Programs invalidate all of TMEM
/// hundreds of times a frame, so that cannot be what decides.
class DecodedTextureCache {
 public:
  DecodedTextureCache(const Memory& memory, const Kernels& kernels, Workers& workers)
      : memory_(memory), kernels_(kernels), workers_(workers) {}

  /// The texture that a map names now. Adds what that took to `work`.
  std::shared_ptr<const DecodedTexture> find(const Registers& registers, const Tmem& tmem, u32 map,
                                             u64& work);
  /// The bytes of `earlier`, which must have the map's shape, under the map's present palette and
  /// wrap modes.
  std::shared_ptr<const DecodedTexture> decode_again(const DecodedTexture& earlier,
                                                     const Registers& registers, const Tmem& tmem,
                                                     u32 map, u64& work);
  void tmem_changed() { ++tmem_version_; }

 private:
  static constexpr std::size_t capacity = 40 << 20;

  /// Everything but the bytes themselves that a decoded texture depends on.
  using Key = std::array<u64, 3>;
  struct Entry {
    Key key;
    DecodedTexture::BuiltInWraps wraps;
    /// Of main memory or TMEM, when it was last seen to hold the texture's bytes.
    std::optional<u64> version;
    std::shared_ptr<DecodedTexture> texture;
  };

  /// Finds or makes the map's entry, and marks it as the most recently used.
  Entry& entry_of(const Registers& registers, const Tmem& tmem, u32 map, TextureShape shape);
  void decode(Entry& entry, TextureShape shape, ByteSpan bytes, PaletteView palette, u64& work);

  const Memory& memory_;
  const Kernels& kernels_;
  Workers& workers_;
  std::list<Entry> entries_;  ///< The most recently used first.
  std::map<Key, std::list<Entry>::iterator> index_;
  Recent<std::tuple_size_v<Key>, std::list<Entry>::iterator> recent_;  ///< In front of the index.
  std::size_t size_ = 0;
  u64 tmem_version_ = 0;
  std::vector<u8> staging_;
};

}  // namespace vaquita::core
