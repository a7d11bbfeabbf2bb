// What the texture unit may still hold, and what it may not have been given yet.
#pragma once

#include <bitset>
#include <vaquita/gx/texture_layout.hpp>

#include "analysis/hazards/log.hpp"
#include "gx/tmem_layout.hpp"

namespace vaquita::hazards {

/// Judges by what a console may do, so it is warier than the renderer, whose cache holds one
/// texture for each map.
class TextureWatch {
 public:
  TextureWatch(const Gpu& gpu, Log& log);

  void on_bp_write(u32 address, u32 value);
  void on_copy(const CopyPlan& copy);
  void on_sample(u32 map);

 private:
  /// A part of TMEM that caches texels, since it was last invalidated.
  struct Region {
    u64 generation = 0;  ///< A number that it gets afresh after each invalidation.
    u64 fetched = 0;     ///< Bytes, in all.
  };
  /// A texture as it was when some region last fetched it.
  struct CachedTexture {
    u64 generation = 0;
    u64 fetched_before = 0;  ///< The region's count of bytes when it came in.
    u64 version = 0;         ///< Of main memory, when the digests were last checked.
    u32 size = 0;
    std::vector<u64> digests;  ///< One for each block, so that a small write costs little to check.
  };
  struct PendingCopy {
    u32 start = 0;
    u32 end = 0;
    Site site;
    u32 control = 0;
  };

  void check_palette(u32 map);
  void check_copies(u32 map, u32 address, u32 size);
  void check_cache(u32 map, u32 address, const TextureShape& shape);
  void forget_unlikely_textures();
  /// Brings a texture up to date, and says whether the bytes that it covered have changed.
  bool refresh(CachedTexture& texture, u32 address, u32 size) const;

  const Gpu& gpu_;
  Log& log_;
  std::bitset<1024> loaded_palettes_;  ///< By position.
  std::vector<PendingCopy> pending_copies_;
  std::map<u32, Region> regions_;                        ///< By TMEM address.
  std::map<std::pair<u32, u32>, CachedTexture> cached_;  ///< By TMEM and main-memory address.
  u64 generations_ = 0;
};

}  // namespace vaquita::hazards
