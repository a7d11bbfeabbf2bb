// Gives each draw the Samplers of its texture maps, and keeps the chip's Bindings by the rule in
// binding.hpp.
//
// A program can look up a map that the draw does not sample, mostly because an observer wants to
// see or count every look-up. Such a look-up gets its texels on the side. It binds nothing, counts
// towards no work limit, and has a cache of its own, so that it leaves no mark on later draws.
#pragma once

#include <unordered_set>

#include "base/arena.hpp"
#include "base/recent.hpp"
#include "gpu/handoff/draw_state.hpp"
#include "gpu/texture/binding.hpp"
#include "gpu/texture/decoded_texture_cache.hpp"
#include "gpu/texture/sampler.hpp"

namespace vaquita::core {

/// What binding a draw's textures has taken.
struct BindingReport {
  u64 work = 0;  ///< In the units of GpuOptions::work_limit.
  std::vector<MemoryRange>&
      outside_memory;  ///< Receives the textures that reach past the end of memory.
};

class TextureMaps {
 public:
  /// The parts of the chip's state that it works on. They stay where they are for its whole life.
  struct Chip {
    const Registers& registers;
    const Tmem& tmem;
    Bindings& bindings;
  };

  /// Look-ups on the side may decode `side_work_limit` worth of textures in a frame. After that
  /// they read black.
  TextureMaps(Chip chip, const Memory& memory, const Kernels& kernels, Workers& workers,
              u64 side_work_limit);

  // Events in the stream.
  void registers_changed(u32 map);
  void tmem_changed();
  void invalidate();
  void memory_may_have_changed();
  void begin_frame() { side_work_ = 0; }
  /// Call it when the chip's whole state has been replaced.
  void restart();

  /// Whether the result of the last prepare() may be out of date, even for the same maps.
  bool changed() const { return changed_; }
  /// Binds the maps that a draw samples, and returns Samplers for those that its program looks up.
  const Samplers* prepare(MapSet sampled, MapSet looked_up, Arena& arena, BindingReport& report);

  /// Whether queued draws keep so many textures alive that it is time to draw them.
  bool full() const { return held_bytes_ > most_held_bytes; }
  /// Ends the life of every Sampler handed out.
  void release();

  /// The bytes of the mip chain that the map last drew with, or if it has none cached that the
  /// registers still name, those that it would read now. It changes nothing.
  std::vector<u8> visible_bytes(u32 map) const;

 private:
  static constexpr std::size_t most_held_bytes = 32 << 20;

  void require(u32 map, Binding::Pending work);
  void drop(u32 map);
  void bind(MapSet sampled, BindingReport& report);
  void load(u32 map, BindingReport& report);
  const Sampler* make_sampler(u32 map, const std::shared_ptr<const DecodedTexture>& texture,
                              Arena& arena);
  const Sampler* make_side_sampler(u32 map, Arena& arena);

  Chip chip_;
  const Memory& memory_;
  u64 memory_version_ = 0;
  DecodedTextureCache cache_;

  DecodedTextureCache side_cache_;
  DecodedTexture black_;
  u64 side_work_limit_;
  u64 side_work_ = 0;

  bool changed_ = true;
  MapSet last_sampled_;
  Samplers samplers_{};  ///< Null where one is out of date.
  MapSet on_the_side_;   ///< Of those.
  Recent<std::tuple_size_v<Sampler::Key>, const Sampler*> recent_samplers_;
  Recent<map_count, const Samplers*> recent_sets_;
  /// The textures that Samplers point at, which have to outlive the queued draws.
  std::unordered_set<std::shared_ptr<const DecodedTexture>> held_;
  std::size_t held_bytes_ = 0;
};

}  // namespace vaquita::core
