#pragma once

#include <set>

#include "gpu/command/chip_state.hpp"
#include "gpu/handoff/draw_state.hpp"
#include "gpu/pixel/pixel_engine.hpp"
#include "gpu/tev/constants.hpp"
#include "gpu/tev/post_tev.hpp"
#include "gpu/tev/program_cache.hpp"
#include "gpu/texture/decoded_texture_cache.hpp"

namespace vaquita::core {

/// Keeps a DrawState in step with the registers, recompiling only the parts that a write touches.
class StateCompiler {
 public:
  StateCompiler(ChipState& chip, const Memory& memory, const Kernels& kernels, Workers& workers)
      : chip_(chip), memory_(memory), textures_(memory, kernels, workers) {}

  void cp_changed(u32 address);
  void xf_changed(u32 first, u32 count);
  void bp_changed(u32 address);
  void tmem_changed();
  /// Makes every map read its texels again.
  void invalidate_textures();
  /// Makes the maps whose textures are not resident read their texels again.
  void memory_may_have_changed();
  void watch(const Watch& watch) { watch_ = watch; }

  // The parts that say whether a draw depends on what earlier draws leave behind.
  const FetchState& fetch(const command::Draw& draw);
  const TransformState& transform();
  /// Call it when the vertex history or the depth plane has changed.
  void history_changed();

  /// The whole state. Adds the cost of decoding textures to `work`, and the ranges of those that
  /// lie outside memory to `overruns`.
  const DrawState& compile(const command::Draw& draw, u64& work,
                           std::vector<MemoryRange>& overruns) {
    fetch(draw);
    return whole_ != nullptr ? *whole_ : compile_parts(work, overruns);
  }
  /// A state that computes every colour channel and coordinate of a vertex, and no more than that.
  DrawState compile_for_trace(const command::Draw& draw);

  /// States, and whatever else has to last as long, live here.
  Arena& arena() { return arena_; }
  /// Whether it is time for the queue to be drawn, and for release().
  bool full() const {
    return arena_.used() > (8 << 20) || held_texture_bytes_ > (32 << 20) || programs_.full();
  }
  /// Ends the life of every state handed out.
  void release();
  /// Call it when the chip's whole state has been replaced.
  void restart();

  DecodedTextureCache& textures() { return textures_; }

 private:
  template <class Part>
  void drop(const Part*& part) {
    part = nullptr;
    whole_ = nullptr;
  }
  template <class Part, class... Arguments>
  const Part& ensure(const Part*& part, const Arguments&... arguments) {
    if (part == nullptr) part = arena_.make<Part>(arguments...);
    return *part;
  }

  const DrawState& compile_parts(u64& work, std::vector<MemoryRange>& overruns);
  void compile_geometry();
  const Program& program();
  const Sampler* compile_sampler(u32 map, u64& work, std::vector<MemoryRange>& overruns);
  bool is_resident(u32 map) const;

  ChipState& chip_;
  const Memory& memory_;
  DecodedTextureCache textures_;
  ProgramCache programs_;
  Watch watch_;
  Arena arena_;
  std::set<std::shared_ptr<const DecodedTexture>> held_textures_;
  std::size_t held_texture_bytes_ = 0;

  DrawState parts_;  ///< Null where a part is out of date.
  Matrices general_rows_;
  Matrices normal_rows_;
  Matrices post_rows_;
  u32 vat_ = 0;
  u64 memory_version_ = 0;
  const DrawState* whole_ = nullptr;
};

}  // namespace vaquita::core
