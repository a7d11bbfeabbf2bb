#pragma once

#include <list>
#include <map>

#include "gpu/texture/sampler.hpp"
#include "gpu/texture/tmem.hpp"

namespace vaquita::core {

/// Keeps decoded textures for as long as their bytes stay the same. Programs invalidate all of TMEM
/// hundreds of times a frame, so that cannot be what decides.
class DecodedTextureCache {
 public:
  static constexpr std::size_t capacity = 40 << 20;

  DecodedTextureCache(const Memory& memory, const Kernels& kernels, Workers& workers)
      : memory_(memory), kernels_(kernels), workers_(workers) {}

  /// The texture that a map names now. Adds what that took to `work`.
  std::shared_ptr<const DecodedTexture> find(const Registers& registers, const Tmem& tmem, u32 map,
                                             u64& work);
  /// The bytes that a map names now.
  ByteSpan read(const Registers& registers, const Tmem& tmem, u32 map);
  void note_tmem_changed() { ++tmem_version_; }

  static DecodedTexture::BuiltInWraps built_in_wraps(const Registers& registers, u32 map);

 private:
  /// Place, image register, levels and wraps, and the palette's digest.
  using Key = std::array<u64, 3>;
  struct Entry {
    Key key{};
    u64 version = 0;  ///< Of main memory or TMEM, when the bytes were last looked at.
    u64 digest = 0;
    std::shared_ptr<DecodedTexture> texture;
  };

  static Key key_of(const Registers& registers, const Tmem& tmem, u32 map);
  static std::size_t cost_of(const DecodedTexture& texture) {
    return texture.size_in_bytes() + 512;
  }

  const Memory& memory_;
  const Kernels& kernels_;
  Workers& workers_;
  std::list<Entry> entries_;  ///< The most recently used first.
  std::map<Key, std::list<Entry>::iterator> index_;
  std::size_t size_ = 0;
  u64 tmem_version_ = 0;
  std::vector<u8> staging_;
};

}  // namespace vaquita::core
